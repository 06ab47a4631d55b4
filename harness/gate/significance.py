"""Many paired tests under one alpha.

Each test is a one-sided permutation test, and all flip the same summaries together (Westfall and Young's min-p
method). So tests that say the same thing, as ROUGE-1 and ROUGE-2 largely do, cost no more than one, and a test of a
fault that neither run has costs nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats
from tacbench.statistics import TIE, flipped_sums


class Test(NamedTuple):
    """`losses` has, for each of the summaries at `places`, how much worse it is now.

    A sum of losses up to `tolerated` is never a finding. A test's part of alpha goes by its `weight`.
    """

    places: Sequence[int]
    losses: Floats
    tolerated: float = 0.0
    weight: float = 1.0


class Outcome(NamedTuple):
    """`p_value` is the test's own, and `joint_p` the chance that noise gives any of the tests such a result."""

    p_value: float
    joint_p: float


def run_tests(tests: Sequence[Test]) -> list[Outcome]:
    moved = [np.abs(test.losses) > TIE for test in tests]
    own = [np.asarray(test.places, int)[each] for test, each in zip(tests, moved, strict=True)]
    places = np.unique(np.concatenate([np.empty(0, int), *own]))
    losses = np.zeros((len(places), len(tests)))
    for column, test in enumerate(tests):
        losses[np.searchsorted(places, own[column]), column] = test.losses[moved[column]]
    every_sum = flipped_sums(losses)
    observed, best = [], np.full(len(every_sum), np.inf)
    for test, sums in zip(tests, every_sum.T, strict=True):
        p_values = _tail_shares(sums, margin=1e-9 * np.abs(test.losses).sum())
        weighted = np.where(sums > test.tolerated + TIE, p_values / test.weight, np.inf)
        best = np.minimum(best, weighted)
        observed.append((float(p_values[0]), weighted[0]))
    return [Outcome(p_value, float(np.mean(best <= weighted))) for p_value, weighted in observed]


def _tail_shares(sums: Floats, margin: float) -> Floats:
    """Gives, for each sum, the share of them all that are as large. Ties count."""
    order = np.argsort(sums)
    shares = np.empty(len(sums))
    shares[order] = 1 - np.searchsorted(sums[order], sums[order] - margin) / len(sums)
    return shares
