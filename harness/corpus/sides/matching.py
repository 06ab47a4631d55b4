"""Which summary each item of another side belongs to: by id, by a shared column, or else by order."""

import logging
from collections.abc import Hashable, Iterator, Sequence
from itertools import product

from tacbench.corpus.columns import NO_COLUMN, is_index, plain_name
from tacbench.corpus.ids import is_counting, resolve_keys, unmatched
from tacbench.corpus.marks import reordering
from tacbench.corpus.records import advice
from tacbench.corpus.sides.side import FILE_NAMES, Side
from tacbench.errors import InputError
from tacbench.model import Key

_log = logging.getLogger("tacbench")


def owners(own: Side, other: Side) -> Sequence[int]:
    """For each of the other side's items, the summary that it belongs to."""
    if best := next(_id_columns(own, other), None):
        return _by_id(own, best[0], other, best[1])
    if moved := reordering(own.fingerprints, other.fingerprints, own.place, other.place):
        return moved
    if len(own) != len(other):
        raise InputError(f"{own.place} has {len(own):,} items, but {other.place} has {len(other):,}")
    for with_ids, without in [(own, other), (other, own)]:
        if names := _telling_ids(with_ids):
            order = "the order of their names" if names == [FILE_NAMES] else "order"
            _log.warning(f"{without.place} has no ids, so it is paired with the items of {with_ids.place} in {order}.")
    return range(len(own))


def _id_columns(own: Side, other: Side) -> Iterator[tuple[str, str]]:
    """The pairs of columns that could join two sides, the best first."""
    if own.plain_id and other.plain_id:
        yield own.plain_id, other.plain_id
    pairs = [(name, other_name) for name in own.ids if _are_unique(own.ids[name]) for other_name in other.ids]
    named = [pair for pair in pairs if not any(map(is_index, pair))]
    yield from (pair for pair in named if plain_name(pair[0]) == plain_name(pair[1]))
    yield from (pair for pair in named if set(own.ids[pair[0]]) == set(other.ids[pair[1]]))
    indexes = [pair for pair in pairs if all(map(is_index, pair))]
    yield from (pair for pair in indexes if pair[0] in _telling_ids(own) or pair[1] in _telling_ids(other))
    # Each side has something that could be an id, and they differ: joining by them says how.
    yield from product(_telling_ids(own), _telling_ids(other))


def _telling_ids(side: Side) -> list[str]:
    """Its columns of ids, but for an index that only counts the rows, and for any whose values repeat."""
    could = [name for name, keys in side.ids.items() if name == side.plain_id or _are_unique(keys)]
    return [name for name in could if not (is_index(name) and is_counting(side.ids[name], start=0))]


def _by_id(own: Side, name: str, other: Side, other_name: str) -> list[int]:
    items = {key: item for item, key in enumerate(_unique_keys(own, name))}
    theirs = other.ids[other_name]
    resolved = resolve_keys(theirs, items)
    found = dict.fromkeys(key or written for written, key in resolved.items())
    are_plain = (name, other_name) == (own.plain_id, other.plain_id)
    columns = " and ".join(dict.fromkeys(map(repr, (name, other_name))))
    if faults := unmatched(items, found, "reference" if other.references else "document"):
        remedy = f"; name the id with {advice('topic', 'NAME')}, or pair by order with {advice('topic', NO_COLUMN)}"
        how = "" if are_plain else f", joined by {columns}"
        raise InputError(f"{own.place} and {other.place}{how}: {faults}{'' if are_plain else remedy}")
    if not are_plain and own.ids[name] != theirs:
        _log.warning(f"{own.place} and {other.place} are joined by {columns}.")
    return [items[resolved[written] or written] for written in theirs]


def _are_unique(values: Sequence[Hashable]) -> bool:
    return len(set(values)) == len(values)


def _unique_keys(side: Side, name: str) -> list[Key]:
    keys, seen = side.ids[name], set()
    if not _are_unique(keys):
        for item, key in enumerate(keys):
            if key in seen:
                raise InputError(f"{side.place_of(item)}: a second summary for {key}{side.remedy_for_ids}")
            seen.add(key)
    return keys


def keys_of(side: Side) -> list[Key]:
    """The summaries' ids or, if they have none, their numbers."""
    if names := _telling_ids(side):
        return _unique_keys(side, names[0])
    return [Key(str(number)) for number in range(1, len(side) + 1)]
