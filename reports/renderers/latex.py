"""A report as LaTeX tables that go into a paper unedited. The document loads booktabs."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tacbench.reports.renderers.latex_text import escape
from tacbench.reports.table import Cell, Column, Report, Section, Table
from tacbench.text.printable import printable
from tacbench.text.sentences import is_closed

# A page of the article class, in characters and lines of \footnotesize.
_PAGE_WIDTH, _PAGE_LINES, _COLUMN_GAP = 84, 42, 2
_HEADER_WIDTH, _LABEL_WIDTH = 13, 26
_MOST_FLOATS = 16  # LaTeX stops when too many wait for a page

_BOX = r"\ifdefined\tacbenchtable\else\newsavebox{\tacbenchtable}\fi"
_FITTED = (
    r"\ifdefined\resizebox\ifdim\wd\tacbenchtable>\linewidth"
    r"\sbox{\tacbenchtable}{\resizebox{\linewidth}{!}{\usebox{\tacbenchtable}}}\fi\fi"
)


def render_latex(report: Report) -> str:
    """The signature and the notes are comments. The legend and the caveat are printed under each table."""
    tables = [page for table in report.tables for part in _narrow_parts(table) for page in _short_parts(part)]
    # A lone table's caption is all the user's, and its title, which has the unit, goes under it.
    is_title_below = bool(report.caption) and len(tables) == 1
    footing = _sentences(tables[0].title if is_title_below else "", *report.legend, report.caveat)
    opening = [_comment("Needs \\usepackage{booktabs}. With graphicx too, a table shrinks to fit a narrow column.")]
    blocks = [[*opening, *map(_comment, report.notes)]]
    for place, (table, label) in enumerate(zip(tables, _labels(tables, report.label), strict=True)):
        if place and place % _MOST_FLOATS == 0:
            blocks.append([r"\clearpage"])
        caption = _sentences(report.caption, "" if is_title_below else table.title)
        blocks.append(list(_float(table, caption, label, footing, report.signature)))
    return "\n\n".join(map("\n".join, blocks)) + "\n"


def _labels(tables: Sequence[Table], chosen: str) -> Iterator[str]:
    """The user's label or else each table's title, numbered from the second use on."""
    uses: dict[str, int] = {}
    for table in tables:
        label = chosen or f"tab:{'-'.join(re.findall('[a-z0-9]+', table.title.lower()))}"
        uses[label] = uses.get(label, 0) + 1
        yield label if uses[label] == 1 else f"{label}:{uses[label]}"


def _sentences(*texts: str) -> str:
    stripped = filter(None, map(str.strip, texts))
    return escape(" ".join(text if is_closed(text) else f"{text}." for text in stripped))


def _comment(text: str) -> str:
    return f"% {printable(' '.join(text.split()))}"


def _float(table: Table, caption: str, label: str, footing: str, signature: str) -> Iterator[str]:
    yield r"\begin{table}[htbp]"
    yield _comment(f"signature: {signature}")
    yield rf"\caption{{{caption}}}"
    yield rf"\label{{{label}}}"
    yield r"\smallskip\centering\footnotesize\setlength{\tabcolsep}{4pt}"
    yield _BOX
    yield r"\begin{lrbox}{\tacbenchtable}"
    yield from _tabular(table)
    yield r"\end{lrbox}"
    yield _FITTED
    yield r"\usebox{\tacbenchtable}"
    if footing:
        yield rf"\par\smallskip{{\scriptsize\raggedright {footing}\par}}"
    yield r"\end{table}"


def _tabular(table: Table) -> Iterator[str]:
    alignment = "".join("l" if column.is_label else "r" for column in table.columns)
    yield rf"\begin{{tabular}}{{{alignment}}}"
    yield r"\toprule"
    yield " & ".join(_stacked(_header_lines(column), "b", column) for column in table.columns) + r" \\"
    for section in table.sections:
        yield r"\midrule"
        if section.heading:
            yield rf"\multicolumn{{{len(alignment)}}}{{l}}{{\emph{{{escape(section.heading)}}}}} \\"
        yield from (" & ".join(map(_cell, row, table.columns)) + r" \\" for row in section.rows)
    yield r"\bottomrule"
    yield r"\end{tabular}"


def _cell(cell: Cell, column: Column) -> str:
    text = _stacked(_cell_lines(cell), "t", column)
    text = text if cell.value is None else text.replace("-", "$-$")
    return (rf"\textbf{{{text}}}" if cell.is_best else text) + (rf"\rlap{{{escape(cell.mark)}}}" if cell.mark else "")


def _stacked(lines: Sequence[str], anchor: str, column: Column) -> str:
    """Several lines in one cell. `anchor` says which is level with the row: the top or the bottom one."""
    stacked, side = r"\\".join(map(escape, lines)), "l" if column.is_label else "r"
    return rf"\begin{{tabular}}[{anchor}]{{@{{}}{side}@{{}}}}{stacked}\end{{tabular}}" if len(lines) > 1 else stacked


def _header_lines(column: Column) -> list[str]:
    return [line for part in (column.title, column.detail) for line in _wrapped(part, _HEADER_WIDTH)]


def _cell_lines(cell: Cell) -> list[str]:
    return _wrapped(cell.text, _LABEL_WIDTH) if cell.value is None else [cell.text]


def _wrapped(text: str, width: int) -> list[str]:
    """Lines of about this width. Only a word too long for any column is broken."""
    lines = textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)
    return [part for line in lines for part in textwrap.wrap(line, _LABEL_WIDTH)]


def _narrow_parts(table: Table) -> Iterator[Table]:
    widths = []
    for place, column in enumerate(table.columns):
        lines = [*_header_lines(column), *(line for row in table.rows for line in _cell_lines(row[place]))]
        widths.append(max(map(len, lines), default=0) + _COLUMN_GAP)
    return table.split(lambda shown: sum(widths[place] for place in shown) <= _PAGE_WIDTH)


def _short_parts(table: Table) -> Iterator[Table]:
    """A float cannot run over a page, so a long table becomes several."""
    pages: list[list[Section]] = [[]]
    room = _PAGE_LINES
    for section in table.sections:
        rows: list[Sequence[Cell]] = []
        room -= 1 + bool(section.heading)
        for row in section.rows:
            height = max(len(_cell_lines(cell)) for cell in row)
            if height > room and (rows or pages[-1]):
                pages[-1] += [replace(section, rows=rows)] * bool(rows)
                pages.append([])
                rows, room = [], _PAGE_LINES
            rows.append(row)
            room -= height
        pages[-1].append(replace(section, rows=rows))
    continued = f"{table.title.removesuffix(' (continued)')} (continued)"
    for place, sections in enumerate(pages):
        yield Table(continued if place else table.title, table.columns, sections)
