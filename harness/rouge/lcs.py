"""ROUGE-L and Lsum: longest common subsequences, by the bit-parallel rule of Hyyrö (2004).

The usual table has a row for each reference token and a column for each summary token. Here a row is a bit,
and each pairing of a summary sentence with a limb of its references' bits is a lane. All the lanes of a
batch advance together, a column at a time.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Flags, Floats, Ints
from tacbench.rouge.arrays import bounds_of, lengths_of, owners, ranges, slabs, sums
from tacbench.rouge.batch import TokenBatch
from tacbench.rouge.bits import BitLayout, Bits, add, lowest_of_each_run, mirrored
from tacbench.rouge.budgets import budgets_under_byte_limit

_CELLS_AT_ONCE = 1_000_000
_LARGEST_MASKS = 16_000_000


class _Lanes(NamedTuple):
    """Lanes, longest first, so that the `running[j]` of them that have a column j are a prefix.

    Each has a limb, the kept summary token where it starts, and a place among its summary's results.
    """

    limbs: Ints
    starts: Ints
    places: Ints
    running: list[int]


class _Results(NamedTuple):
    """A copy of some limbs for each summary, or for each pair, from its bound to the next."""

    limbs: Bits
    bounds: Ints

    @classmethod
    def for_summaries(cls, layout: BitLayout) -> "_Results":
        """Gives each summary zeros, in as many limbs as its group has."""
        bounds = bounds_of(lengths_of(layout.group_bounds)[layout.batch.groups])
        return cls(np.zeros(bounds[-1], np.uint64), bounds)

    def by_pair(self, layout: BitLayout) -> "_Results":
        """Parts each summary's limbs among its references."""
        groups, width = layout.batch.groups, layout.batch.width
        if width == 1:
            return self
        references = (groups[:, None] * width + np.arange(width)).ravel()
        offsets = (self.bounds[:-1] - layout.group_bounds[groups]).repeat(width)
        counts = layout.limb_counts[references]
        limbs = self.limbs.take(ranges(offsets + layout.first_limbs[references], counts))
        return _Results(limbs & layout.own_bits(references), bounds_of(counts))

    def ones(self) -> Ints:
        return sums(np.bitwise_count(self.limbs), self.bounds)


def count_lcs(batch: TokenBatch) -> Floats:
    """Counts ROUGE-L's hits: one longest common subsequence of the two whole texts."""
    layout = BitLayout.of(batch, by_sentence=False)
    if _is_too_wide(layout):
        return np.concatenate([count_lcs(batch.with_one_reference(turn)) for turn in range(batch.width)], axis=2)
    raises = _Results.for_summaries(layout)
    for lanes in _all_lanes(layout, batch.words.summaries.kept.text_bounds, np.arange(len(batch.groups)), raises):
        rows = layout.rows.take(lanes.limbs)
        level = rows.copy()
        for cells in _columns(layout, lanes):
            level[: len(cells)] = _advance(level, layout.masks.take(cells), rows, layout.longest_carry)
        raises.limbs[lanes.places] = rows ^ level
    return batch.counts(raises.by_pair(layout).ones(), batch.references.lengths, batch.summaries.lengths)


def count_union_lcs(batch: TokenBatch, sentences: TokenBatch) -> Floats:
    """Counts ROUGE-Lsum's hits: the reference tokens that are in a subsequence with any summary sentence."""
    layout = BitLayout.of(sentences, by_sentence=True)
    if _is_too_wide(layout):
        narrow = ([each.with_one_reference(turn) for each in (batch, sentences)] for turn in range(batch.width))
        return np.concatenate([count_union_lcs(*each) for each in narrow], axis=2)
    marks, summaries = _Results.for_summaries(layout), sentences.words.summaries
    for lanes in _all_lanes(layout, summaries.kept.sentence_bounds, summaries.whole.sentence_texts, marks):
        np.bitwise_or.at(marks.limbs, lanes.places, _trace_back(layout, lanes))
    marks = marks.by_pair(layout)
    hits = marks.ones() - _marks_over_budget(marks, layout, batch)
    return batch.counts(hits, sentences.references.lengths, batch.summaries.lengths)


def _is_too_wide(layout: BitLayout) -> bool:
    """Tells whether the references are so many and so long that they are better taken one at a time."""
    return layout.batch.width > 1 and layout.mask_starts[-1] > _LARGEST_MASKS


def _all_lanes(layout: BitLayout, bounds: Ints, summaries: Ints, results: _Results) -> Iterator[_Lanes]:
    """Makes lanes for these stretches of these summaries' kept tokens, a bounded number of cells at a time."""
    batch, lengths = layout.batch, lengths_of(bounds)
    # A stable sort of narrow integers is a radix sort. The limit on a text's length keeps them narrow.
    order = (-lengths).astype(np.int16).argsort(kind="stable")[: np.count_nonzero(lengths)]
    lengths, starts, summaries = lengths[order], bounds[order], summaries[order]
    groups = batch.groups[summaries]
    widths = lengths_of(layout.group_bounds)[groups]
    for slab in slabs(lengths * widths, _CELLS_AT_ONCE):
        first_limbs = layout.group_bounds[groups[slab]]
        limbs = ranges(first_limbs, widths[slab])
        places = limbs + (results.bounds[summaries[slab]] - first_limbs).repeat(widths[slab])
        ended = np.bincount(lengths[slab], widths[slab]).astype(int).cumsum()
        yield _Lanes(limbs, starts[slab].repeat(widths[slab]), places, (len(limbs) - ended[:-1]).tolist())


def _columns(layout: BitLayout, lanes: _Lanes) -> Iterator[Ints]:
    """Yields, for each column, the place in the masks where each running lane finds its matching rows."""
    offsets = layout.mask_offsets.take(layout.batch.words.summaries.kept.numbers)
    for column, running in enumerate(lanes.running):
        yield offsets[column:].take(lanes.starts[:running]) + lanes.limbs[:running]


def _advance(level: Bits, matches: Bits, rows: Bits, longest_carry: int) -> Bits:
    """Computes the next column. A bit of `level` is 1 where the LCS is no longer than in the row above."""
    level = level[: len(matches)]
    gains = level & matches
    advanced = add(level, gains, longest_carry)
    advanced |= level ^ gains
    advanced &= rows[: len(matches)]
    return advanced


def _trace_back(layout: BitLayout, lanes: _Lanes) -> Bits:
    """Marks, for each lane, the rows of the subsequence that the Perl picks.

    From the far corner it climbs each column to the first row that matches or that raised the LCS. It marks
    a match and moves on diagonally. With the bits mirrored, that climb is the ripple of a carry.
    """
    columns = list(_passable_rows(layout, lanes))
    last_rows = lowest_of_each_run(mirrored(layout.rows.take(lanes.limbs)))
    marks, climbed = np.zeros((2, len(lanes.limbs)), np.uint64)
    for cells, passable in reversed(columns):
        running = slice(-len(cells), None)
        passing = mirrored(passable)
        passing |= climbed[running]
        rippled = add(passing, last_rows[running], layout.longest_carry)
        reached = rippled ^ passing
        marked = layout.mirrored_masks.take(cells)[::-1] & rippled
        marked &= reached
        marks[running] |= marked
        np.bitwise_or(reached & passing, marked, out=climbed[running])
    return mirrored(marks)


def _passable_rows(layout: BitLayout, lanes: _Lanes) -> Iterator[tuple[Ints, Bits]]:
    """Yields each column's places in the masks, and the rows at which the climb does not stop.

    A dropped token's column repeats the one before it, but has no match. There only a raise stops the climb.
    """
    summaries = layout.batch.words.summaries
    is_followed = summaries.is_followed(summaries.whole.sentence_bounds, at_bounds=True)
    can_stop = (-is_followed.astype(np.int64)).view(np.uint64)
    level = rows = layout.rows.take(lanes.limbs)
    for column, cells in enumerate(_columns(layout, lanes)):
        matches = layout.masks.take(cells)
        level = _advance(level, matches, rows, layout.longest_carry)
        matches &= can_stop[column:].take(lanes.starts[: len(cells)])
        yield cells, level & ~matches


def _marks_over_budget(marks: _Results, layout: BitLayout, batch: TokenBatch) -> Floats:
    """Counts each pair's marks that are not hits, since the summary has their word fewer times."""
    sentences, tally = layout.batch, layout.batch.word_tally
    budgets = tally.in_summary if sentences is batch else budgets_under_byte_limit(batch, sentences)
    turns, entries = _places_of(tally.in_references > budgets)
    summaries = tally.summaries.take(entries)
    pairs, references = summaries * batch.width + turns, batch.groups.take(summaries) * batch.width + turns
    sizes = layout.limb_counts.take(references)
    in_marks = ranges(marks.bounds.take(pairs), sizes)
    mask_starts = layout.mask_offsets.take(tally.items.take(entries)) + layout.first_limbs.take(references)
    of_word = marks.limbs.take(in_marks) & layout.masks.take(ranges(mask_starts, sizes))
    spent = np.bincount(owners(sizes), np.bitwise_count(of_word), len(sizes))
    allowed = budgets.take(entries) if budgets.ndim == 1 else budgets[turns, entries]
    return np.bincount(pairs, np.maximum(spent - allowed, 0), len(batch.groups) * batch.width).astype(float)


def _places_of(flags: Flags) -> tuple[Ints, Ints]:
    """Does what `flags.nonzero()` does, which is several times slower in two dimensions than in one."""
    places = flags.ravel().nonzero()[0]
    rows = places // max(flags.shape[1], 1)
    return rows, places - rows * flags.shape[1]
