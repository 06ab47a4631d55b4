"""A report in a terminal. Long labels wrap, and a table that is too wide is split, so no figure is cut."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

from tacbench.reports.table import DOWN, UP, Cell, Column, Report, Table
from tacbench.text.printable import printable

_GAP = 2
_NARROWEST_CONSOLE = 40
_NARROWEST_LABEL = 11
_WIDEST_HEADER = 16
_PLAIN, _BOLD, _DIM, _ITALIC, _YELLOW, _BLUE = 0, 1, 2, 3, 33, 34  # ANSI codes
_MARK_STYLES = {UP: _BLUE, DOWN: _YELLOW}


def render_console(report: Report, width: int, styled: bool) -> str:
    console, lines = _Console(max(width, _NARROWEST_CONSOLE), styled), []
    for sentences in report.answer:
        lines += [*console.paragraph(sentences), ""]
    for table in report.tables:
        for part in _fitted(table, console.width):
            lines += [*console.table(part), ""]
    for remark in [*report.terms, *report.legend]:
        lines += console.paragraph(remark, _DIM)
    for message in report.later_messages:
        lines += console.paragraph(message)
    lines.append(console.painted(printable(report.signature), _DIM))
    return "".join(f"{line.rstrip()}\n" for line in lines)


@dataclass(frozen=True)
class _Console:
    """Lays out lines by hand, which is many times faster than rich's tables on a leaderboard of fifty runs."""

    width: int
    styled: bool

    def painted(self, text: str, style: int) -> str:
        return f"\x1b[{style}m{text}\x1b[0m" if self.styled and style and text else text

    def paragraph(self, text: str, style: int = _PLAIN) -> list[str]:
        return [self.painted(line, style) for line in _wrapped(text, self.width)]

    def table(self, table: Table) -> Iterator[str]:
        widths, marked = _widths(table, self.width), _marked(table)
        yield from self.paragraph(table.title, _BOLD)
        if any(column.title or column.detail for column in table.columns):
            yield from self._header(table.columns, widths)
        for section in table.sections:
            yield self.painted("─" * _total(widths), _DIM)
            if section.heading:
                yield from self.paragraph(section.heading, _ITALIC)
            for row in section.rows:
                yield from _side_by_side(list(map(self._cell, row, table.columns, widths, marked)), widths)

    def _header(self, columns: Sequence[Column], widths: list[int]) -> list[str]:
        """Titles stand on the rule, however many lines each takes."""
        cells = [Cell(f"{column.title}\n{column.detail}".strip(), is_best=True) for column in columns]
        blocks = [self._cell(*each, False)[::-1] for each in zip(cells, columns, widths, strict=True)]
        return _side_by_side(blocks, widths)[::-1]

    def _cell(self, cell: Cell, column: Column, width: int, has_marks: bool) -> list[str]:
        """The cell's lines, each as wide as its column. A space stands for no mark, to keep digits in line."""
        mark = self.painted(cell.mark, _MARK_STYLES[cell.mark]) if cell.mark else " " * has_marks
        lines = []
        for line in _wrapped(cell.text, width - has_marks):
            padding, text = " " * (width - has_marks - cell_len(line)), self.painted(line, _BOLD * cell.is_best)
            lines.append(text + mark + padding if column.is_label else padding + text + mark)
            mark = " " * has_marks
        return lines


def _side_by_side(blocks: Sequence[list[str]], widths: list[int]) -> list[str]:
    return [
        (" " * _GAP).join(part or " " * width for part, width in zip(parts, widths, strict=True))
        for parts in zip_longest(*blocks)
    ]


def _wrapped(text: str, width: int) -> list[str]:
    """The text's lines, broken between words, or inside a word that is wider than a line."""
    lines = []
    for given in printable(text).expandtabs(1).split("\n"):
        if cell_len(given) <= width:
            lines.append(given)
            continue
        line = ""
        for piece in (piece for word in given.split() for piece in chop_cells(word, width)):
            if line and cell_len(line) + 1 + cell_len(piece) > width:
                lines.append(line)
                line = ""
            line = f"{line} {piece}" if line else piece
        lines.append(line)
    return lines


def _fitted(table: Table, room: int) -> Iterator[Table]:
    narrowest = _narrowest(table, room)
    return table.split(lambda shown: _total(narrowest[index] for index in shown) <= room)


def _marked(table: Table) -> list[bool]:
    rows = table.rows
    return [any(row[index].mark for row in rows) for index in range(len(table.columns))]


def _content_widths(table: Table) -> list[int]:
    rows, widths = table.rows, []
    for index, (column, has_marks) in enumerate(zip(table.columns, _marked(table), strict=True)):
        header = min(_WIDEST_HEADER, max(map(cell_len, [*column.title.split(), column.detail])))
        lines = [line for row in rows for line in printable(row[index].text).expandtabs(1).split("\n")]
        widths.append(max([1, header, *(cell_len(line) + has_marks for line in lines)]))
    return widths


def _narrowest(table: Table, room: int) -> list[int]:
    label = max(_NARROWEST_LABEL, room // 5)
    pairs = zip(table.columns, _content_widths(table), strict=True)
    return [min(width, label) if column.is_label else width for column, width in pairs]


def _widths(table: Table, room: int) -> list[int]:
    """Spare room goes to the labels, and then to titles that would fit on one line."""
    widths = _narrowest(table, room)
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
