"""The likeliest states of many documents at once."""

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import bounds_of, slabs

_CELLS_AT_ONCE = 4_000_000


def viterbi(emissions: Floats, lengths: Ints, transitions: Floats) -> tuple[Ints, Floats]:
    """Finds each sentence's likeliest state, and each document's log probability along that path.

    `emissions` is (sentences, states), for documents of these lengths, end to end. None is empty.
    """
    labels, scores, bounds = np.empty(len(emissions), int), np.empty(len(lengths)), bounds_of(lengths)
    for slab in slabs(np.full(len(lengths), transitions.size), _CELLS_AT_ONCE):
        rows = slice(bounds[slab.start], bounds[slab.stop])
        labels[rows], scores[slab] = _decode(emissions[rows], lengths[slab], transitions)
    return labels, scores


def _decode(emissions: Floats, lengths: Ints, transitions: Floats) -> tuple[Ints, Floats]:
    start, into, end = transitions[-1, :-1], transitions[:-1, :-1].T.copy(), transitions[:-1, -1]
    firsts, lasts = lengths.cumsum() - lengths, lengths.cumsum() - 1
    steps = [firsts[lengths > step] + step for step in range(1, lengths.max())]
    best = emissions.copy()
    best[firsts] += start
    for rows in steps:
        best[rows] += (best[rows - 1, None, :] + into).max(axis=2)
    labels = np.empty(len(emissions), int)
    labels[lasts] = (best[lasts] + end).argmax(axis=1)
    for rows in reversed(steps):
        labels[rows - 1] = (best[rows - 1] + into[labels[rows]]).argmax(axis=1)
    return labels, (best[lasts] + end).max(axis=1)
