"""GRASSHOPPER (Zhu et al. 2007): ranking by a random walk in which each ranked sentence absorbs the walker."""

from collections.abc import Iterator

import numpy as np

from tacbench.numeric import Floats
from tacbench.text.vectors import descending

EDGE_THRESHOLD = 0.01


def transition_matrix(cosines: Floats, prior: Floats, damping: float) -> Floats:
    """Builds the walk, which follows an edge with probability `damping`, and else jumps by the prior (steps 1 to 4)."""
    edges = np.where(cosines > EDGE_THRESHOLD, cosines, 0)
    np.fill_diagonal(edges, 1)
    return np.asarray(damping * edges / edges.sum(axis=1, keepdims=True) + (1 - damping) * prior / prior.sum())


def rank(transitions: Floats) -> Iterator[int]:
    """Ranks the most visited sentence first, and then the most visited before the walk is absorbed (steps 5 and 6)."""
    unranked = list(range(len(transitions)))
    yield unranked.pop(descending(stationary_distribution(transitions))[0])
    visits = expected_visits(transitions[np.ix_(unranked, unranked)])
    while unranked:
        best = descending(visits.sum(axis=0))[0]
        yield unranked.pop(best)
        visits = absorb(visits, best)


def stationary_distribution(transitions: Floats) -> Floats:
    size = len(transitions)
    return np.asarray(np.linalg.solve(np.eye(size) - transitions.T + 1, np.ones(size)))


def expected_visits(among_unranked: Floats) -> Floats:
    """Computes N = (I - Q)^-1, the visits to each sentence (column) from each start (row)."""
    return np.asarray(np.linalg.inv(np.eye(len(among_unranked)) - among_unranked))


def absorb(visits: Floats, item: int) -> Floats:
    """Updates N for one more absorbing item, by a rank-one update in place of another inversion."""
    updated = visits - np.outer(visits[:, item], visits[item]) / visits[item, item]
    return np.asarray(np.delete(np.delete(updated, item, axis=0), item, axis=1))
