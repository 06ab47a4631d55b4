"""ROUGE-N, S and SU: the items that two texts share, each as often as the text with fewer has it.

A text is one stream of tokens here, so items cross sentence ends.
"""

from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import ABSENT, bounds_of, locate, ranges, runs
from tacbench.rouge.batch import Batch
from tacbench.rouge.metrics import NGrams, SkipBigrams
from tacbench.rouge.tokens import Tokens

_PAIRS_AT_ONCE = 4_000_000


class _Items(NamedTuple):
    """Items by the token where each starts, and by a number that equal items share."""

    starts: Ints
    numbers: Ints


def count_ngrams(batch: Batch, metric: NGrams) -> Floats:
    references, summaries = _unigrams(batch.words.references), _unigrams(batch.words.summaries)
    for offset in range(1, metric.length):
        references, summaries = _renumber(
            _extend(references, batch.references, batch.words.references, offset),
            _extend(summaries, batch.summaries, batch.words.summaries, offset),
        )
    totals = (np.maximum(side.lengths - metric.length + 1, 0) for side in (batch.references, batch.summaries))
    return batch.counts(_clipped_hits(batch, references, summaries), *totals)


def count_skip_bigrams(batch: Batch, metric: SkipBigrams) -> Floats:
    sides = (batch.references, batch.words.references), (batch.summaries, batch.words.summaries)
    reach = 1 << 30 if metric.gap is None else metric.gap + 1
    totals = [_number_of_pairs(tokens.lengths, reach) for tokens, _ in sides]
    # Pairs can number the square of a text's length, so they are taken in shares, by their first word.
    shares = 1 + int(totals[0].sum() + totals[1].sum()) // _PAIRS_AT_ONCE
    hits = np.zeros((len(batch.groups), batch.width), int)
    for share in range(shares):
        hits += _clipped_hits(batch, *_renumber(*(_pairs(*side, reach, share, shares) for side in sides)))
    if metric.with_unigrams:
        hits += _clipped_hits(batch, *(_unigrams_but_last(*side) for side in sides))
        totals = [total + np.maximum(side[0].lengths - 1, 0) for total, side in zip(totals, sides, strict=True)]
    return batch.counts(hits, *totals)


def _unigrams(words: Ints) -> _Items:
    """A word that one side lacks can be part of no hit, so it is dropped at once."""
    starts = np.flatnonzero(words != ABSENT)
    return _Items(starts, words[starts])


def _unigrams_but_last(tokens: Tokens, words: Ints) -> _Items:
    """The Perl's SU leaves out a text's last word."""
    words = words.copy()
    words[tokens.text_bounds[tokens.text_bounds > 0] - 1] = ABSENT
    return _unigrams(words)


def _extend(items: _Items, tokens: Tokens, words: Ints, offset: int) -> _Items:
    """Each item with the word that follows it in its text."""
    following = np.append(words, ABSENT)
    following[tokens.text_bounds] = ABSENT
    added = following[offset:].take(items.starts) if len(items.starts) else items.starts
    kept = np.flatnonzero(added != ABSENT)
    return _Items(items.starts[kept], items.numbers[kept] << 32 | added[kept])


def _pairs(tokens: Tokens, words: Ints, reach: int, share: int, shares: int) -> _Items:
    starts, numbers = _unigrams(words)
    firsts = np.flatnonzero(numbers % shares == share)
    ends = np.minimum(starts[firsts] + reach + 1, tokens.text_bounds[tokens.texts[starts[firsts]] + 1])
    partners = bounds_of((words != ABSENT).astype(int))[ends] - firsts - 1
    seconds = numbers[ranges(firsts + 1, partners)]
    return _Items(starts[firsts].repeat(partners), (numbers[firsts] << 32).repeat(partners) | seconds)


def _number_of_pairs(lengths: Ints, reach: int) -> Ints:
    farthest = np.minimum(reach, np.maximum(lengths - 1, 0))
    return np.asarray(farthest * lengths - farthest * (farthest + 1) // 2)


def _renumber(references: _Items, summaries: _Items) -> tuple[_Items, _Items]:
    """The items under small numbers, less the summaries' that no reference has."""
    in_references, in_summaries = locate(references.numbers, summaries.numbers)
    found, numbers = _unigrams(in_summaries)
    return _Items(references.starts, in_references), _Items(summaries.starts[found], numbers)


def _clipped_hits(batch: Batch, references: _Items, summaries: _Items) -> Ints:
    """For each pair (summaries, width), the sum over items of the smaller count."""
    distinct = max(references.numbers.max(initial=0), summaries.numbers.max(initial=0)) + 1
    tallied, counts = runs(np.sort(batch.summaries.texts[summaries.starts] << 32 | summaries.numbers))
    items, bounds = tallied & 0xFFFFFFFF, tallied.searchsorted(np.arange(len(batch.groups) + 1) << 32)
    turns = (np.arange(len(batch.references.lengths)) % batch.width)[batch.references.texts[references.starts]]
    reference_counts = np.bincount(turns * distinct + references.numbers, minlength=batch.width * distinct).reshape(
        batch.width, distinct
    )
    running = np.zeros((batch.width, len(items) + 1), int)
    np.minimum(reference_counts.take(items, axis=1), counts).cumsum(axis=1, out=running[:, 1:])
    return (running[:, bounds[1:]] - running[:, bounds[:-1]]).T
