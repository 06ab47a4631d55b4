"""ROUGE-W: subsequences in which a run of k tokens is worth f(k) = k ** weight.

It has no bit-parallel form. Tables of like size are filled together, one anti-diagonal at a time.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Flags, Floats, Ints
from tacbench.rouge.arrays import bounds_of, ranges, runs, slabs
from tacbench.rouge.batch import TokenBatch
from tacbench.rouge.budgets import Marks, is_within_budget
from tacbench.rouge.metrics import WeightedSubsequence
from tacbench.rouge.tokens import Tokens

Padded = NDArray[np.int32]

_LANES_AT_ONCE = 1_000_000
_CELLS_AT_ONCE = 16_000_000
_SIZE_CLASSES = np.unique(np.geomspace(8, 8 << 20, 41).astype(int))


def weigh(values: Ints | Floats, weight: float) -> Floats:
    # NumPy's own power can differ from the C library's, which the Perl uses, in the last bit.
    return np.array([value**weight for value in values.ravel().tolist()], float).reshape(values.shape)


def count_weighted_lcs(batch: TokenBatch, sentences: TokenBatch, metric: WeightedSubsequence) -> Floats:
    """Counts ROUGE-W's hits. A reference's total is the sum of f(sentence length), which scoring weighs again."""
    references = sentences.references
    f = weigh(np.arange(references.sentence_lengths.max(initial=0) + 2), metric.weight)
    found = [np.empty(0, int), *_marks(sentences, f)]
    keys, _ = runs(np.sort(np.concatenate(found)))
    marks = Marks(keys >> 32, keys & 0xFFFFFFFF)
    pairs, lengths = _runs_of_hits(marks, is_within_budget(marks, batch, sentences), references)
    return batch.counts(
        np.bincount(pairs, f[lengths], len(batch.groups) * batch.width),
        np.bincount(references.sentence_texts, f[references.sentence_lengths], len(references.lengths)),
        weigh(batch.summaries.lengths, metric.weight),
    )


def _runs_of_hits(marks: Marks, is_hit: Flags, references: Tokens) -> tuple[Ints, Ints]:
    """Finds the pair and length of each run. Runs are consecutive in the reference alone.

    Only a hit ends a run. If the last mark is over budget, its run joins the sentence's next or is lost.
    """
    sentences = marks.pairs << 32 | references.sentence_bounds.searchsorted(marks.tokens, "right")
    goes_on = np.zeros(len(is_hit), bool)
    goes_on[:-1] = (sentences[1:] == sentences[:-1]) & (marks.tokens[1:] == marks.tokens[:-1] + 1)
    ends = np.flatnonzero(is_hit & ~goes_on)
    starts = np.maximum(np.append(0, ends[:-1] + 1), sentences.searchsorted(sentences[ends]))
    hits_before = bounds_of(is_hit.astype(int))
    return marks.pairs[ends], hits_before[ends + 1] - hits_before[starts]


def _marks(batch: TokenBatch, f: Floats) -> Iterator[Ints]:
    """Finds the marked tokens, each packed with its pair into one integer."""
    references, summaries = batch.references, batch.summaries
    for rows, columns in _sentence_pairs(batch):
        heights, widths = references.sentence_lengths[rows], summaries.sentence_lengths[columns]
        down, across = _padded(references, rows), _padded(summaries, columns)
        lanes, places = _trace_back(down, across, _steps_up(down, across, f), heights, widths)
        pairs = summaries.sentence_texts[columns] * batch.width + references.sentence_texts[rows] % batch.width
        yield pairs[lanes] << 32 | references.sentence_bounds[rows][lanes] + places


def _sentence_pairs(batch: TokenBatch) -> Iterator[tuple[Ints, Ints]]:
    """Pairs every reference sentence with every sentence of its summaries, in lots of like size."""
    references, summaries = batch.references, batch.summaries
    groups = batch.groups[summaries.sentence_texts]
    firsts, ends = (references.sentence_texts.searchsorted(each * batch.width) for each in (groups, groups + 1))
    for slab in slabs(ends - firsts, _LANES_AT_ONCE):
        partners = ends[slab] - firsts[slab]
        rows, columns = ranges(firsts[slab], partners), np.arange(slab.start, slab.stop).repeat(partners)
        heights = _SIZE_CLASSES[_SIZE_CLASSES.searchsorted(references.sentence_lengths)][rows]
        widths = _SIZE_CLASSES[_SIZE_CLASSES.searchsorted(summaries.sentence_lengths)][columns]
        sizes = heights << 32 | widths
        for size in runs(np.sort(sizes))[0]:
            alike = np.flatnonzero(sizes == size)
            for lot in slabs(heights[alike] * widths[alike], _CELLS_AT_ONCE):
                yield rows[alike[lot]], columns[alike[lot]]


def _padded(tokens: Tokens, sentences: Ints) -> Padded:
    """Lays sentences out as (longest, lanes). What lies past one's end fills cells that the trace never visits."""
    places = np.arange(tokens.sentence_lengths[sentences].max())[:, None] + tokens.sentence_bounds[sentences]
    return tokens.numbers.take(places, mode="clip").astype(np.int32)


def _steps_up(down: Padded, across: Padded, f: Floats) -> Flags:
    """Tells for each cell (rows, columns, lanes) whether the cell above is at least the one to its left."""
    (height, lanes), width = down.shape, len(across)
    steps_up = np.empty((height * width, lanes), bool)
    # The last three diagonals, by row from 1. Row 0 and the rows not yet reached hold the table's border.
    older, last, scores = np.zeros((3, height + 1, lanes))
    older_runs, last_runs, run_lengths = np.zeros((3, height + 1, lanes), np.int16)
    for diagonal in range(height + width - 1):
        top, end = max(0, diagonal - width + 1), min(height, diagonal + 1)
        above, left = last[top:end], last[top + 1 : end + 1]
        cells = steps_up[diagonal + top * (width - 1) :: max(width - 1, 1)][: end - top]
        np.greater_equal(above, left, out=cells)
        np.maximum(above, left, out=scores[top + 1 : end + 1])
        run_lengths[top + 1 : end + 1] = 0
        # A match always extends the diagonal, even if a neighbour is higher.
        corners = top * lanes + np.flatnonzero(down[top:end] == across[diagonal - end + 1 :][: end - top][::-1])
        k = older_runs.take(corners)
        scores.put(corners + lanes, older.take(corners) + f[k + 1] - f[k])
        run_lengths.put(corners + lanes, k + 1)
        older, last, scores = last, scores, older
        older_runs, last_runs, run_lengths = last_runs, run_lengths, older_runs
    return steps_up.reshape(height, width, lanes)


def _trace_back(down: Padded, across: Padded, steps_up: Flags, heights: Ints, widths: Ints) -> tuple[Ints, Ints]:
    """Finds the lane and row of each match on the way from the far corner."""
    lanes, rows, columns = np.arange(len(heights)), heights - 1, widths - 1
    marked = np.zeros(down.shape, bool)
    while len(lanes):
        matches, up = down[rows, lanes] == across[columns, lanes], steps_up[rows, columns, lanes]
        marked[rows, lanes] = matches
        rows, columns = rows - (matches | up), columns - (matches | ~up)
        inside = np.flatnonzero((rows | columns) >= 0)
        lanes, rows, columns = lanes[inside], rows[inside], columns[inside]
    marked_rows, marked_lanes = marked.nonzero()
    return marked_lanes, marked_rows
