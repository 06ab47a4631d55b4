"""How well each metric agrees with each rating, and whether one agrees better than another."""

import math
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from itertools import combinations

import numpy as np

from tacbench.errors import InputError, require_run
from tacbench.metrics.recorded import Rated
from tacbench.model import OVERALL
from tacbench.numeric import Flags, Floats
from tacbench.results.coefficients import (
    AUC,
    COEFFICIENTS,
    FEWEST_DRAWN_RUNS,
    RESAMPLES,
    at_summary_level,
    at_system_level,
    pooled,
    pooled_auc,
)
from tacbench.results.comparison import TOO_FEW, verdict_on
from tacbench.results.evaluation import SYSTEM, Evaluation, Row
from tacbench.results.groups import groups_of
from tacbench.statistics import ALPHA, FEWEST_TOPICS, TIE, holm

FEWEST_RUNS = 3
SYSTEM_LEVEL, SUMMARY_LEVEL, POOLED = "system", "summary", "pooled"
TOO_FEW_RUNS = "too few runs"

_Column = tuple[str, str]  # a level and a coefficient
_RESAMPLES_A_PAIR = 100  # keeps the smallest p, corrected for every pair of metrics, at 0.02
_UNRIVALLED = {"rival": None, "difference": math.nan, "p_value": math.nan, "p_adjusted": math.nan, "verdict": None}


def correlate(evaluation: Evaluation, exclude: Collection[str] = ()) -> list[Row]:
    """A row for each docset, rating, metric, level and coefficient. Above 0 is agreement, whatever the directions.

    Only systems count: the humans' far higher scores would flatter every metric.
    """
    for name in exclude:
        require_run(name, evaluation.run_names)
    counted = [role == SYSTEM and run not in exclude for run, role in evaluation.roles.items()]
    ratings = {name: metric for name, metric in evaluation.metrics.items() if metric.is_rating}
    rows = []
    for group in groups_of(evaluation.corpus):
        if group.category == OVERALL:
            tables = {
                name: evaluation.headline_scores(name)[group.members][:, counted] * evaluation.direction(name)
                for name, metric in evaluation.metrics.items()
                if metric.has_direction
            }
            computed = {name: table for name, table in tables.items() if name not in ratings}
            for name, rating in ratings.items():
                found = _agreement(
                    computed, tables[name], isinstance(rating, Rated) and rating.is_yes_or_no, evaluation.seed
                )
                rows += [{"docset": group.docset, "rating": name} | row for row in found]
    if not rows:
        raise InputError(f"correlating needs {FEWEST_RUNS} summaries that have both a metric's score and a rating")
    return rows


def shortage(level: str, topics: int, runs: int) -> str | None:
    """The verdict where there are too few topics or runs for an interval or a test."""
    if topics < FEWEST_TOPICS:
        return TOO_FEW
    return TOO_FEW_RUNS if level == SYSTEM_LEVEL and runs < FEWEST_DRAWN_RUNS else None


def _agreement(tables: Mapping[str, Floats], rating: Floats, is_yes_or_no: bool, seed: int) -> Iterator[Row]:
    """Each metric against one rating, and against its rival: the other metric that agrees best."""
    resamples = max(RESAMPLES, _RESAMPLES_A_PAIR * math.comb(len(tables), 2))

    def shared(*metrics: str) -> Flags:
        return np.asarray(~np.isnan(rating + sum(tables[metric] for metric in metrics)))

    @cache
    def resampled(metric: str, summaries: bytes) -> dict[_Column, Floats]:
        present = np.frombuffer(summaries, bool).reshape(rating.shape)
        kept = np.ix_(present.any(axis=1), present.any(axis=0))
        x, y = (np.where(present, table, np.nan)[kept] for table in (tables[metric], rating))
        return dict(_coefficients(x, y, is_yes_or_no, seed, resamples)) if present.sum() >= FEWEST_RUNS else {}

    found = {metric: resampled(metric, shared(metric).tobytes()) for metric in tables}
    # Two metrics are compared on the summaries that both cover, and on the same resamples.
    gaps: dict[_Column, dict[tuple[str, str], Floats]] = {}
    for pair in combinations(tables, 2):
        first, second = (resampled(metric, shared(*pair).tobytes()) for metric in pair)
        for column in first:
            gaps.setdefault(column, {})[pair] = first[column] - second[column]
    for metric, columns in found.items():
        topics, runs = _extent(shared(metric))
        for (level, coefficient), values in columns.items():
            column = level, coefficient
            low, high = (math.nan, math.nan) if shortage(level, topics, runs) else _interval(values[1:])
            others = {other: found[other][column][0] for other in tables if other != metric and column in found[other]}
            contest = _against_rival(metric, others, gaps.get(column, {}))
            if contest["rival"] and (too_few := shortage(level, *_extent(shared(metric, contest["rival"])))):
                contest |= {"p_value": math.nan, "p_adjusted": math.nan, "verdict": too_few}
            yield {
                "metric": metric,
                "level": level,
                "coefficient": coefficient,
                "correlation": float(values[0]),
                "ci_low": low,
                "ci_high": high,
                "runs": runs,
                "n": topics,
                **contest,
            }


def _coefficients(
    x: Floats, y: Floats, is_yes_or_no: bool, seed: int, resamples: int
) -> Iterator[tuple[_Column, Floats]]:
    """Each level and coefficient that applies, with its value on the data and then on each resample."""
    by_run = {SYSTEM_LEVEL: at_system_level, SUMMARY_LEVEL: at_summary_level}
    for level, measure in (by_run if x.shape[1] >= FEWEST_RUNS else {POOLED: pooled}).items():
        for coefficient, values in zip(COEFFICIENTS, measure(x, y, seed, resamples), strict=True):
            yield (level, coefficient), values
    if is_yes_or_no:
        yield (POOLED, AUC), pooled_auc(x, y, seed, resamples)[0]


def _extent(present: Flags) -> tuple[int, int]:
    """How many topics, and how many runs, have a summary."""
    return int(present.any(axis=1).sum()), int(present.any(axis=0).sum())


def _interval(resamples: Floats) -> tuple[float, float]:
    """The middle 95% of the resamples. If those are all alike, they show nothing of the error."""
    defined = resamples[~np.isnan(resamples)]
    low, high = np.quantile(defined, [ALPHA / 2, 1 - ALPHA / 2]).tolist() if len(defined) else (0, 0)
    return (low, high) if high - low > TIE else (math.nan, math.nan)


def _against_rival(metric: str, others: Mapping[str, float], gaps: Mapping[tuple[str, str], Floats]) -> Row:
    """The test of a metric against the best of the others. The data chose it, so p is corrected for every pair."""
    p_values = {pair: _p_value(gap) for pair, gap in gaps.items() if not np.isnan(gap[0])}
    pairs = {other: pair for pair in p_values for other in pair if metric in pair and other in others}
    if not pairs:
        return _UNRIVALLED
    rival = max(pairs, key=others.__getitem__)
    pair = pairs[rival]
    adjusted = dict(zip(p_values, holm(np.array(list(p_values.values()))).tolist(), strict=True))[pair]
    difference = float(gaps[pair][0]) * (1 if pair[0] == metric else -1)
    verdict = verdict_on(difference, adjusted)
    return dict(zip(_UNRIVALLED, [rival, difference, p_values[pair], adjusted, verdict], strict=True))


def _p_value(gaps: Floats) -> float:
    """Two-sided: twice the share of resamples in which the gap vanishes or turns round."""
    defined = gaps[1:][~np.isnan(gaps[1:])]
    against = min((defined <= TIE).sum(), (defined >= -TIE).sum())
    return min(1.0, 2 * (int(against) + 1) / (len(defined) + 1))
