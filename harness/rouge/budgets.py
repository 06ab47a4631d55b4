"""The clipping of Lsum and W: a marked token is a hit only while both texts have that word to spend."""

from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import ABSENT, Flags, locate, ranges, runs
from tacbench.rouge.batch import Batch
from tacbench.rouge.tokens import Tokens


class Marks(NamedTuple):
    """Reference tokens that lie on a subsequence, and the pair for which each does."""

    pairs: Ints
    tokens: Ints


def count_within_budget(marks: Marks, batch: Batch, sentences: Batch) -> Floats:
    """The hits of each pair."""
    spent, counts = runs(np.sort(marks.pairs << 32 | sentences.references.numbers[marks.tokens]))
    hits = np.minimum(counts, _budgets(spent, batch, sentences))
    return np.bincount(spent >> 32, hits, minlength=len(batch.groups) * batch.width).astype(float)


def is_within_budget(marks: Marks, batch: Batch, sentences: Batch) -> Flags:
    """Which marks are hits, when they spend in the order given."""
    keys = marks.pairs << 32 | sentences.references.numbers[marks.tokens]
    order = keys.argsort(kind="stable")
    spent, counts = runs(keys[order])
    is_hit = np.empty(len(keys), bool)
    is_hit[order] = ranges(0, counts) < _budgets(spent, batch, sentences).repeat(counts)
    return is_hit


def _budgets(spent: Ints, batch: Batch, sentences: Batch) -> Ints:
    pairs, numbers = spent >> 32, spent & 0xFFFFFFFF
    summaries = pairs // batch.width
    budgets = _occurrences(batch.summaries, batch.words.summaries, summaries, numbers)
    if sentences is batch:
        return budgets
    # Only under a byte limit can a reference's sentences hold more than the text that is counted.
    references = batch.groups[summaries] * batch.width + pairs % batch.width
    return np.minimum(budgets, _occurrences(batch.references, batch.words.references, references, numbers))


def _occurrences(tokens: Tokens, words: Ints, texts: Ints, numbers: Ints) -> Ints:
    shared = np.flatnonzero(words != ABSENT)
    places, asked = locate(tokens.texts[shared] << 32 | tokens.numbers[shared], texts << 32 | numbers)
    return np.bincount(places, minlength=len(places) + 1)[asked]
