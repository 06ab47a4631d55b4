"""The clipping of Lsum and W: a marked token is a hit only while both texts have that word to spend."""

from typing import NamedTuple

import numpy as np

from tacbench.numeric import Flags, Ints
from tacbench.rouge.arrays import locate, ranges, runs
from tacbench.rouge.batch import Sieved, TokenBatch


class Marks(NamedTuple):
    """Reference tokens that lie on a subsequence, and the pair for which each does."""

    pairs: Ints
    tokens: Ints


def budgets_under_byte_limit(batch: TokenBatch, sentences: TokenBatch) -> Ints:
    """Finds the budget of each entry in the sentences' tally of words, as (width, entries)."""
    tally = sentences.word_tally
    pairs = tally.summaries * batch.width + np.arange(batch.width)[:, None]
    spent = pairs << 32 | sentences.words.tokens[tally.items]
    return _budgets(spent.ravel(), batch, sentences).reshape(spent.shape)


def is_within_budget(marks: Marks, batch: TokenBatch, sentences: TokenBatch) -> Flags:
    """Flags the marks that are hits, when they spend in the order given."""
    keys = marks.pairs << 32 | sentences.references.numbers[marks.tokens]
    order = keys.argsort(kind="stable")
    spent, counts = runs(keys[order])
    is_hit = np.empty(len(keys), bool)
    is_hit[order] = ranges(0, counts) < _budgets(spent, batch, sentences).repeat(counts)
    return is_hit


def _budgets(spent: Ints, batch: TokenBatch, sentences: TokenBatch) -> Ints:
    pairs, numbers = spent >> 32, spent & 0xFFFFFFFF
    summaries = pairs // batch.width
    budgets = _occurrences(batch.words.summaries, summaries, numbers)
    if sentences is batch:
        return budgets
    # Only under a byte limit can a reference's sentences hold more than the text that is counted.
    references = batch.groups[summaries] * batch.width + pairs % batch.width
    return np.minimum(budgets, _occurrences(batch.words.references, references, numbers))


def _occurrences(side: Sieved, texts: Ints, numbers: Ints) -> Ints:
    """Counts how often each of these texts has the token of that number."""
    places, asked = locate(side.kept.texts << 32 | side.whole.numbers[side.places], texts << 32 | numbers)
    return np.bincount(places, minlength=len(places) + 1)[asked]
