"""A report in a terminal. Long labels wrap, and a table that is too wide is split, so no figure is cut."""

import io
from collections.abc import Iterable, Iterator, Sequence

from rich.cells import cell_len
from rich.console import Console, RenderableType
from rich.table import Table as Grid
from rich.text import Text

from tacbench.reports.table import DOWN, UP, Cell, Column, Report, Table
from tacbench.text.printable import printable

_GAP = 2
_NARROWEST_LABEL = 11
_WIDEST_HEADER = 16
_KEPT_SPACE = "\N{BRAILLE PATTERN BLANK}"  # keeps digits in line beside marks; rich would strip a space
_MARK_STYLES = {UP: "blue", DOWN: "yellow"}


def render_console(report: Report, width: int, styled: bool) -> str:
    written = io.StringIO()
    console = Console(file=written, width=max(width, 40), height=25, force_terminal=styled, force_jupyter=False)
    for table in report.tables:
        for part in _fitted(table, console.width):
            console.print(*_blocks(part, console.width), sep="\n", end="\n")
            console.print()
    for remark in report.legend:
        console.print(_text(remark, "dim"))
    for message in report.messages:
        console.print(_text(message))
    console.print(_text(report.signature, "dim"), soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in written.getvalue().replace(_KEPT_SPACE, " ").split("\n")[:-1])


def _fitted(table: Table, room: int) -> Iterator[Table]:
    narrowest = _narrowest(table)
    return table.split(lambda shown: _total(narrowest[index] for index in shown) <= room)


def _blocks(table: Table, room: int) -> Iterator[RenderableType]:
    widths, marked = _widths(table, room), _marked(table)
    rule = _text("─" * _total(widths), "dim")
    headers = [_text(f"{column.title}\n{column.detail}".strip(), "bold") for column in table.columns]
    yield _text(table.title, "bold")
    if any(headers):
        yield _grid(table.columns, widths, [headers], is_header=True)
    for section in table.sections:
        yield rule
        if section.heading:
            yield _text(section.heading, "italic")
        yield _grid(table.columns, widths, (map(_cell, row, marked) for row in section.rows))


def _grid(
    columns: Sequence[Column], widths: list[int], rows: Iterable[Iterable[Text]], is_header: bool = False
) -> Grid:
    grid = Grid.grid(padding=(0, _GAP, 0, 0))
    for column, width in zip(columns, widths, strict=True):
        grid.add_column(
            width=width,
            justify="left" if column.is_label else "right",
            vertical="bottom" if is_header else "top",
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*row)
    return grid


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _cell(cell: Cell, has_marks: bool) -> Text:
    mark = cell.mark or _KEPT_SPACE * has_marks
    return _text(cell.text, "bold" * cell.is_best).append(mark, _MARK_STYLES.get(mark))


def _marked(table: Table) -> list[bool]:
    rows = table.rows
    return [any(row[index].mark for row in rows) for index in range(len(table.columns))]


def _content_widths(table: Table) -> list[int]:
    rows, widths = table.rows, []
    for index, (column, has_marks) in enumerate(zip(table.columns, _marked(table), strict=True)):
        header = min(_WIDEST_HEADER, max(map(cell_len, [*column.title.split(), column.detail])))
        lines = [line for row in rows for line in row[index].text.split("\n")]
        widths.append(max([1, header, *(cell_len(line) + has_marks for line in lines)]))
    return widths


def _narrowest(table: Table) -> list[int]:
    pairs = zip(table.columns, _content_widths(table), strict=True)
    return [min(width, _NARROWEST_LABEL) if column.is_label else width for column, width in pairs]


def _widths(table: Table, room: int) -> list[int]:
    """Spare room goes to the labels, and then to titles that would fit on one line."""
    widths = _narrowest(table)
    for index, width in enumerate(_content_widths(table)):
        widths[index] += max(0, min(width - widths[index], room - _total(widths)))
    for index, column in enumerate(table.columns):
        if (
            0 < cell_len(column.title) - widths[index] <= room - _total(widths)
            and cell_len(column.title) <= _WIDEST_HEADER
        ):
            widths[index] = cell_len(column.title)
    return widths


def _total(widths: Iterable[int]) -> int:
    return sum(width + _GAP for width in widths) - _GAP
