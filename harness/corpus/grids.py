"""Rows of cells under a header: CSV, TSV and Excel."""

import csv
import itertools
import logging
from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

from tacbench.corpus.frames import reading_with_library
from tacbench.corpus.raw_table import INDEX, NumberedRow, Rows
from tacbench.corpus.records import NoColumnError
from tacbench.corpus.roles import Choices, find_roles, plain_name
from tacbench.errors import InputError, Problems, listing
from tacbench.files import suffix_of
from tacbench.limits import MAX_LINE_BYTES

_TITLE_ROWS = 20  # how far down a header may be
_DELIMITERS = ",;\t|"
_LONGEST_LONE_NAME = 40  # characters
_MOST_WORDS_IN_NAME = 4
_Cells = Iterator[tuple[int, list[str]]]


def opens_as_csv(line: str, choices: Choices) -> bool:
    """Tells whether the first line of a file with some other name is a header, and not prose."""
    if len(line) < _LONGEST_LONE_NAME and line.strip().isidentifier():
        return find_roles((line.strip(),), choices).has_texts
    for delimiter in _DELIMITERS:
        cells = [cell.strip().strip('"') for cell in line.split(delimiter)]
        known = choices.count_known(cells)
        are_names = all(len(cell.split()) <= _MOST_WORDS_IN_NAME for cell in cells) and not line.rstrip().endswith(".")
        if are_names and (known >= 2 or (known and len(cells) > 1 and " " not in line.strip())):
            return True
    return False


def csv_rows(lines: Iterator[str], path: Path, choices: Choices, problems: Problems) -> Rows:
    top = list(itertools.islice(lines, _TITLE_ROWS))
    if not any(map(str.strip, top)):
        return Rows((), "grid", "line")
    csv.field_size_limit(MAX_LINE_BYTES)
    # Under a header of one column, a comma is text unless the file is named as CSV.
    delimiters = _DELIMITERS if suffix_of(path) == "csv" else sorted(_DELIMITERS, key=lambda each: each != "\t")
    readings = {each: _first_rows(top, each) for each in delimiters}
    delimiter, skipped = _find_header(readings, choices, path, are_rivals=True)
    rest, width = itertools.chain(top[skipped:], lines), len(readings[delimiter][skipped])
    cells = _tab_cells(rest, skipped, width, path) if delimiter == "\t" else _cells(rest, skipped, delimiter, path)
    return Rows(_named_rows(cells, path, problems), "grid", "line")


def _first_rows(lines: Iterable[str], delimiter: str) -> list[list[str]]:
    """Splits lines, as far as the first in which a quoted cell goes on to the next."""
    rows = []
    for line in lines:
        rows.append(next(csv.reader([line.replace("\0", "")], delimiter=delimiter, skipinitialspace=True), []))
        if len(rows) > 1 and line.count('"') % 2:
            break
    return rows


def _find_header(
    readings: Mapping[str, Sequence[list[str]]], choices: Choices, path: Path, are_rivals: bool = False
) -> tuple[str, int]:
    """Finds the delimiter or sheet, and the row, that has the most known names.

    A row with two is a header, so that nothing below it can be one, however much a cell looks like it.
    """
    known: dict[tuple[str, int], int] = {}
    for index in range(_TITLE_ROWS):
        for name, rows in readings.items():
            is_settled = any(count > 1 for (at, i), count in known.items() if i < index and (are_rivals or at == name))
            if index < len(rows) and not is_settled:
                known[name, index] = choices.count_known(rows[index])
    if not any(known.values()):
        opening = next((", ".join(row) for rows in readings.values() for row in rows if any(row)), "")
        raise NoColumnError(
            f"{path}: no header row with a column such as id, summary, reference or document; it opens "
            f"{opening.strip()[:80]!r}. Add a header, or name its columns with --column ROLE=NAME"
        )
    return max(known, key=known.__getitem__)


def _cells(lines: Iterator[str], skipped: int, delimiter: str, path: Path) -> _Cells:
    rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=True)
    start = skipped + 1
    try:
        for row in rows:
            yield start, row
            start = skipped + rows.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {start}: broken CSV: {error}; a quote in a cell must be doubled") from None


def _tab_cells(lines: Iterator[str], skipped: int, width: int, path: Path) -> _Cells:
    """Some tools quote a TSV's cells, and many do not. So a quote is syntax only where a row needs it to be."""
    number, ahead = skipped + 1, deque[str]()

    def upcoming() -> Iterator[str]:
        yield from list(ahead)
        for line in lines:
            ahead.append(line)
            yield line

    while line := next(upcoming(), None):
        row, length = _split(line), 1
        if '"' in line:
            reader = csv.reader(upcoming(), delimiter="\t", strict=True)
            try:
                quoted = next(reader)
            except csv.Error as error:
                if len(row) != width:
                    raise InputError(f"{path}, line {number}: broken TSV: {error}") from None
            else:
                spanned = list(itertools.islice(ahead, reader.line_num))
                are_own_rows = width > 1 and all(len(_split(each)) == width for each in spanned)
                if not are_own_rows or (len(spanned) == 1 and len(quoted) == width):
                    row, length = quoted, len(spanned)
        yield number, row
        number += length
        for _ in range(length):
            ahead.popleft()


def _split(line: str) -> list[str]:
    return [] if line == "\n" else line.removesuffix("\n").split("\t")


def excel_rows(stream: IO[bytes], path: Path, choices: Choices, problems: Problems) -> Rows:
    """Reads the sheet whose header has the most known names."""
    with reading_with_library(path, "Excel"):
        from openpyxl import load_workbook

        sheets = {sheet.title: _sheet_rows(sheet) for sheet in load_workbook(stream, data_only=True).worksheets}
    name, skipped = _find_header(sheets, choices, path)
    if others := [repr(other) for other, rows in sheets.items() if any(map(any, rows)) and other != name]:
        logging.getLogger("tacbench").warning("%s: the sheet %r is read, and not %s.", path, name, listing(others))
    return Rows(_named_rows(enumerate(sheets[name][skipped:], skipped + 1), path, problems), "grid", "line")


def _sheet_rows(sheet: Any) -> list[list[str]]:
    """Reads a sheet's cells as text. Cells that are merged down a column each have the value."""
    rows = [list(map(_as_typed, row)) for row in sheet.iter_rows()]
    for merged in sheet.merged_cells.ranges:
        for row in rows[merged.min_row : merged.max_row]:
            row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


def _as_typed(cell: Any) -> str:
    """Gives a cell's text. A formula's error is blank, and Excel keeps a carriage return as an escape."""
    return "" if cell.value is None or cell.data_type == "e" else str(cell.value).replace("_x000D_", "")


def _named_rows(rows: Iterable[tuple[int, list[str]]], place: object, problems: Problems) -> Iterator[NumberedRow]:
    """Gives each row after the first, by the first's names. A row that stops short has None for the rest."""
    rows = iter(rows)
    start, written = next(rows)
    header = _names(written, f"{place}, line {start}")
    width = len(header)
    for number, row in rows:
        if len(row) > width and any(cell.strip() for cell in row[width:]):
            problems.add(f"{place}, line {number}: {len(row)} cells under {width} columns; is a separator unquoted?")
        elif row == written and width > 1:
            continue  # files that were put end to end repeat their header
        elif any(map(str.strip, row)) or (row and width == 1):
            yield number, dict(zip(header, row if len(row) >= width else [*row, *[None] * width], strict=False))


def _names(header: list[str], place: str) -> list[str]:
    """A second `reference` is `reference.1`, as in pandas, and a first column with no name is pandas' index."""
    cells = [cell.strip() for cell in header]
    while not cells[-1]:
        cells.pop()
    names, seen = list[str](), Counter[str]()
    for position, cell in enumerate(cells):
        if not cell:
            names.append(f"Unnamed: {position}" if position else INDEX)
        elif copies := seen[cell]:
            if not plain_name(cell).startswith(("ref", "doc", "article", "target", "gold")):
                raise InputError(f"{place}: two columns are named {listing([cell])}")
            names.append(f"{cell}.{copies}")
        else:
            names.append(cell)
        seen[cell] += 1
    return names
