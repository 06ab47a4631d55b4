"""Rows of CSV and TSV."""

import csv
import itertools
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

from tacbench.corpus.columns import TEXT_ROLES, Columns
from tacbench.corpus.records import NoColumnError
from tacbench.corpus.sources.grids import TITLE_ROWS, likeness_to_header, named_rows, no_header
from tacbench.corpus.sources.rows import Rows
from tacbench.errors import InputError, Problems
from tacbench.files import suffix_of
from tacbench.limits import MAX_LINE_BYTES

_DELIMITERS = ",;\t|"
_LONGEST_LONE_NAME = 40  # characters
_MOST_WORDS_IN_NAME = 4
_Cells = Iterator[tuple[int, list[str]]]


def opens_as_csv(line: str, columns: Columns) -> bool:
    """Whether the first line of a file with some other name is a header, and not prose."""
    if len(line) < _LONGEST_LONE_NAME and line.strip().isidentifier():
        return any(map(columns.layout((line.strip(),)).columns, TEXT_ROLES))
    for delimiter in _DELIMITERS:
        cells = line.split(delimiter)
        known = likeness_to_header(cells, columns)
        are_names = all(len(cell.split()) <= _MOST_WORDS_IN_NAME for cell in cells) and not line.rstrip().endswith(".")
        if are_names and (known >= 2 or (known and len(cells) > 1 and " " not in line.strip())):
            return True
    return False


def csv_rows(lines: Iterator[str], path: Path, columns: Columns, problems: Problems) -> Rows:
    top = list(itertools.islice(lines, TITLE_ROWS))
    if not any(map(str.strip, top)):
        return Rows(iter(()), "line")
    csv.field_size_limit(MAX_LINE_BYTES)
    skipped, delimiter = _find_header(top, columns, path)
    rest = itertools.chain(top[skipped:], lines)
    width = len(top[skipped].split(delimiter))
    cells = _tab_cells(rest, skipped, width, path) if delimiter == "\t" else _cells(rest, skipped, delimiter, path)
    return Rows(named_rows(cells, path, problems), "line", has_printed_lists=True)


def _find_header(lines: Sequence[str], columns: Columns, path: Path) -> tuple[int, str]:
    """The first line and delimiter that give the most known column names."""
    # Under a header of one column, a comma is text unless the file is named as CSV.
    delimiters = _DELIMITERS if suffix_of(path) == "csv" else sorted(_DELIMITERS, key=lambda each: each != "\t")
    likeness = {
        (index, delimiter): likeness_to_header(line.split(delimiter), columns)
        for index, line in enumerate(lines)
        for delimiter in delimiters
    }
    if not any(likeness.values()):
        raise NoColumnError(no_header(next(filter(str.strip, lines)), path))
    return max(likeness, key=likeness.__getitem__)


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
