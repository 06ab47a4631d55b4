"""Rows of what a Python program holds, and of Parquet and Arrow files, which hold the same."""

import math
import os
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import IO, Any

from tacbench.corpus.json_tables import column_rows, table_rows
from tacbench.corpus.raw_table import BARE, INDEX, RawTable, Rows
from tacbench.corpus.roles import Choices, is_summary_name
from tacbench.errors import InputError, listing, needing_extra
from tacbench.files import open_bytes

_ARROW_FILE = b"ARROW1"


def object_rows(value: Any, place: str, choices: Choices) -> Rows:
    """Reads a DataFrame, a Series, a data set, a list of dicts or a dict of lists."""
    if hasattr(value, "iloc"):
        return _frame_rows(value if value.ndim == 2 else value.to_frame(BARE), place)
    if isinstance(value, Mapping):
        if hasattr(value, "column_names"):
            raise InputError(f"{place} has the splits {listing(map(repr, value))}; give one of them")
        row = _plain(value)
        lengths = {len(cells) if isinstance(cells, list) else None for cells in row.values()}
        if len(lengths) == 1 and None not in lengths and choices.count_known(row):
            return column_rows(row, place)
        return table_rows(row, place, choices, prefers_columns=True) or Rows([(1, row)], "json", "item")
    if hasattr(value, "with_format"):  # a Hugging Face dataset may be set to give tensors or frames
        value = value.with_format(None)
    # Arrow's tables and Polars' frames iterate over their columns.
    for method in ("to_pylist", "to_dicts"):
        if hasattr(value, method):
            value = getattr(value, method)()
    if isinstance(value, Set | bytes) or hasattr(value, "read") or not isinstance(value, Iterable):
        raise InputError(f"cannot read a {type(value).__name__}; give a path, a DataFrame or a list of dicts")
    return Rows(enumerate(map(_plain, value), 1), "json", "row")


def table_of_texts(given: Any, what: str) -> Any:
    """Makes a table of one text, or of a list, dict or Series of texts. What has columns already stays as it is."""
    if _has_columns(given):
        return given
    if isinstance(given, Set | bytes) or not isinstance(given, Iterable):
        raise InputError(f"the {what} are a {type(given).__name__}; give two lists, or two dicts")
    is_keyed, index = isinstance(given, Mapping), given.index if hasattr(given, "iloc") else None  # type: ignore[attr-defined]
    labels = list(given) if is_keyed else None if index is None else index.tolist()
    cells = list(given.values() if isinstance(given, Mapping) else [given] if isinstance(given, str) else given)
    if not ((types := set(map(type, cells))) <= {str} or (types == {list} and set(map(type, chain(*cells))) <= {str})):
        cells = list(map(_plain, cells))
    columns = {BARE: cells}
    if labels is not None:
        name = INDEX if index is not None and index.name is None else "id"
        columns[name] = [label if isinstance(label, str | int) else str(label) for label in labels]
    numbers = labels or range(len(cells))
    return RawTable(f"the {what}", "keyed" if is_keyed else "texts", "item", numbers, columns, is_in_memory=True)


def _has_columns(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], Mapping)
    if isinstance(given, Mapping) and given and not any(isinstance(cells, str) for cells in given.values()):
        return all(isinstance(row, Mapping) for row in given.values()) or any(map(is_summary_name, map(str, given)))
    return hasattr(type(given), "columns") or hasattr(given, "column_names")


def _frame_rows(frame: Any, place: str, has_index: bool = True) -> Rows:
    """A named index is a column, and one with no name could be an id."""
    index = frame.index
    if levels := [name for name in index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(levels)
    elif has_index:
        frame = frame.assign(**{INDEX: index if index.nlevels == 1 else list(map(str, index))})
    if not frame.columns.is_unique:
        raise InputError(f"{place}: two columns are named {listing(frame.columns[frame.columns.duplicated()])}")
    names = list(map(str, frame.columns))
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    return Rows(enumerate((dict(zip(names, map(_plain, row), strict=True)) for row in cells), 1), "frame", "row")


def _plain(value: Any) -> Any:
    """Gives a value as JSON would hold it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else value
    if isinstance(value, Mapping):
        return {str(name): _plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple | Set | Iterator):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if type(value).__name__ in {"NAType", "NaTType"}:
        return None
    # Dates, decimals and ids have a text of their own. For anything else, its type stands in, and is no text.
    is_scalar = hasattr(value, "isoformat") or type(value).__name__ in {"Decimal", "UUID"}
    return str(value) if is_scalar else type(value)


@contextmanager
def reading_with_library(path: Path, format: str) -> Iterator[None]:
    """Names the file in the many kinds of error that libraries raise for a damaged one."""
    with needing_extra("tables", f"{path}: reading {format}"), warnings.catch_warnings(action="ignore"):
        try:
            yield
        except (ImportError, InputError, MemoryError):
            raise
        except Exception as error:
            raise InputError(f"{path}: broken {format}: {error}") from None


def parquet_rows(stream: IO[bytes], path: Path) -> Rows:
    with reading_with_library(path, "Parquet"):
        from pyarrow import parquet

        return _arrow_rows(parquet.ParquetFile(stream).read(), path)


def arrow_rows(stream: IO[bytes], path: Path) -> Rows:
    """Reads Arrow's file form, which is Feather, and its stream form, which Hugging Face's datasets save."""
    is_file = stream.read(len(_ARROW_FILE)) == _ARROW_FILE
    stream.seek(0)
    with reading_with_library(path, "Arrow"):
        from pyarrow import ipc

        return _arrow_rows((ipc.open_file if is_file else ipc.open_stream)(stream).read_all(), path)


def _arrow_rows(table: Any, path: Path) -> Rows:
    """Whole numbers stay exact in a column that has gaps, and an index counts only if one was saved."""
    has_index = bool((table.schema.pandas_metadata or {}).get("index_columns"))
    return _frame_rows(table.to_pandas(integer_object_nulls=True), str(path), has_index)


def is_saved_dataset(folder: Path) -> bool:
    """Tells a folder that Hugging Face's `save_to_disk` wrote."""
    marks = [folder / "dataset_dict.json"], [folder / "state.json", folder / "dataset_info.json"]
    return any(all(map(os.path.isfile, files)) for files in marks)


def saved_dataset_rows(folder: Path) -> Rows:
    if splits := sorted(state.parent for state in folder.glob("*/state.json")):
        raise InputError(f"{folder}: is a Hugging Face dataset with several splits; give one of {listing(splits)}")

    def rows(path: Path) -> list[Any]:
        with open_bytes(path) as stream:
            return [row for _, row in arrow_rows(stream, path).rows]

    return Rows(enumerate(chain.from_iterable(map(rows, sorted(folder.glob("data*.arrow")))), 1), "frame", "row")
