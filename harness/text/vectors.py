"""Texts as rows of a sparse matrix."""

from collections.abc import Hashable, Iterator, Sequence
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array

from tacbench.numeric import Floats

Matrix = csr_array
Term = TypeVar("Term", bound=Hashable)

_CELLS_AT_ONCE = 4_000_000


def count_matrix(texts: Sequence[Sequence[Term]]) -> tuple[Matrix, list[Term]]:
    """Counts (texts, terms), and the terms in order of first use."""
    column: dict[Term, int] = {}
    columns = [column.setdefault(term, len(column)) for text in texts for term in text]
    row_starts = np.cumsum([0, *map(len, texts)])
    counts = csr_array((np.ones(len(columns)), columns, row_starts), shape=(len(texts), len(column)))
    counts.sum_duplicates()
    return counts, list(column)


def inverse_frequency(counts: Matrix) -> Floats:
    """Smoothed IDF (terms,) over the rows, which stays above 0 for a term that every row has."""
    rows, terms = counts.shape
    return np.asarray(np.log((1 + rows) / (0.5 + np.bincount(counts.indices, minlength=terms))))


def unit_rows(counts: Matrix, weights: Floats | float = 1.0) -> Matrix:
    """Rows times the terms' weights, scaled to length 1, so that a dot product is a cosine."""
    weighted = csr_array(counts * weights)
    lengths = np.sqrt(weighted.power(2).sum(axis=1))
    weighted.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(weighted.indptr))
    return weighted


def cosine_blocks(vectors: Matrix) -> Iterator[tuple[int, Matrix]]:
    """The cosines between unit rows, some rows at a time, to bound memory. Gives each block's first row too."""
    step = max(1, _CELLS_AT_ONCE // vectors.shape[0])
    return ((start, vectors[start : start + step] @ vectors.T) for start in range(0, vectors.shape[0], step))


def descending(scores: Floats) -> list[int]:
    """Indices, best first. Scores that differ only by rounding keep their order, on any machine."""
    return list(np.argsort(-scores.round(10), kind="stable").tolist())


def in_deviations(scores: Floats) -> Floats:
    """Scores scaled by their standard deviation, so that two kinds can be added."""
    return np.asarray(scores / (scores.std().round(12) or 1))
