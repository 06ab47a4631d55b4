"""ROUGE-N, S and SU: the items that two texts share, each as often as the text with fewer has it.

A text is one stream of tokens here, so items cross sentence ends.
"""

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import ABSENT, bounds_of, locate, ranges, slabs
from tacbench.rouge.batch import Sieved, TokenBatch
from tacbench.rouge.metrics import NGrams, SkipBigrams
from tacbench.rouge.tallies import Grams, condensed, tally

_PAIRS_AT_ONCE = 2_000_000
_WORD_BITS = 21  # a batch's texts are too short to share more words than this counts
_PAIR_BITS = 2 * _WORD_BITS


def count_ngrams(batch: TokenBatch, metric: NGrams) -> Floats:
    totals = (np.maximum(side.lengths - metric.length + 1, 0) for side in (batch.references, batch.summaries))
    found = batch.word_tally if metric.length == 1 else tally(*_ngrams(batch, metric.length), batch.width)
    return batch.counts(found.hits(len(batch.groups)), *totals)


def count_skip_bigrams(batch: TokenBatch, metric: SkipBigrams) -> Floats:
    sides = batch.words.references, batch.words.summaries
    reach = 1 << 30 if metric.gap is None else metric.gap + 1
    totals = [_number_of_pairs(side.whole.lengths, reach) for side in sides]
    # Pairs can number the square of a text's length, so they are taken in shares, by their first word.
    partners = [_partners(side, reach) for side in sides]
    shares = 1 + int(partners[0].sum() + partners[1].sum()) // _PAIRS_AT_ONCE
    hits = np.zeros((len(batch.groups), batch.width), int)
    for share in range(shares):
        pairs = (_pairs(side, each, share, shares) for side, each in zip(sides, partners, strict=True))
        hits += tally(*_renumbered(*pairs), batch.width).hits(len(batch.groups))
    if metric.with_unigrams:
        references, summaries = map(_words_but_last, sides)
        hits += tally(references, summaries, batch.width).hits(len(batch.groups))
        totals = [total + np.maximum(side.whole.lengths - 1, 0) for total, side in zip(totals, sides, strict=True)]
    return batch.counts(hits, *totals)


def _ngrams(batch: TokenBatch, length: int) -> tuple[Grams, Grams]:
    """Finds the references' and summaries' n-grams, a word at a time. Numbered anew after each, they stay small."""
    references, summaries = batch.words.references, batch.words.summaries
    # While an n-gram grows, the kept token where it ends stands in for its text.
    grams = [Grams(np.arange(len(side.places)), side.kept.numbers) for side in (references, summaries)]
    for _ in range(1, length):
        grams[:] = _renumbered(_extended(grams[0], references), _extended(grams[1], summaries))
    return (
        Grams(references.kept.texts.take(grams[0].texts), grams[0].numbers),
        Grams(summaries.kept.texts.take(grams[1].texts), grams[1].numbers),
    )


def _extended(grams: Grams, side: Sieved) -> Grams:
    """Extends each n-gram by the word that follows it in its text."""
    going_on = side.is_followed(side.whole.text_bounds, at_bounds=False).take(grams.texts).nonzero()[0]
    ends = grams.texts.take(going_on) + 1
    return Grams(ends, grams.numbers.take(going_on) << 32 | side.kept.numbers.take(ends))


def _renumbered(references: Grams, summaries: Grams) -> tuple[Grams, Grams]:
    """Gives the items small numbers, and drops those of the summaries that no reference has."""
    in_references, in_summaries = locate(references.numbers, summaries.numbers)
    found = (in_summaries != ABSENT).nonzero()[0]
    weights = None if summaries.weights is None else summaries.weights[found]
    shared = Grams(summaries.texts.take(found), in_summaries.take(found), weights)
    return references._replace(numbers=in_references), shared


def _words_but_last(side: Sieved) -> Grams:
    """Lists each text's words but its last, which the Perl's SU leaves out."""
    inner = (side.places + 1 < side.whole.text_bounds[1:].take(side.kept.texts)).nonzero()[0]
    return Grams(side.kept.texts.take(inner), side.kept.numbers.take(inner))


def _partners(side: Sieved, reach: int) -> Ints:
    """Counts, for each kept token, those after it that are within reach."""
    ends = np.minimum(side.places + reach + 1, side.whole.text_bounds[1:].take(side.kept.texts))
    return bounds_of(side.is_kept).take(ends) - np.arange(1, len(ends) + 1)


def _pairs(side: Sieved, partners: Ints, share: int, shares: int) -> Grams:
    firsts = np.flatnonzero(side.kept.numbers % shares == share) if shares > 1 else np.arange(len(partners))
    if partners[firsts].sum() <= _PAIRS_AT_ONCE:
        return _pairs_from(side, firsts, partners[firsts])
    # One word can be too frequent for a share. Its pairs repeat, so each slab of them is small once it is counted.
    counted = []
    for slab in slabs(partners[firsts], _PAIRS_AT_ONCE):
        texts, numbers, _ = _pairs_from(side, firsts[slab], partners[firsts[slab]])
        counted.append(condensed(texts << _PAIR_BITS | numbers))
    keys, weights = map(np.concatenate, zip(*counted, strict=True))
    return Grams(keys >> _PAIR_BITS, keys & ((1 << _PAIR_BITS) - 1), weights)


def _pairs_from(side: Sieved, firsts: Ints, partners: Ints) -> Grams:
    words = side.kept.numbers
    seconds = words.take(ranges(firsts + 1, partners))
    return Grams(side.kept.texts[firsts].repeat(partners), (words[firsts] << _WORD_BITS).repeat(partners) | seconds)


def _number_of_pairs(lengths: Ints, reach: int) -> Ints:
    farthest = np.minimum(reach, np.maximum(lengths - 1, 0))
    return np.asarray(farthest * lengths - farthest * (farthest + 1) // 2)
