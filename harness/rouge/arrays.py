"""The array operations that stand in for dictionaries and nested loops."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Ints

Flags = NDArray[np.bool_]

ABSENT = -1

_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_FEW_KEYS = 256  # fewer are found sooner by sorting than by hashing


def locate(known: Ints, asked: Ints, attempt: int = 1) -> tuple[Ints, Ints]:
    """For each known key and each asked key, the place in `known` that stands for its value, or ABSENT.

    This is a hash table filled in one assignment. Keys that lose their slot to another try again.
    """
    if len(known) <= _FEW_KEYS:
        return _locate_by_sorting(known, asked)
    bits = len(known).bit_length() + 1
    multiplier = np.uint64(pow(_GOLDEN_RATIO, attempt, 1 << 64))
    known_slots, asked_slots = (
        (keys.view(np.uint64) * multiplier >> np.uint64(64 - bits)).view(np.int64) for keys in (known, asked)
    )
    table = np.full(1 << bits, ABSENT, np.int32)
    table[known_slots] = np.arange(len(known), dtype=np.int32)
    known_places, asked_places = table.take(known_slots).astype(int), table.take(asked_slots).astype(int)
    lost = np.flatnonzero(known.take(known_places) != known)
    unsure = np.flatnonzero((known.take(asked_places) != asked) & (asked_places != ABSENT))
    among_lost = np.append(lost, ABSENT)
    retried = locate(known[lost], asked[unsure], attempt + 1)
    known_places[lost], asked_places[unsure] = among_lost[retried[0]], among_lost[retried[1]]
    return known_places, asked_places


def _locate_by_sorting(known: Ints, asked: Ints) -> tuple[Ints, Ints]:
    if not len(known):
        return known, np.full(len(asked), ABSENT)
    order = known.argsort()
    ordered = known[order]
    nearest = order.take(ordered.searchsorted(asked), mode="clip")
    return order[ordered.searchsorted(known)], np.where(known[nearest] == asked, nearest, ABSENT)


def bounds_of(lengths: Ints) -> Ints:
    """Where consecutive stretches of these lengths start, and lastly where they all end."""
    bounds = np.zeros(len(lengths) + 1, int)
    lengths.cumsum(out=bounds[1:])
    return bounds


def lengths_of(bounds: Ints) -> Ints:
    return bounds[1:] - bounds[:-1]


def owners(lengths: Ints) -> Ints:
    """For each element of consecutive stretches of these lengths, the number of its stretch."""
    return np.arange(len(lengths)).repeat(lengths)


def ranges(starts: Ints | int, lengths: Ints) -> Ints:
    """The ranges from each start, end to end."""
    bounds = bounds_of(lengths)
    return np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(lengths)


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """The distinct values of a sorted array, and how often each occurs."""
    changes = np.ones(len(ordered) + 1, bool)
    changes[1:-1] = ordered[1:] != ordered[:-1]
    bounds = changes.nonzero()[0]
    return ordered[bounds[:-1]], lengths_of(bounds)


def slabs(costs: Ints, budget: int) -> Iterator[slice]:
    """Consecutive slices that each cost about the budget, to bound memory."""
    _, sizes = runs(bounds_of(costs)[:-1] // budget)
    return (slice(*ends) for ends in pairwise(bounds_of(sizes).tolist()))
