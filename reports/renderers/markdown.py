"""A report as GitHub-flavoured Markdown."""

import html
import re
from collections.abc import Iterable, Iterator

from tacbench.reports.table import Cell, Mark, Piece, Report, Table
from tacbench.text.printable import printable

_SYNTAX = re.compile(r"[\\`*_\[\]|~$]|^[#+-](?=\s|#)")
_LINK_OPENER = re.compile(r"@|://|\bwww(?=\.)|#(?=\d)", re.IGNORECASE)
_TAGS = {Mark.KEPT: "{}", Mark.REMOVED: "<del>{}</del>", Mark.ADDED: "<ins>{}</ins>"}


def render_markdown(report: Report) -> str:
    blocks = [*map(escape, report.answer), *("\n".join(_table(table)) for table in report.tables)]
    blocks += map(escape, [*report.terms, *report.legend, *report.later_messages])
    return "\n\n".join([*blocks, _code(report.signature)]) + "\n"


def _code(text: str) -> str:
    """Writes a code span, between more backticks than the text has in a row."""
    line = printable(" ".join(text.split()))
    longest = max(map(len, re.findall("`+", line)), default=0)
    fence, padding = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{padding}{line}{padding}{fence}"


def escape(text: str) -> str:
    plain = html.escape(_SYNTAX.sub(r"\\\g<0>", printable(" ".join(text.split()))), quote=False)
    # GitHub makes links and mentions even of escaped text, but not across a word joiner.
    return _LINK_OPENER.sub(r"\g<0>&NoBreak;", plain)


def _table(table: Table) -> Iterator[str]:
    yield f"**{escape(table.title)}**\n"
    yield _line(
        escape(f"{column.title} ({column.detail})" if column.detail else column.title) for column in table.columns
    )
    yield _line(":--" if column.is_label else "--:" for column in table.columns)
    label = next(index for index, column in enumerate(table.columns) if column.is_label)
    for section in table.sections:
        if section.heading:
            yield _line(f"*{escape(section.heading)}*" * (index == label) for index in range(len(table.columns)))
        yield from (_line(map(_cell, row)) for row in section.rows)


def _piece(piece: Piece) -> str:
    text = f"<b>»{escape(piece.text)}«</b>" if piece.is_fault else escape(piece.text)
    return _TAGS[piece.mark].format(text)


def _cell(cell: Cell) -> str:
    if cell.pieces:
        return " ".join(map(_piece, cell.pieces))
    # An interval's brackets are ours, and read better unescaped.
    text = cell.text if cell.is_interval else escape(cell.text)
    return f"{f'**{text}**' if cell.is_best else text} {cell.mark}".strip()


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"
