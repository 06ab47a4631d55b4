"""How well each automatic metric agrees with each human rating.

At system level, runs' means are correlated. At summary level, the runs are correlated within each topic, and
those figures averaged. Intervals resample both runs and topics (Deutsch, Dror and Roth 2021).
"""

from collections.abc import Iterator
from itertools import product

import numpy as np
import pandas as pd

from tacbench.errors import InputError
from tacbench.numeric import Floats
from tacbench.results.frame import SYSTEM, is_automatic
from tacbench.statistics import ALPHA, TIE

COEFFICIENTS = ("pearson", "spearman", "kendall")
LEVELS = ("system", "summary")
COLUMNS = ["docset", "rating", "metric", "level", "coefficient", "correlation", "ci_low", "ci_high", "runs", "n"]

FEWEST_RUNS = 3
_RESAMPLES = 1000
_BLOCK_CELLS = 2_000_000


def correlate(scores: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Only systems count: the humans' far higher scores would flatter every metric."""
    systems = scores[scores["role"] == SYSTEM]
    rows = [(docset, *row) for docset, of_docset in systems.groupby("docset") for row in _rows(of_docset, seed)]
    if not rows:
        raise InputError(f"correlating needs {FEWEST_RUNS} runs that have both summaries and ratings")
    return pd.DataFrame(rows, columns=COLUMNS)


def _rows(scores: pd.DataFrame, seed: int) -> Iterator[tuple[object, ...]]:
    automatic = is_automatic(scores)
    tables = {name: rows.pivot(index="topic", columns="run", values="score") for name, rows in scores.groupby("metric")}
    for rating, metric in product(scores.loc[~automatic, "metric"].unique(), scores.loc[automatic, "metric"].unique()):
        shared = (tables[metric] + tables[rating]).dropna(how="all").dropna(axis=1, how="all")
        topics, runs = shared.shape
        if runs >= FEWEST_RUNS:
            x, y = (tables[name].reindex_like(shared).where(shared.notna()).to_numpy() for name in (metric, rating))
            for (level, coefficient), values in zip(product(LEVELS, COEFFICIENTS), _resampled(x, y, seed), strict=True):
                defined = values[1:][~np.isnan(values[1:])]
                low, high = np.quantile(defined, [ALPHA / 2, 1 - ALPHA / 2]) if len(defined) else (np.nan, np.nan)
                yield rating, metric, level, coefficient, values[0], low, high, runs, topics


def _resampled(x: Floats, y: Floats, seed: int) -> Floats:
    """From scores (topics, runs) to (levels x coefficients, 1 + resamples). The first column is the data itself."""
    random, is_present = np.random.default_rng(seed), ~np.isnan(x)
    topic_counts, run_counts = (
        np.vstack([np.ones(size), random.multinomial(size, np.full(size, 1 / size), _RESAMPLES)]) for size in x.shape
    )
    x, y, rated = np.nan_to_num(x), np.nan_to_num(y), topic_counts @ is_present
    means_x, means_y = (topic_counts @ values / np.maximum(rated, 1) for values in (x, y))
    by_system = np.concatenate(
        [
            correlations(means_x[part], means_y[part], (run_counts * (rated > 0))[part, :, None])
            for part in _blocks(rated)
        ],
        1,
    )
    totals, weights = np.zeros((2, len(COEFFICIENTS), 1 + _RESAMPLES))
    for part in _blocks(x, 1 + _RESAMPLES):
        by_topic = correlations(x[part], y[part], is_present[part, :, None] * run_counts.T)
        totals += (np.nan_to_num(by_topic) * topic_counts.T[part]).sum(axis=1)
        weights += (~np.isnan(by_topic) * topic_counts.T[part]).sum(axis=1)
    return np.vstack([by_system[..., 0], totals / np.where(weights > 0, weights, np.nan)])


def _blocks(values: Floats, samples: int = 1) -> Iterator[slice]:
    groups, runs = values.shape
    size = max(1, _BLOCK_CELLS // (runs * max(runs, samples)))
    return (slice(start, start + size) for start in range(0, groups, size))


def correlations(x: Floats, y: Floats, counts: Floats) -> Floats:
    """Pearson, Spearman and Kendall's tau-b (3, groups, samples); NaN where one side is constant.

    `x` and `y` are (groups, runs). `counts` is (groups, runs, samples): how often a sample has each run.
    """
    signs_x, signs_y = (np.sign((values[:, :, None] - values[:, None, :]).round(12)) for values in (x, y))

    def over_pairs(values: Floats) -> Floats:
        return np.asarray((counts * (values @ counts)).sum(axis=1))

    # A value's rank, less the mean rank, is half the sum of its signs against all the others.
    spearman = _pearson(signs_x @ counts, signs_y @ counts, counts)
    kendall = _normalised(over_pairs(signs_x * signs_y), over_pairs(signs_x**2), over_pairs(signs_y**2))
    return np.array([_pearson(x[..., None], y[..., None], counts), spearman, kendall])


def _pearson(x: Floats, y: Floats, counts: Floats) -> Floats:
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    x, y = (values - (shares * values).sum(axis=1, keepdims=True) for values in (x, y))
    return _normalised(*((shares * product).sum(axis=1) for product in (x * y, x * x, y * y)))


def _normalised(together: Floats, x_spread: Floats, y_spread: Floats) -> Floats:
    varies = (x_spread > TIE**2) & (y_spread > TIE**2)
    return np.asarray(together / np.sqrt(np.where(varies, x_spread * y_spread, np.nan)))
