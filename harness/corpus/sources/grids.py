"""Rows of cells under a header, as CSV and Excel have them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tacbench.corpus.columns import INDEX, Columns, plain_name
from tacbench.corpus.sources.rows import Row
from tacbench.errors import InputError, Problems, listing

TITLE_ROWS = 20  # how far down a header may be
_LONGEST_NAME = 60  # characters


def likeness_to_header(cells: Sequence[str], columns: Columns) -> int:
    """How many cells are known names of columns."""
    return sum(len(cell) <= _LONGEST_NAME and columns.is_known(cell.strip().strip('"')) for cell in cells)


def no_header(first_row: str, place: object) -> str:
    return (
        f"{place}: no header row with a column such as id, summary, reference or document; it opens "
        f"{first_row.strip()[:80]!r}. Add a header, or name its columns with --column ROLE=NAME"
    )


def named_rows(rows: Iterable[tuple[int, list[str]]], place: object, problems: Problems) -> Iterator[Row]:
    """Each row after the first, by the first's names. A row that stops short has None for the rest."""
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
