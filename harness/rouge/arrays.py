"""The array operations that stand in for dictionaries and nested loops."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Flags, Ints

ABSENT = -1

_GOLDEN_RATIO = 0x9E3779B97F4A7C15
_FEW_KEYS = 256  # fewer are found sooner by sorting than by hashing


def locate(known: Ints, asked: Ints, attempt: int = 1) -> tuple[Ints, Ints]:
    """Finds, for each known key and each asked key, the place in `known` that stands for its value, or ABSENT.

    This is a hash table filled in one assignment. Keys that lose their slot to another try again.
    """
    if len(known) <= _FEW_KEYS:
        return _locate_by_sorting(known, asked)
    bits = len(known).bit_length() + 1
    known_slots, asked_slots = (slots_of(keys, bits, attempt) for keys in (known, asked))
    # An empty slot points to the first key, which no key that has another slot can equal.
    table = np.zeros(1 << bits, np.int32)
    table[known_slots] = np.arange(len(known), dtype=np.int32)
    known_places, asked_places = table.take(known_slots).astype(int), table.take(asked_slots).astype(int)
    lost = (known.take(known_places) != known).nonzero()[0]
    # A key that was not found can only be among the lost if its slot is one that they lost.
    is_contested = np.zeros(1 << bits, bool)
    is_contested[known_slots.take(lost)] = True
    is_missed = known.take(asked_places) != asked
    unsure = (is_missed & is_contested.take(asked_slots)).nonzero()[0]
    asked_places |= -is_missed.astype(int)
    among_lost = np.append(lost, ABSENT)
    retried = locate(known.take(lost), asked.take(unsure), attempt + 1)
    known_places[lost], asked_places[unsure] = among_lost.take(retried[0]), among_lost.take(retried[1])
    return known_places, asked_places


def slots_of(keys: Ints, bits: int, attempt: int = 1) -> Ints:
    """Hashes each key to this many bits, with another hash for each attempt."""
    mixed = keys.view(np.uint64) * np.uint64(pow(_GOLDEN_RATIO, attempt, 1 << 64))
    mixed >>= np.uint64(64 - bits)
    return mixed.view(np.int64)


def _locate_by_sorting(known: Ints, asked: Ints) -> tuple[Ints, Ints]:
    if not len(known):
        return known, np.full(len(asked), ABSENT)
    order = known.argsort()
    ordered = known[order]
    nearest = order.take(ordered.searchsorted(asked), mode="clip")
    return order[ordered.searchsorted(known)], np.where(known[nearest] == asked, nearest, ABSENT)


def bounds_of(lengths: Ints | Flags) -> Ints:
    """Returns where consecutive stretches of these lengths start, and lastly where they all end."""
    bounds = np.zeros(len(lengths) + 1, int)
    bounds[1:] = lengths  # NumPy sums far more slowly while it casts
    return bounds.cumsum(out=bounds)


def lengths_of(bounds: Ints) -> Ints:
    return bounds[1:] - bounds[:-1]


def sums(values: NDArray[np.integer[Any]], bounds: Ints) -> Ints:
    """Sums each stretch between these bounds, which span the last axis."""
    totals = np.zeros((*values.shape[:-1], len(bounds) - 1), int)
    filled = lengths_of(bounds).nonzero()[0]  # reduceat would give an empty stretch the next one's first value
    totals[..., filled] = np.add.reduceat(values.astype(int, copy=False), bounds[filled], axis=-1)
    return totals


def owners(lengths: Ints) -> Ints:
    """Gives each element of consecutive stretches of these lengths the number of its stretch."""
    return np.arange(len(lengths)).repeat(lengths)


def ranges(starts: Ints | int, lengths: Ints) -> Ints:
    """Lays ranges of these starts and lengths end to end."""
    bounds = bounds_of(lengths)
    return np.arange(bounds[-1]) + (starts - bounds[:-1]).repeat(lengths)


def runs(ordered: Ints) -> tuple[Ints, Ints]:
    """Returns the distinct values of a sorted array, and how often each occurs."""
    changes = np.ones(len(ordered) + 1, bool)
    changes[1:-1] = ordered[1:] != ordered[:-1]
    bounds = changes.nonzero()[0]
    return ordered[bounds[:-1]], lengths_of(bounds)


def slabs(costs: Ints, budget: int) -> Iterator[slice]:
    """Cuts items into consecutive slices that each cost about the budget, to bound memory."""
    _, sizes = runs(bounds_of(costs)[:-1] // budget)
    return (slice(*ends) for ends in pairwise(bounds_of(sizes).tolist()))
