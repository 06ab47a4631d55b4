"""The Perl's averages, which are means of bootstrap resamples, and its intervals."""

from functools import lru_cache

import numpy as np

from tacbench.numeric import Floats
from tacbench.rouge.measures import f_measure, ratio, round5
from tacbench.rouge155.flags import Flags


def bootstrap(rows: Floats, flags: Flags) -> Floats:
    """Averages rows (evaluations, metrics, 3), and returns the average and its two bounds as (metrics, 3, 3)."""
    sums = np.zeros((flags.resamples, *rows.shape[1:]))
    for drawn in _draws(len(rows), flags.resamples):
        sums += rows.take(drawn, axis=0)
    if flags.counting:
        recall, precision = ratio(sums[..., 2], sums[..., 0]), ratio(sums[..., 2], sums[..., 1])
        samples = np.stack([recall, precision, f_measure(recall, precision, flags.alpha)], axis=-1)
    else:
        samples = sums / len(rows)
    samples.sort(axis=0)
    average = samples.cumsum(axis=0)[-1] / flags.resamples
    return round5(np.stack([average, *_bounds(samples, float(flags.confidence))], axis=-1))


def _bounds(ordered: Floats, confidence: float) -> list[Floats]:
    """Finds an interval as the Perl does: the upper bound's fraction serves both, and a sample past the end is 0."""
    tail = len(ordered) * ((100 - confidence) / 2) / 100
    top = len(ordered) - tail - 1
    padded = np.concatenate([ordered, np.zeros_like(ordered[:1])])
    return [padded[i] + (padded[i + 1] - padded[i]) * (top - int(top)) for i in (int(tail), int(top))]


@lru_cache(maxsize=2)
def _draws(evaluations: int, resamples: int) -> np.typing.NDArray[np.int32]:
    """Draws (evaluations, resamples) from drand48, which the Perl seeds with the number of each resample."""
    draws = np.empty((evaluations, resamples), np.int32)
    state = np.arange(resamples) << 16 | 0x330E
    for drawn in draws:
        state = (state * 0x5DEECE66D + 11) & (1 << 48) - 1
        drawn[:] = evaluations * (state / 2**48)
    return draws
