"""Runs against a baseline, topic by topic."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from tacbench.errors import require_run
from tacbench.model import OVERALL
from tacbench.numeric import Floats
from tacbench.results.evaluation import SYSTEM, Evaluation, Row
from tacbench.results.groups import Group, complete_blocks, groups_of, mean_of_present
from tacbench.statistics import ALPHA, TIE, bootstrap_interval, detectable_effect, fewest_topics, holm, permutation_p

BETTER, WORSE, NOT_SIGNIFICANT, TOO_FEW = "better", "worse", "not significant", "too few topics"

COLUMNS = [
    *("run", "role", "baseline", "docset", "category", "metric", "n", "score", "baseline_score", "difference"),
    *("ci_low", "ci_high", "p_value", "p_adjusted", "verdict", "detectable", "wins", "ties", "losses"),
    *("words", "baseline_words", "measure", "higher_is_better", "topics_needed"),
]
_MARKS = ("difference", "p_value", "p_adjusted", "verdict", "topics_needed")
DIFFERENT = "different"
"""The verdict on a time or a cost, of which neither more nor less is known to be better."""


def compare(evaluation: Evaluation, baseline: str, metrics: Sequence[str] = (), by_category: bool = True) -> list[Row]:
    """A row for each docset, category, metric and other run, on the topics that both runs have.

    A difference is the run's score less the baseline's. Verdicts, wins and losses follow the metric's direction.
    With no `metrics`, all are compared.
    """
    require_run(baseline, evaluation.run_names)
    groups = [group for group in groups_of(evaluation.corpus) if by_category or group.category == OVERALL]
    metrics = metrics or list(evaluation.metrics)
    rows = [row for group in groups for row in _compare_group(evaluation, group, baseline, metrics)]
    # A family is the systems in one column of a table; humans and the oracle are not rivals for its rank.
    families: dict[object, list[Row]] = {}
    for row in rows:
        families.setdefault((row["docset"], row["category"], row["metric"], row["role"] == SYSTEM), []).append(row)
    for family in families.values():
        for row, p_adjusted in zip(family, holm(np.array([row["p_value"] for row in family])).tolist(), strict=True):
            row |= _judged(row, p_adjusted, len(family), evaluation.direction(row["metric"]))
            if row["verdict"] in {BETTER, WORSE} and not evaluation.metrics[row["metric"]].has_direction:
                row["verdict"] = DIFFERENT
    return [{column: row[column] for column in COLUMNS} for row in rows]


def verdict_on(gain: float, p_adjusted: float) -> str:
    """The verdict of a test that had enough data."""
    if not p_adjusted < ALPHA:
        return NOT_SIGNIFICANT
    return BETTER if gain > 0 else WORSE


def with_marks(leaderboard: Sequence[Row], comparison: Sequence[Row]) -> list[Row]:
    """The leaderboard's rows, each with how it differs from the comparison's baseline."""

    def place(row: Row) -> tuple[str, ...]:
        return row["run"], row["docset"], row["category"], row["metric"]

    marks = {place(row): {column: row[column] for column in _MARKS} for row in comparison}
    unmarked = dict.fromkeys(_MARKS, math.nan) | {"verdict": None, "topics_needed": None}
    return [row | marks.get(place(row), unmarked) for row in leaderboard]


def _judged(row: Row, p_adjusted: float, family: int, direction: int) -> Row:
    """A row's verdict as one of a family of tests and, if a clean sweep could not have passed, the topics needed."""
    verdict = verdict_on(row["difference"] * direction, p_adjusted)
    # Tied topics count for nothing, and more topics would tie as often.
    untied = row["wins"] + row["losses"] or row["n"]
    needed = math.ceil(fewest_topics(family) * row["n"] / untied)
    is_too_few = verdict == NOT_SIGNIFICANT and row["n"] < needed
    return {
        "p_adjusted": p_adjusted,
        "verdict": TOO_FEW if is_too_few else verdict,
        "topics_needed": needed if is_too_few else None,
        "detectable": math.nan if is_too_few else row["deviation"] * detectable_effect(row["n"], family),
    }


def _compare_group(evaluation: Evaluation, group: Group, baseline: str, metrics: Sequence[str]) -> Iterator[Row]:
    names = evaluation.run_names
    base = names.index(baseline)
    scores = np.stack([evaluation.headline_scores(metric)[group.members] for metric in metrics], axis=1)
    differences = scores - scores[..., [base]]  # (topics, metrics, runs)
    differences[..., base] = np.nan
    means = mean_of_present(np.where(np.isnan(differences), np.nan, scores))
    words = mean_of_present(evaluation.words[group.members]).tolist()
    for column, test in sorted(_tests(differences.reshape(len(scores), -1), evaluation.seed)):
        of_metric, of_run = divmod(column, len(names))
        metric, score = metrics[of_metric], float(means[of_metric, of_run])
        wins, losses = (test["rises"], test["falls"])[:: evaluation.direction(metric)]
        yield test | {
            "run": names[of_run],
            "role": evaluation.roles[names[of_run]],
            "baseline": baseline,
            "docset": group.docset,
            "category": group.category,
            "metric": metric,
            "score": score,
            "baseline_score": score - test["difference"],
            "wins": wins,
            "ties": test["n"] - wins - losses,
            "losses": losses,
            "words": words[of_run],
            "baseline_words": words[base],
            "measure": evaluation.measures[metric],
            "higher_is_better": evaluation.metrics[metric].higher_is_better,
        }


def _tests(differences: Floats, seed: int) -> Iterator[tuple[int, Row]]:
    """The place and statistics of each column of (topics, columns) that has a value."""
    for columns, values in complete_blocks(differences):
        low, high = bootstrap_interval(values, seed)
        statistics = {
            "difference": values.mean(axis=0),
            "ci_low": low,
            "ci_high": high,
            "p_value": permutation_p(values, seed),
            "deviation": values.std(axis=0, ddof=min(1, len(values) - 1)),
            "rises": (values > TIE).sum(axis=0),
            "falls": (values < -TIE).sum(axis=0),
        }
        for place, column in enumerate(columns):
            yield column, {"n": len(values)} | {name: each[place].item() for name, each in statistics.items()}
