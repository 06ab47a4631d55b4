"""From counts to scores. Counts are (3, summaries, references): hits, reference totals, summary totals."""

from functools import reduce

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.metrics import Metric, NGrams, SkipBigrams, WeightedSubsequence
from tacbench.rouge.settings import Settings
from tacbench.rouge.weighted_lcs import weigh


def scores_from(counts: Floats, metric: Metric, settings: Settings) -> Floats:
    """Computes recall, precision and F1 (3, summaries). A jackknifed score is the mean over leaving out a reference."""
    width = counts.shape[2]
    folds = [np.delete(counts, out, 2) for out in range(width)] if settings.jackknife and width > 1 else [counts]
    rounded = settings.profile == "nist"
    scores = [measures(combine(fold, metric, settings), metric, rounded) for fold in folds]
    return reduce(np.add, scores) / len(scores)


def combine(counts: Floats, metric: Metric, settings: Settings) -> Floats:
    """Reduces counts to (3, summaries): the best reference's, or the sum over all, from left to right."""
    if settings.combine == "best":
        best = _best_references(counts, metric, settings.profile)
        counts = np.take_along_axis(counts, best[None, :, None], axis=2)
    if isinstance(metric, WeightedSubsequence):
        counts = np.stack([counts[0], weigh(counts[1], metric.weight), counts[2]])
    return counts.cumsum(axis=2)[:, :, -1]


def _best_references(counts: Floats, metric: Metric, profile: str) -> Ints:
    """Picks each summary's best reference. The oracles give a tie to the first, and `default` to more hits."""
    merit = _merit(counts, metric, profile)
    if profile == "default":
        is_tied = merit == merit.max(axis=1, keepdims=True)
        merit = np.where(is_tied, counts[0], -1)
    return np.asarray(merit.argmax(axis=1))


def _merit(counts: Floats, metric: Metric, profile: str) -> Floats:
    """Rates each reference as the profile does: the Perl by recall, and rouge-score by F1."""
    recall, precision = ratio(counts[0], counts[1:])
    if profile == "rouge-score":
        return f_measure(recall, precision)
    if isinstance(metric, WeightedSubsequence):
        return weigh(recall, 1 / metric.weight)
    return round5(recall) if profile == "nist" and isinstance(metric, NGrams | SkipBigrams) else recall


def measures(counts: Floats, metric: Metric, rounded: bool, alpha: float = 0.5) -> Floats:
    """Computes recall, precision and F (3, summaries). The Perl takes F from the other two as it rounded them."""
    ratios = ratio(counts[0], counts[1:])
    if isinstance(metric, WeightedSubsequence):
        ratios = weigh(ratios, 1 / metric.weight)
    recall, precision = round5(ratios) if rounded else ratios
    f = f_measure(recall, precision, alpha)
    return np.array([recall, precision, round5(f) if rounded else f])


def f_measure(recall: Floats, precision: Floats, alpha: float = 0.5) -> Floats:
    return ratio(precision * recall, (1 - alpha) * precision + alpha * recall)


def ratio(part: Floats, whole: Floats) -> Floats:
    """Divides the part by the whole, and gives 0 where the whole is 0."""
    return np.asarray(np.divide(part, whole, out=np.zeros(whole.shape), where=whole != 0))


def round5(values: Floats) -> Floats:
    """Rounds as C's %.5f does. Scaling first can tip a near tie, so those few are rounded one by one."""
    scaled = values * 1e5
    rounded = np.rint(scaled)
    near_tie = np.abs(scaled - rounded) > 0.499999
    rounded /= 1e5
    rounded[near_tie] = [round(value, 5) for value in values[near_tie].tolist()]
    return np.asarray(rounded)
