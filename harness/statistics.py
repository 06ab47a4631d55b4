"""Intervals and paired tests over topics.

Every function takes a matrix (topics, columns) and treats all columns in one product. The random draws
depend only on the seed and the number of topics, so a run's figures do not change with its company.
"""

from collections.abc import Iterator

import numpy as np

from tacbench.numeric import Floats

ALPHA = 0.05
POWER = 0.8
SEED = 0
FEWEST_TOPICS = 6  # with five, even a clean sweep has a two-sided p of 1/16
TIE = 1e-12  # differences below this are rounding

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
    random = np.random.default_rng(seed)
    for size in _block_sizes(topics):
        draws = random.integers(topics, size=(size, topics)) + topics * np.arange(size)[:, None]
        yield np.bincount(draws.ravel(), minlength=size * topics).reshape(size, topics).astype(float)


def permutation_p(differences: Floats, seed: int = SEED) -> Floats:
    """For each column, how often flipping signs at random gives a mean as extreme. Ties count.

    Exact when every pattern of signs can be tried.
    """
    topics = len(differences)
    exact = topics < _resamples(topics).bit_length()
    observed = differences.sum(axis=0)
    # A sampled test counts the observed pattern too, which keeps it valid.
    extreme = np.full(len(observed), 0 if exact else 1)
    patterns = 0 if exact else 1
    for flips in [_every_flip(topics)] if exact else _random_flips(topics, seed):
        sums = observed - 2 * (flips @ differences)
        margin = np.abs(sums) - np.abs(observed)
        extreme += (margin >= -TIE * topics).sum(axis=0)
        patterns += len(flips)
    return np.asarray(extreme / patterns)


def holm(p_values: Floats) -> Floats:
    """P-values adjusted so that the chance of any false finding among them stays at the level."""
    order = np.argsort(p_values)
    adjusted = np.empty(len(order))
    adjusted[order] = np.maximum.accumulate(p_values[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)


def detectable_difference(differences: Floats) -> Floats:
    """The smallest true difference that one test on this many topics finds four times in five."""
    topics, columns = differences.shape
    if topics < FEWEST_TOPICS:
        return np.full(columns, np.nan)
    from scipy.special import stdtrit

    standard_error = differences.std(axis=0, ddof=1) / np.sqrt(topics)
    return np.asarray(standard_error * stdtrit(topics - 1, [1 - ALPHA / 2, POWER]).sum())


def _resamples(topics: int) -> int:
    return int(np.clip(20_000_000 // topics, 2_000, 10_000))


def _block_sizes(topics: int) -> Iterator[int]:
    total, size = _resamples(topics), max(1, _BLOCK_CELLS // topics)
    return (min(size, total - start) for start in range(0, total, size))


def _every_flip(topics: int) -> Floats:
    return ((np.arange(2**topics)[:, None] >> np.arange(topics)) & 1).astype(float)


def _random_flips(topics: int, seed: int) -> Iterator[Floats]:
    random = np.random.default_rng(seed)
    return (random.integers(2, size=(size, topics), dtype=bool).astype(float) for size in _block_sizes(topics))
