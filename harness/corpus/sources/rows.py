"""What each format gives."""

from collections.abc import Iterator
from typing import Any, NamedTuple

Row = tuple[int | str, Any]
"""Its place, and its fields by name or else one bare value."""


class Rows(NamedTuple):
    """`unit` is what a row's place counts, such as lines."""

    rows: Iterator[Row]
    unit: str
    has_printed_lists: bool = False
    are_lines: bool = False
    index_only_counts: bool = False
