"""A report as LaTeX tables, for a document that loads booktabs."""

import re
import textwrap
from collections.abc import Iterator

from tacbench.reports.table import DOWN, UP, Cell, Column, Report, Table
from tacbench.text.printable import printable

_MOST_COLUMNS = 8
_HEADER_WIDTH = 13  # characters on a line
_ESCAPES = str.maketrans(
    {
        **{character: f"\\{character}" for character in "&%$#_{}"},
        # Braces keep these from joining a ligature, or the row end before them.
        **{character: f"{{{character}}}" for character in "[]*`"},
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar\allowbreak{}",
        "×": r"$\times$",
        "\N{REPLACEMENT CHARACTER}": "?",
        UP: r"$^\uparrow$",
        DOWN: r"$^\downarrow$",
    }
)


def render_latex(report: Report) -> str:
    remarks = escape(" ".join([*report.legend, *report.messages]))
    footing = rf"{remarks} \texttt{{{escape(report.signature)}}}".strip()
    tables = (part for table in report.tables for part in table.split(lambda shown: len(shown) <= _MOST_COLUMNS))
    return (
        "\n\n".join([r"% Needs \usepackage{booktabs}.", *("\n".join(_table(each, footing)) for each in tables)]) + "\n"
    )


def escape(text: str) -> str:
    return re.sub("-(?=-)", "-{}", printable(" ".join(text.split())).translate(_ESCAPES))


def _table(table: Table, footing: str) -> Iterator[str]:
    title, alignment = escape(table.title), "".join("l" if column.is_label else "r" for column in table.columns)
    yield from [r"\begin{table}[htbp]", r"\centering\footnotesize\setlength{\tabcolsep}{4pt}"]
    yield from [rf"\begin{{tabular}}{{{alignment}}}", r"\toprule", " & ".join(map(_header, table.columns)) + r" \\"]
    for section in table.sections:
        yield r"\midrule"
        if section.heading:
            yield rf"\multicolumn{{{len(alignment)}}}{{l}}{{\emph{{{escape(section.heading)}}}}} \\"
        yield from (" & ".join(map(_cell, row)) + r" \\" for row in section.rows)
    yield from [r"\bottomrule", r"\end{tabular}", rf"\caption[{{{title}}}]{{{title}. \footnotesize\sloppy {footing}}}"]
    yield r"\end{table}"


def _header(column: Column) -> str:
    lines = [*textwrap.wrap(column.title, _HEADER_WIDTH, break_long_words=False), *filter(None, [column.detail])]
    stacked = r"\\".join(map(escape, lines))
    return rf"\shortstack[r]{{{stacked}}}" if len(lines) > 1 else stacked


def _cell(cell: Cell) -> str:
    text = escape(cell.text) if cell.value is None else escape(cell.text).replace("-", "$-$")
    return (rf"\textbf{{{text}}}" if cell.is_best else text) + (rf"\rlap{{{escape(cell.mark)}}}" if cell.mark else "")
