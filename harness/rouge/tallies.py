"""How often each summary, and each of its references, has an item: a word, an n-gram or a pair."""

from typing import NamedTuple

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of, runs, sums


class Grams(NamedTuple):
    """Occurrences of items: the text of each, a number that equal items share and, if not 1, its weight."""

    texts: Ints
    numbers: Ints
    weights: Ints | None = None


class Tally(NamedTuple):
    """An entry for each distinct item of each summary, in order of summary. `in_references` is (width, entries)."""

    summaries: Ints
    items: Ints
    in_summary: Ints
    in_references: Ints

    def hits(self, summaries: int) -> Ints:
        """Sums the smaller count of each item, for each pair, as (summaries, width)."""
        bounds = self.summaries.searchsorted(np.arange(summaries + 1))
        return sums(np.minimum(self.in_references, self.in_summary), bounds).T


def tally(references: Grams, summaries: Grams, width: int) -> Tally:
    """Counts items whose numbers are small, and belong each to one group."""
    distinct = int(max(references.numbers.max(initial=0), summaries.numbers.max(initial=0))) + 1
    bits = distinct.bit_length()
    entries, in_summary = condensed(summaries.texts << bits | summaries.numbers, summaries.weights)
    items = entries & ((1 << bits) - 1)
    turns = references.texts - references.texts // width * width  # NumPy divides far faster than it takes a remainder
    by_turn = np.bincount(turns * distinct + references.numbers, references.weights, minlength=width * distinct)
    in_references = by_turn.astype(int, copy=False).reshape(width, distinct).take(items, axis=1)
    return Tally(entries >> bits, items, in_summary, in_references)


def condensed(keys: Ints, weights: Ints | None = None) -> tuple[Ints, Ints]:
    """Returns the distinct keys in order, and the total weight of each."""
    if weights is None:
        # Narrow integers sort in half the time.
        ordered = keys.astype(np.min_scalar_type(keys.max(initial=1 << 16)))
        ordered.sort()
        distinct, counts = runs(ordered)
        return distinct.astype(int), counts
    order = keys.argsort()
    distinct, counts = runs(keys[order])
    return distinct, sums(weights[order], bounds_of(counts))
