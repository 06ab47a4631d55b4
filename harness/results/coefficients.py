"""Agreement between two tables of scores (topics, runs), on the data and on resamples of it.

Each level gives (coefficients, 1 + resamples), with the data itself first. Resamples draw both runs and topics
(Deutsch, Dror and Roth 2021), and depend only on the seed and the shape, so two metrics' can be paired.
"""

from collections.abc import Iterator

import numpy as np

from tacbench.numeric import Floats
from tacbench.statistics import FEWEST_TOPICS, TIE

COEFFICIENTS = ("pearson", "spearman", "kendall")
AUC = "auc"
RESAMPLES = 1000
FEWEST_DRAWN_RUNS = FEWEST_TOPICS

_BLOCK_CELLS = 2_000_000


def at_system_level(x: Floats, y: Floats, seed: int, resamples: int = RESAMPLES) -> Floats:
    """Between the runs' means."""
    topic_counts, run_counts = _draws(x, seed, resamples)
    rated = topic_counts @ ~np.isnan(x)
    means_x, means_y = (topic_counts @ np.nan_to_num(values) / np.maximum(rated, 1) for values in (x, y))
    counts = (run_counts * (rated > 0))[..., None]
    parts = [correlations(means_x[part], means_y[part], counts[part]) for part in _blocks(rated)]
    return np.concatenate(parts, axis=1)[..., 0]


def at_summary_level(x: Floats, y: Floats, seed: int, resamples: int = RESAMPLES) -> Floats:
    """Between the runs on each topic, averaged over the topics on which both sides vary."""
    topic_counts, run_counts = _draws(x, seed, resamples)
    totals, weights = np.zeros((2, len(COEFFICIENTS), 1 + resamples))
    for part in _blocks(x, 1 + resamples):
        counts = ~np.isnan(x[part, :, None]) * run_counts.T
        by_topic = correlations(np.nan_to_num(x[part]), np.nan_to_num(y[part]), counts)
        totals += (np.nan_to_num(by_topic) * topic_counts.T[part]).sum(axis=1)
        weights += (~np.isnan(by_topic) * topic_counts.T[part]).sum(axis=1)
    return np.asarray(totals / np.where(weights > 0, weights, np.nan))


def pooled(x: Floats, y: Floats, seed: int, resamples: int = RESAMPLES) -> Floats:
    """Between all the summaries at once. Only topics are drawn, as there are too few runs."""
    from scipy.stats import kendalltau, rankdata

    found = np.full((len(COEFFICIENTS), 1 + resamples), np.nan)
    for sample, counts in enumerate(_draws(x, seed, resamples)[0].astype(int)):
        drawn = np.stack([x, y]).repeat(counts, axis=1).reshape(2, -1)
        pairs = drawn[:, ~np.isnan(drawn[0])].round(12)
        if np.ptp(pairs, axis=1).all():
            pearson, spearman = (np.corrcoef(*each).flat[1] for each in (pairs, rankdata(pairs, axis=1)))
            found[:, sample] = pearson, spearman, kendalltau(*pairs).statistic
    return found


def pooled_auc(x: Floats, y: Floats, seed: int, resamples: int = RESAMPLES) -> Floats:
    """The chance that a summary with the higher of two ratings outscores one with the lower. A tie counts half.

    A summary whose annotators disagree counts on each side, by its share of their votes.
    """
    topics, runs = np.nonzero(~np.isnan(x))
    scores = x[topics, runs].round(12)
    order = np.argsort(scores)
    votes = y[topics, runs][order]
    share = (votes - votes.min()) / (np.ptp(votes) or 1)
    _, starts = np.unique(scores[order], return_index=True)
    topic_counts, found = _draws(x, seed, resamples)[0], []
    for counts in np.array_split(topic_counts, 1 + len(topic_counts) * len(scores) // _BLOCK_CELLS):
        yes, no = (np.add.reduceat(counts[:, topics[order]] * side, starts, axis=1) for side in (share, 1 - share))
        pairs = yes.sum(axis=1) * no.sum(axis=1)
        found.append((yes * (no.cumsum(axis=1) - no / 2)).sum(axis=1) / np.where(pairs > 0, pairs, np.nan))
    return np.concatenate(found)[None]


def _draws(table: Floats, seed: int, resamples: int) -> tuple[Floats, Floats]:
    """How often each topic, and each run, is drawn: (1 + resamples, topics) and (1 + resamples, runs).

    A few runs are no sample of anything, so each is always drawn once.
    """
    random = np.random.default_rng(seed)
    topics, runs = (
        np.vstack([np.ones(size), random.multinomial(size, np.full(size, 1 / size), resamples)]) for size in table.shape
    )
    return topics, runs if table.shape[1] >= FEWEST_DRAWN_RUNS else np.ones_like(runs)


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
