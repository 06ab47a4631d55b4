"""Many paired tests under one alpha.

Each test is a one-sided permutation test, and all flip the same summaries together (Westfall and Young's min-p
method). So tests that say the same thing, as ROUGE-1 and ROUGE-2 largely do, cost no more than one, and a test of a
fault that neither run has costs nothing.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Floats
from tacbench.statistics import SEED, TIE

_MOST_PATTERNS, _FEWEST_PATTERNS = 8192, 2048
_CELLS = 4_000_000  # of the matrix of flips, where that allows the fewest patterns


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
    moved = [np.asarray(test.places, int)[np.abs(test.losses) > TIE] for test in tests]
    places = np.unique(np.concatenate([np.empty(0, int), *moved]))
    flips = _flips(len(places))
    observed, best = [], np.full(flips.shape[1], np.inf)
    for test, own in zip(tests, moved, strict=True):
        losses = test.losses[np.abs(test.losses) > TIE]
        sums = losses.sum() - 2 * _flipped_sums(losses, flips, np.searchsorted(places, own))
        p_values = _tail_shares(sums, margin=1e-9 * np.abs(losses).sum())
        weighted = np.where(sums > test.tolerated + TIE, p_values / test.weight, np.inf)
        best = np.minimum(best, weighted)
        observed.append((float(p_values[0]), weighted[0]))
    return [Outcome(p_value, float(np.mean(best <= weighted))) for p_value, weighted in observed]


def _flips(count: int) -> NDArray[np.bool_]:
    """(summaries, patterns): whose old and new change places. The first pattern is what was seen."""
    if count < _MOST_PATTERNS.bit_length():
        return np.asarray((np.arange(2**count) >> np.arange(count)[:, None]) & 1, bool)
    patterns = int(np.clip(_CELLS // count, _FEWEST_PATTERNS, _MOST_PATTERNS))
    flips = np.random.default_rng(SEED).integers(2, size=(count, patterns), dtype=bool)
    flips[:, 0] = False
    return flips


def _flipped_sums(losses: Floats, flips: NDArray[np.bool_], rows: NDArray[np.intp]) -> Floats:
    """For each pattern, the sum of the losses that it flips. Blocks of rows bound the memory."""
    sums, block = np.zeros(flips.shape[1]), _CELLS // flips.shape[1]
    for start in range(0, len(rows), block):
        sums += losses[start : start + block] @ flips[rows[start : start + block]]
    return sums


def _tail_shares(sums: Floats, margin: float) -> Floats:
    """For each sum, the share of them all that are as large. Ties count."""
    order = np.argsort(sums)
    shares = np.empty(len(sums))
    shares[order] = 1 - np.searchsorted(sums[order], sums[order] - margin) / len(sums)
    return shares
