"""Rows of Parquet, Arrow and Excel files, through pandas."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from tacbench.corpus.columns import Columns
from tacbench.corpus.records import NoColumnError
from tacbench.corpus.sources.grids import TITLE_ROWS, likeness_to_header, named_rows, no_header
from tacbench.corpus.sources.object_rows import frame_rows
from tacbench.corpus.sources.rows import Rows
from tacbench.errors import InputError, Problems, listing, needing_extra

_ARROW_FILE = b"ARROW1"


@contextmanager
def _reading(path: Path, format: str) -> Iterator[None]:
    """The libraries raise many kinds of error for a damaged file."""
    with needing_extra("tables", f"{path}: reading {format}"), warnings.catch_warnings(action="ignore"):
        try:
            yield
        except (ImportError, InputError, MemoryError):
            raise
        except Exception as error:
            raise InputError(f"{path}: broken {format}: {error}") from None


def parquet_rows(stream: IO[bytes], path: Path) -> Rows:
    with _reading(path, "Parquet"):
        from pyarrow import parquet

        return _arrow_rows(parquet.ParquetFile(stream).read(), path)


def arrow_rows(stream: IO[bytes], path: Path) -> Rows:
    """Reads Arrow's file form, which is Feather, and its stream form, which Hugging Face's datasets save."""
    is_file = stream.read(len(_ARROW_FILE)) == _ARROW_FILE
    stream.seek(0)
    with _reading(path, "Arrow"):
        from pyarrow import ipc

        return _arrow_rows((ipc.open_file if is_file else ipc.open_stream)(stream).read_all(), path)


def _arrow_rows(table: Any, path: Path) -> Rows:
    """Whole numbers stay exact in a column that has gaps, and an index counts only if one was saved."""
    has_index = bool((table.schema.pandas_metadata or {}).get("index_columns"))
    return frame_rows(table.to_pandas(integer_object_nulls=True), str(path), has_index)


def excel_rows(stream: IO[bytes], path: Path, columns: Columns, problems: Problems) -> Rows:
    """The rows of the sheet whose header has the most known names, and of those the first."""
    import pandas as pd

    with _reading(path, "Excel"):
        book = pd.read_excel(stream, sheet_name=None, header=None, dtype=object, na_filter=False, engine="openpyxl")
    sheets = {name: [list(map(_as_typed, row)) for row in sheet.to_numpy()] for name, sheet in book.items()}
    likeness = {
        (name, index): likeness_to_header(row, columns)
        for name, rows in sheets.items()
        for index, row in enumerate(rows[:TITLE_ROWS])
    }
    if not any(likeness.values()):
        raise NoColumnError(no_header(", ".join(next((rows[0] for rows in sheets.values() if rows), [])), path))
    name, skipped = max(likeness, key=likeness.__getitem__)
    if others := [repr(other) for other, rows in sheets.items() if rows and other != name]:
        logging.getLogger("tacbench").warning("%s: the sheet %r is read, and not %s.", path, name, listing(others))
    cells = enumerate(sheets[name][skipped:], skipped + 1)
    return Rows(named_rows(cells, path, problems), "line", has_printed_lists=True)


def _as_typed(cell: Any) -> str:
    """A cell as text. Excel keeps a carriage return as an escape, and pandas gives NaN for a formula's error."""
    return "" if cell != cell else str(cell).replace("_x000D_", "")
