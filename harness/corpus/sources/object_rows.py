"""Rows of what a Python program holds: a DataFrame, a data set, a list of dicts or a dict of lists."""

import math
from collections.abc import Iterable, Mapping, Set
from typing import Any

from tacbench.corpus.columns import BARE, INDEX, Columns
from tacbench.corpus.sources.json_rows import table_rows
from tacbench.corpus.sources.rows import Rows
from tacbench.errors import InputError, listing


def is_table(value: Any) -> bool:
    """Whether a value has rows with named columns, as a list or dict of texts does not."""
    if isinstance(value, list | tuple):
        return bool(value) and isinstance(value[0], Mapping)
    return hasattr(value, "columns") or hasattr(value, "column_names")


def object_rows(value: Any, place: str, columns: Columns) -> Rows:
    if hasattr(value, "iloc"):
        return frame_rows(value if value.ndim == 2 else value.to_frame(BARE), place)
    if isinstance(value, Mapping):
        if hasattr(value, "column_names"):
            raise InputError(f"{place} has the splits {listing(map(repr, value))}; give one of them")
        row = _plain(value)
        return Rows(table_rows(row, place, columns, prefers_columns=True) or iter([(1, row)]), "item")
    if hasattr(value, "with_format"):  # a Hugging Face dataset may be set to give tensors or frames
        value = value.with_format(None)
    # Arrow's tables and Polars' frames iterate over their columns.
    for method in ("to_pylist", "to_dicts"):
        if hasattr(value, method):
            value = getattr(value, method)()
    if isinstance(value, Set | bytes) or hasattr(value, "read") or not isinstance(value, Iterable):
        raise InputError(f"cannot read a {type(value).__name__}; give a path, a DataFrame or a list of dicts")
    return Rows(enumerate(map(_plain, value), 1), "row")


def frame_rows(frame: Any, place: str, has_index: bool = True) -> Rows:
    """A named index is a column. One with no name could be an id, unless it repeats."""
    index = frame.index
    if levels := [name for name in index.names if name is not None and name not in frame.columns]:
        frame = frame.reset_index(levels)
    elif has_index and index.nlevels == 1 and index.is_unique:
        frame = frame.assign(**{INDEX: index})
    if not frame.columns.is_unique:
        raise InputError(f"{place}: two columns are named {listing(frame.columns[frame.columns.duplicated()])}")
    names = list(map(str, frame.columns))
    cells = frame.astype(object).where(frame.notna(), None).to_numpy().tolist()
    rows = (dict(zip(names, map(_plain, row), strict=True)) for row in cells)
    return Rows(enumerate(rows, 1), "row", index_only_counts=index.tolist() == list(range(len(frame))))


def _plain(value: Any) -> Any:
    """The value as JSON would hold it."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return None if math.isnan(value) else value
    if isinstance(value, Mapping):
        return {str(name): _plain(part) for name, part in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if hasattr(value, "tolist"):
        return _plain(value.tolist())
    if type(value).__name__ in {"NAType", "NaTType"}:
        return None
    # Dates, decimals and ids have a text of their own. For anything else, its type stands in, and is no text.
    is_scalar = hasattr(value, "isoformat") or type(value).__name__ in {"Decimal", "UUID"}
    return str(value) if is_scalar else type(value)
