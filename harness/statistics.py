"""Intervals and paired tests over topics.

Scores come as a matrix (topics, columns), and all columns are treated in one product. The random draws
depend only on the seed and the number of topics, so a run's figures do not change with its company.
"""

import math
from collections.abc import Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Floats

ALPHA = 0.05
POWER = 0.8
SEED = 0
FEWEST_TOPICS = 6  # with five, even a clean sweep has a two-sided p of 1/16
TIE = 1e-12  # differences below this are rounding

_FEWEST_RESAMPLES, _MOST_RESAMPLES = 2_000, 10_000
_MOST_KEPT_CELLS = 20_000_000  # a byte each
_BLOCK_CELLS = 2_000_000  # bounds the memory of one block of resamples


def bootstrap_interval(values: Floats, seed: int = SEED) -> tuple[Floats, Floats]:
    """The 95% interval of each column's mean; NaN for too few topics.

    Plain percentiles cover too little on a category's 7 to 12 topics. These are widened to the level of
    Student's t (Hesterberg's expanded percentile interval).
    """
    topics, columns = values.shape
    if topics < FEWEST_TOPICS:
        return np.full(columns, np.nan), np.full(columns, np.nan)
    from scipy.special import ndtr, stdtrit

    means = np.vstack([counts @ values for counts in bootstrap_counts(topics, seed)]) / topics
    tail = ndtr(np.sqrt(topics / (topics - 1)) * stdtrit(topics - 1, ALPHA / 2))
    low, high = np.quantile(np.sort(means.T), [tail, 1 - tail], axis=1)
    return low, high


def bootstrap_counts(topics: int, seed: int = SEED) -> Iterator[Floats]:
    """Blocks (resamples, topics) of how often each topic is drawn."""
    is_small = topics * sum(_block_sizes(topics)) <= _MOST_KEPT_CELLS
    return (block.astype(float) for block in (_kept_draws if is_small else _draws)(topics, seed))


@lru_cache(maxsize=4)  # a page ranks and compares the same topics a dozen times
def _kept_draws(topics: int, seed: int) -> list[NDArray[np.uint8]]:
    return list(_draws(topics, seed))


def _draws(topics: int, seed: int) -> Iterator[NDArray[np.uint8]]:
    random = np.random.default_rng(seed)
    for size in _block_sizes(topics):
        draws = random.integers(topics, size=(size, topics)) + topics * np.arange(size)[:, None]
        yield np.bincount(draws.ravel(), minlength=size * topics).reshape(size, topics).astype(np.uint8)


def flipped_sums(differences: Floats, seed: int = SEED) -> Floats:
    """Each column's sum under patterns of signs, (patterns, columns). The first pattern flips nothing.

    They are all the patterns where there are few enough, and else a sample. All columns flip the same topics.
    """
    topics, observed = len(differences), differences.sum(axis=0)
    if _tries_every_pattern(topics):
        return np.asarray(observed - 2 * ((np.arange(2**topics)[:, None] >> np.arange(topics)) & 1) @ differences)
    random = np.random.default_rng(seed)
    blocks = (random.integers(2, size=(size, topics), dtype=bool) for size in _block_sizes(topics))
    return np.vstack([observed, *(observed - 2 * (flips.astype(float) @ differences) for flips in blocks)])


def permutation_p(differences: Floats, seed: int = SEED) -> Floats:
    """For each column, how often flipping signs at random gives a mean as extreme. Ties count."""
    sums = np.abs(flipped_sums(differences, seed))
    counted = (sums >= sums[0] - TIE * len(differences)).mean(axis=0)
    # A sample stops at one in its size, which a large family's correction would undo. Hoeffding's bound goes on.
    bound = 2 * np.exp(-(sums[0] ** 2) / np.maximum(2 * (differences**2).sum(axis=0), TIE))
    return np.asarray(np.minimum(counted, bound))


def fewest_topics(family: int = 1) -> int:
    """How many topics a run must win, with no loss, to pass as one of this many tests under Holm's correction."""
    return math.floor(math.log2(2 * family / ALPHA)) + 1


def holm(p_values: Floats) -> Floats:
    """P-values adjusted so that the chance of any false finding among them stays at the level."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


@cache
def detectable_effect(topics: int, family: int = 1) -> float:
    """The smallest true difference that one of a family of tests finds four times in five, in standard deviations.

    It is NaN where the test cannot pass.
    """
    if topics < fewest_topics(family):
        return math.nan
    from scipy.special import ndtri, stdtrit

    patterns = 2 ** min(topics, 64)
    passing = math.ceil(ALPHA / 2 / family * patterns) - 1
    by_t_test = stdtrit(topics - 1, [1 - passing / patterns, POWER]).sum() / math.sqrt(topics)
    by_sweep = ndtri(POWER ** (1 / topics))
    # Where one pattern of signs passes, only a clean sweep does. Where many pass, this is much like a t-test.
    # The rate at which one turns into the other was found by simulation.
    return float(by_t_test + (by_sweep - by_t_test) / passing**1.5)


def _tries_every_pattern(topics: int) -> bool:
    return topics < _MOST_RESAMPLES.bit_length()


def _resamples(topics: int) -> int:
    return int(np.clip(20_000_000 // topics, _FEWEST_RESAMPLES, _MOST_RESAMPLES))


def _block_sizes(topics: int) -> Iterator[int]:
    total, size = _resamples(topics), max(1, _BLOCK_CELLS // topics)
    return (min(size, total - start) for start in range(0, total, size))
