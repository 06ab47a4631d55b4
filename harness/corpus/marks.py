"""What a row says of its topic, by which it can be matched to a row of another table."""

import logging
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from tacbench.corpus.cells import unprinted, whole
from tacbench.corpus.columns import INDEX, Layout, is_index, plain_name
from tacbench.errors import InputError

Marks = Mapping[str, Sequence[int]]
"""By column, the fingerprint of each row's cell."""

_LEAST_DISTINCT = 0.9


def describing_columns(layout: Layout) -> dict[str, str]:
    """The columns that could be about a topic, each under its role if it has one, so that any spelling meets."""
    by_role = {role: names[0] for role in ("documents", "references", "title") if (names := layout.columns(role))}
    return by_role | {name: name for name in layout.unread}


def id_columns(layout: Layout) -> dict[str, str]:
    return {INDEX if is_index(name) else name: name for name in layout.ids}


def fingerprint(cell: Any) -> int:
    """The same for a cell in any format: for 1 and "1.0", or for a list and its printed form."""
    cell = unprinted(cell)
    if isinstance(cell, list):
        return fingerprint(cell[0]) if len(cell) == 1 else hash(tuple(map(fingerprint, cell)))
    return hash(whole(str(cell).strip()))


def shared_marks(ours: Marks, theirs: Marks) -> dict[str, tuple[Sequence[int], Sequence[int]]]:
    """The columns that hold the same cells on both sides, in any order."""
    by_name = {plain_name(name): cells for name, cells in theirs.items()}
    pairs = {name: (cells, by_name[plain_name(name)]) for name, cells in ours.items() if plain_name(name) in by_name}
    return {
        name: (one, other) for name, (one, other) in pairs.items() if one == other or Counter(one) == Counter(other)
    }


def reordering(ours: Marks, theirs: Marks, place: str, other_place: str) -> list[int] | None:
    """For each of their rows, its row among ours, where a column that both have shows two different orders."""
    moved = {name: cells for name, cells in shared_marks(ours, theirs).items() if cells[0] != cells[1]}
    if not moved:
        return None
    name = max(moved, key=lambda name: len(set(ours[name])))
    our_cells, their_cells = moved[name]
    # Data sets repeat a few articles, and such rows are alike. A column of a few categories tells no rows apart.
    if len(set(our_cells)) < _LEAST_DISTINCT * len(our_cells):
        raise InputError(
            f"{place} and {other_place}: by {name!r} their rows are in different orders; give both an id column"
        )
    rows: dict[int, list[int]] = {}
    for row, cell in reversed(list(enumerate(our_cells))):
        rows.setdefault(cell, []).append(row)
    note = "%s and %s are in different orders, and are joined by %r."
    logging.getLogger("tacbench").warning(note, place, other_place, name)
    return [rows[cell].pop() for cell in their_cells]
