"""ROUGE-L and Lsum: longest common subsequences, with a bit for each reference token.

Each pairing of a summary sentence with a reference sentence is a lane. All lanes advance together, one
summary token (a column of the usual table) at a time, by the bit-parallel rule of Hyyrö (2004).
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import ABSENT, bounds_of, lengths_of, owners, ranges, slabs
from tacbench.rouge.batch import Batch
from tacbench.rouge.budgets import Marks, count_within_budget

_BITS = 53  # in a limb. A float holds them exactly, and its exponent then finds the highest.
_LIMB = (1 << _BITS) - 1
_CELLS_AT_ONCE = 4_000_000


class _Lanes(NamedTuple):
    """Lanes, longest first, so that the `running[j]` of them that have a column j are a prefix.

    `columns` gives for each the rows (limbs, lanes) that match, and -1 (lanes,) unless the next is skipped.
    """

    summaries: Ints
    sentences: Ints
    limbs: int
    running: Ints
    columns: Iterator[tuple[Ints, Ints]]


def count_lcs(batch: Batch) -> Floats:
    """ROUGE-L: one subsequence of the two whole texts."""
    whole = replace(
        batch,
        summaries=batch.summaries.as_single_sentences(),
        references=batch.references.as_single_sentences(),
    )
    hits = np.zeros((len(batch.groups), batch.width))
    for lanes in _all_lanes(whole):
        level = np.full((lanes.limbs, len(lanes.summaries)), -1)
        for matches, _ in lanes.columns:
            level[:, : matches.shape[1]] = _advance(level[:, : matches.shape[1]], matches)
        turns = whole.references.sentence_texts[lanes.sentences] % batch.width
        hits[lanes.summaries, turns] = np.bitwise_count(~level).sum(axis=0)
    return batch.counts(hits, batch.references.lengths, batch.summaries.lengths)


def count_union_lcs(batch: Batch, sentences: Batch) -> Floats:
    """ROUGE-Lsum: a reference token is marked if it is in a subsequence with any summary sentence."""
    hits = np.zeros(len(batch.groups) * batch.width)
    if marks := [_union(sentences, lanes, _trace_back(lanes)) for lanes in _all_lanes(sentences)]:
        hits += count_within_budget(Marks(*map(np.concatenate, zip(*marks, strict=True))), batch, sentences)
    return batch.counts(hits, sentences.references.lengths, batch.summaries.lengths)


def _advance(level: Ints, matches: Ints) -> Ints:
    """The next column. A bit of `level` is 1 where the LCS is no longer than in the row above."""
    gains = level & matches
    total = level + gains
    if len(total) > 1:
        # The unused high bits are ones, so a limb that overflows turns positive, and -1 passes a carry on.
        deciding = np.where(total == -1, 0, 2 * np.arange(len(total))[:, None] + (total >= 0))
        total[1:] += np.maximum.accumulate(deciding[:-1]) & 1
    return np.asarray(total | (level - gains))


def _trace_back(lanes: _Lanes) -> Ints:
    """The rows (limbs, lanes) of the subsequence that the Perl picks.

    From the far corner it climbs each column to the first row that matches or that raised the LCS. It marks
    a match and moves on diagonally. In a skipped column nothing matches, so only a raise stops it.
    """
    level = np.full((lanes.limbs, len(lanes.summaries)), -1)
    table = np.empty((2, lanes.limbs, lanes.running.sum()), int)
    columns = [table[:, :, start:end] for start, end in pairwise(bounds_of(lanes.running).tolist())]
    for (matches, adjoins), column in zip(lanes.columns, columns, strict=True):
        level = _advance(level[:, : len(adjoins)], matches)
        column[0], column[1] = ~level | (matches & adjoins), matches
    marks = np.zeros((lanes.limbs, len(lanes.summaries)), int)
    ahead = np.full_like(marks, _LIMB)
    for stops, matches in reversed(columns):
        running = np.s_[:, : stops.shape[1]]
        reached = _fill_down(stops & ahead[running])
        marked = _highest(reached) & matches
        marks[running] |= marked
        ahead[running] = reached ^ marked
    return marks


def _fill_down(bits: Ints) -> Ints:
    """Ones from the highest bit downwards."""
    exponents = bits.astype(float).view(np.int64) >> 52
    filled: Ints = _LIMB >> (1022 + _BITS - exponents)
    if len(filled) > 1:
        filled[:-1] |= _LIMB * np.logical_or.accumulate(bits[:0:-1] != 0)[::-1]
    return filled


def _highest(filled: Ints) -> Ints:
    highest = filled ^ (filled >> 1)
    if len(filled) > 1:
        highest[:-1] *= filled[1:] == 0
    return highest


def _union(batch: Batch, lanes: _Lanes, rows: Ints) -> Marks:
    """Joins the lanes of one summary and one reference sentence."""
    references = batch.references
    order = np.sort((lanes.summaries << 20 | lanes.sentences) << 24 | np.arange(len(lanes.summaries)))
    firsts = np.flatnonzero(np.diff(order >> 24, prepend=-1))
    order &= (1 << 24) - 1
    joined = np.bitwise_or.reduceat(rows.T[order], firsts).astype("<i8", order="C")
    bits = np.flatnonzero(np.unpackbits(joined.view(np.uint8), bitorder="little").view(bool))
    sentences, sizes = lanes.sentences[order[firsts]], np.bitwise_count(joined).ravel()
    pairs = lanes.summaries[order[firsts]] * batch.width + references.sentence_texts[sentences] % batch.width
    limb_starts = references.sentence_bounds[sentences, None] + _BITS * np.arange(lanes.limbs)
    return Marks(pairs.repeat(lanes.limbs).repeat(sizes), limb_starts.ravel().repeat(sizes) + (bits & 63))


def _all_lanes(batch: Batch) -> Iterator[_Lanes]:
    """Lanes for reference sentences of like length, a bounded number at a time."""
    references = batch.references
    limbs = 1 << np.ceil(np.log2(-(-references.sentence_lengths // _BITS))).astype(int)
    tokens_by_group = np.bincount(batch.groups, batch.summaries.lengths).astype(int)
    tokens_by_group += lengths_of(references.text_bounds[:: batch.width])
    for size in np.flatnonzero(np.bincount(limbs)).tolist():
        sentences = np.flatnonzero(limbs == size)
        cells = size * tokens_by_group[references.sentence_texts[sentences] // batch.width]
        for slab in slabs(cells, _CELLS_AT_ONCE):
            if (lanes := _lanes(batch, sentences[slab], size)).running.any():
                yield lanes


def _lanes(batch: Batch, sentences: Ints, limbs: int) -> _Lanes:
    references, summaries, words = batch.references, batch.summaries, batch.words.summaries
    group_sizes = batch.words.in_each_group
    in_group = np.bincount(references.sentence_texts[sentences] // batch.width, minlength=len(group_sizes))
    # Each word has a stretch of `masks`, which says where it is in each of its group's sentences.
    stretches = bounds_of(in_group.repeat(group_sizes))
    masks = _masks(batch, sentences, limbs, stretches, ranges(0, in_group))

    # A summary token that no reference has is skipped.
    kept = np.flatnonzero(words != ABSENT)
    kept_bounds = kept.searchsorted(summaries.sentence_bounds)
    adjoins = np.append(words != ABSENT, True)
    adjoins[summaries.sentence_bounds] = True
    kept_adjoins, kept_stretches = -adjoins[kept + 1].astype(int), stretches[words[kept]]

    order = np.argsort(-lengths_of(kept_bounds))
    texts, sizes = summaries.sentence_texts[order], lengths_of(kept_bounds)[order]
    partners = in_group[batch.groups[texts]]
    starts, turns = kept_bounds[order].repeat(partners), ranges(0, partners)
    running = len(turns) - np.bincount(sizes, partners).astype(int).cumsum()[:-1]
    columns = (
        (
            masks.take(kept_stretches[column:].take(starts[:count]) + turns[:count], axis=1),
            kept_adjoins[column:].take(starts[:count]),
        )
        for column, count in enumerate(running[running > 0].tolist())
    )
    paired = sentences[bounds_of(in_group)[batch.groups[texts]].repeat(partners) + turns]
    return _Lanes(texts.repeat(partners), paired, limbs, running[running > 0], columns)


def _masks(batch: Batch, sentences: Ints, limbs: int, stretches: Ints, turns: Ints) -> Ints:
    starts, lengths = (
        batch.references.sentence_bounds[sentences],
        batch.references.sentence_lengths[sentences],
    )
    tokens = ranges(starts, lengths)
    kept = np.flatnonzero(batch.words.references[tokens] != ABSENT)
    tokens, sentence = tokens[kept], owners(lengths)[kept]
    rows = tokens - starts[sentence]
    limb = rows // _BITS
    masks = np.zeros(limbs * stretches[-1], int)
    places = limb * stretches[-1] + stretches[batch.words.references[tokens]] + turns[sentence]
    np.add.at(masks, places, 1 << rows - limb * _BITS)
    return masks.reshape(limbs, stretches[-1])
