"""How well each metric agrees with each rating, and whether one agrees better than another."""

import math
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from itertools import combinations, product

import numpy as np

from tacbench.errors import InputError, require_run
from tacbench.model import OVERALL
from tacbench.numeric import Flags, Floats
from tacbench.results.coefficients import COEFFICIENTS, at_summary_level, at_system_level, pooled
from tacbench.results.comparison import verdict_on
from tacbench.results.evaluation import SYSTEM, Evaluation, Row
from tacbench.results.groups import groups_of
from tacbench.statistics import ALPHA, TIE, holm

FEWEST_RUNS = 3
POOLED = "pooled"

_Level = Callable[[Floats, Floats, int], Floats]
_LEVELS: Mapping[str, _Level] = {"system": at_system_level, "summary": at_summary_level}
_LEVELS_OF_FEW_RUNS: Mapping[str, _Level] = {POOLED: pooled}
_UNRIVALLED = {"rival": None, "difference": math.nan, "p_value": math.nan, "p_adjusted": math.nan, "verdict": None}


def correlate(evaluation: Evaluation, exclude: Collection[str] = ()) -> list[Row]:
    """A row for each docset, rating, metric, level and coefficient. Above 0 is agreement, whatever the directions.

    Only systems count: the humans' far higher scores would flatter every metric.
    """
    for name in exclude:
        require_run(name, evaluation.run_names)
    counted = [role == SYSTEM and run not in exclude for run, role in evaluation.roles.items()]
    ratings = [name for name, metric in evaluation.metrics.items() if metric.is_rating]
    rows = []
    for group in groups_of(evaluation.corpus):
        if group.category == OVERALL:
            tables = {
                name: evaluation.headline_scores(name)[group.members][:, counted] * evaluation.direction(name)
                for name in evaluation.metrics
            }
            computed = {name: table for name, table in tables.items() if name not in ratings}
            for rating in ratings:
                labels = {"docset": group.docset, "rating": rating}
                rows += [labels | row for row in _agreement(computed, tables[rating], evaluation.seed)]
    if not rows:
        raise InputError(f"correlating needs {FEWEST_RUNS} summaries that have both a metric's score and a rating")
    return rows


def _agreement(tables: Mapping[str, Floats], rating: Floats, seed: int) -> Iterator[Row]:
    """Each metric against one rating, and against its rival: the other metric that agrees best."""

    def shared(*metrics: str) -> Flags:
        return np.asarray(~np.isnan(rating + sum(tables[metric] for metric in metrics)))

    @cache
    def resampled(metric: str, present: bytes) -> dict[tuple[str, str], Floats]:
        return _resampled(tables[metric], rating, np.frombuffer(present, bool).reshape(rating.shape), seed)

    found = {metric: resampled(metric, shared(metric).tobytes()) for metric in tables}
    # Two metrics are compared on the summaries that both cover, and on the same resamples.
    gaps: dict[tuple[str, str], dict[tuple[str, str], Floats]] = {}
    for pair in combinations(tables, 2):
        first, second = (resampled(metric, shared(*pair).tobytes()) for metric in pair)
        for column in first:
            gaps.setdefault(column, {})[pair] = first[column] - second[column]
    for metric, columns in found.items():
        topics, runs = (int(shared(metric).any(axis=axis).sum()) for axis in (1, 0))
        for column, values in columns.items():
            low, high = _interval(values[1:])
            others = {other: found[other][column][0] for other in tables if other != metric and column in found[other]}
            yield {
                "metric": metric,
                "level": column[0],
                "coefficient": column[1],
                "correlation": float(values[0]),
                "ci_low": low,
                "ci_high": high,
                "runs": runs,
                "n": topics,
                **_against_rival(metric, others, gaps.get(column, {}), topics),
            }


def _resampled(scores: Floats, rating: Floats, present: Flags, seed: int) -> dict[tuple[str, str], Floats]:
    """For each level and coefficient, its value on the data and then on each resample."""
    if present.sum() < FEWEST_RUNS:
        return {}
    kept = np.ix_(present.any(axis=1), present.any(axis=0))
    x, y = (np.where(present, table, np.nan)[kept] for table in (scores, rating))
    levels = _LEVELS if x.shape[1] >= FEWEST_RUNS else _LEVELS_OF_FEW_RUNS
    values = np.vstack([measure(x, y, seed) for measure in levels.values()])
    return dict(zip(product(levels, COEFFICIENTS), values, strict=True))


def _interval(resamples: Floats) -> list[float]:
    defined = resamples[~np.isnan(resamples)]
    return list(np.quantile(defined, [ALPHA / 2, 1 - ALPHA / 2]).tolist()) if len(defined) else [math.nan] * 2


def _against_rival(
    metric: str, others: Mapping[str, float], gaps: Mapping[tuple[str, str], Floats], topics: int
) -> Row:
    """The rival is chosen by the data, so p is corrected for every pair of metrics."""
    p_values = {pair: _p_value(gap) for pair, gap in gaps.items() if not np.isnan(gap[0])}
    pairs = {other: pair for pair in p_values for other in pair if metric in pair and other in others}
    if not pairs:
        return _UNRIVALLED
    rival = max(pairs, key=others.__getitem__)
    pair = pairs[rival]
    adjusted = dict(zip(p_values, holm(np.array(list(p_values.values()))).tolist(), strict=True))[pair]
    difference = float(gaps[pair][0]) * (1 if pair[0] == metric else -1)
    verdict = verdict_on(difference, adjusted, topics)
    return dict(zip(_UNRIVALLED, [rival, difference, p_values[pair], adjusted, verdict], strict=True))


def _p_value(gaps: Floats) -> float:
    """Two-sided: twice the share of resamples in which the gap vanishes or turns round."""
    defined = gaps[1:][~np.isnan(gaps[1:])]
    against = min((defined <= TIE).sum(), (defined >= -TIE).sum())
    return min(1.0, 2 * (int(against) + 1) / (len(defined) + 1))
