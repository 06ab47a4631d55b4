"""Ordering sentences by a content model.

Sentences of one state tie, so the single likeliest order is partly arbitrary. Each sentence goes instead to
its expected place, over all orders weighted by their probability.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from tacbench.rouge.arrays import Ints
from tacbench.text.vectors import Matrix, Vector, descending

BEAM = 252  # exact up to 10 sentences, which have at most this many subsets of one size


class _Step(NamedTuple):
    """The ways to place one more sentence: after which subset, which sentence, and which subset that makes."""

    parents: Ints
    added: Ints
    children: Matrix
    forward: Vector


def expected_places(log_emissions: Vector, log_transitions: Vector) -> Vector:
    """Forward-backward over which sentences are placed and the last one's state, on the likeliest subsets."""
    count = len(log_emissions)
    # With each sentence's best emission taken out, subsets of different sentences can be compared.
    emissions = np.exp(log_emissions - log_emissions.max(axis=1, keepdims=True))
    transitions = np.exp(log_transitions)
    placed, entering, steps = np.zeros((1, count), bool), transitions[-1:, :-1], []
    for _ in range(count):
        step, placed = _place_one_more(placed, entering, emissions)
        steps.append(step)
        entering = step.children @ step.forward @ transitions[:-1, :-1] / step.forward.sum()
    places, leaving = np.zeros(count), transitions[None, :-1, -1]
    for place, step in reversed(list(enumerate(steps))):
        backward = step.children.T @ leaving
        shares = np.bincount(step.added, (step.forward * backward).sum(axis=1), count)
        places += place * shares / shares.sum()
        leaving = _sums_by(step.parents) @ (emissions[step.added] * backward) @ transitions[:-1, :-1].T
        leaving /= leaving.max()
    return places


def _place_one_more(placed: NDArray[np.bool_], entering: Vector, emissions: Vector) -> tuple[_Step, NDArray[np.bool_]]:
    parents, added = (~placed).nonzero()
    forward = entering[parents] * emissions[added]
    grown = placed[parents] | np.eye(len(emissions), dtype=bool)[added]
    packed = np.packbits(grown, axis=1)
    _, examples, subsets = np.unique(packed.view(f"V{packed.shape[1]}").ravel(), True, True)
    kept = descending(np.log(np.bincount(subsets, forward.sum(axis=1)) + 1e-300))[:BEAM]
    return _Step(parents, added, _sums_by(subsets)[kept], forward), grown[examples[kept]]


def _sums_by(groups: Ints) -> Matrix:
    """The matrix that adds up rows by their group."""
    return csr_array((np.ones(len(groups)), (groups, np.arange(len(groups)))))
