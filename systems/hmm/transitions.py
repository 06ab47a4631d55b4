"""Transition probabilities, by the three equations of the HITS paper."""

from typing import Literal

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import owners

Equation = Literal[2, 3, 4]


def log_transitions(labels: Ints, lengths: Ints, states: int, equation: Equation, delta: float) -> Floats:
    """Estimates log p(next state | state) from labelled documents of these lengths.

    The matrix is (states + 1, states + 1). Its last row is the start, and its last column the end.
    """
    size, ends = states + 1, lengths.cumsum()
    before, after = np.insert(labels, ends - lengths, states), np.insert(labels, ends, states)
    known = (before >= 0) & (after >= 0)
    documents, before, steps = owners(lengths + 1)[known], before[known], (before * size + after)[known]

    def documents_with(events: Ints, kinds: int) -> Ints:
        return np.bincount(np.unique(documents * kinds + events) % kinds, minlength=kinds)

    if equation == 4:  # occurrences of the step, over occurrences of the state
        counts = np.bincount(steps, minlength=size * size).reshape(size, size)
    else:
        counts = documents_with(steps, size * size).reshape(size, size)
    # Equation 2 divides by the documents that have the state, so its rows can sum to more than 1.
    totals = documents_with(before, size) if equation == 2 else counts.sum(axis=1)
    return np.asarray(np.log((counts + delta) / (totals[:, None] + delta * size)))
