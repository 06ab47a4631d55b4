"""The leaderboard: means over topics, with intervals and ranks."""

from collections.abc import Iterator, Mapping

import numpy as np

from tacbench.metrics.metric import RECALL_PRECISION_F1
from tacbench.model import Usage
from tacbench.numeric import Floats
from tacbench.results.comparison import compare, with_marks
from tacbench.results.evaluation import SYSTEM, Evaluation, Row
from tacbench.results.groups import Group, complete_blocks, groups_of, mean_of_present
from tacbench.statistics import bootstrap_interval

MEANS = (*RECALL_PRECISION_F1, "score")
USAGE = ("input_tokens", "output_tokens", "latency", "cost")
"""Columns of a whole run, there if any run used a language model. Latency is the mean for a request, in seconds."""


def rank(evaluation: Evaluation, baseline: str | None = None) -> list[Row]:
    """A row for each docset, category, metric and run, in that order, with the best system first.

    With a baseline, each also says how it differs from that run.
    """
    measured = {metric: evaluation.measured(metric) for metric in evaluation.metrics}
    rows = [row for group in groups_of(evaluation.corpus) for row in _rank_group(evaluation, measured, group)]
    if usage := {name: _usage_columns(run.usage) for name, run in evaluation.runs.items() if run.usage}:
        rows = [row | usage.get(row["run"], dict.fromkeys(USAGE)) for row in rows]
    return rows if baseline is None else with_marks(rows, compare(evaluation, baseline))


def _rank_group(evaluation: Evaluation, measured: Mapping[str, Floats], group: Group) -> Iterator[Row]:
    in_group = {metric: values[group.members] for metric, values in measured.items()}
    headlines = np.hstack([values[..., -1] for values in in_group.values()])
    intervals = _intervals(headlines, evaluation.seed).reshape(len(measured), -1, 2).tolist()
    for (metric, values), bounds in zip(in_group.items(), intervals, strict=True):
        is_scored = ~np.isnan(values[..., -1])
        counts, means = is_scored.sum(axis=0).tolist(), mean_of_present(values)
        words = mean_of_present(np.where(is_scored, evaluation.words[group.members], np.nan)).tolist()
        ranks = _ranks(values[..., -1] * evaluation.direction(metric), evaluation.roles)
        ranks = ranks if evaluation.metrics[metric].has_direction else [None] * len(ranks)
        rows = [
            {
                "run": run,
                "role": role,
                "docset": group.docset,
                "category": group.category,
                "metric": metric,
                "n": counts[place],
                **dict(zip(MEANS, means[place].tolist(), strict=True)),
                "ci_low": bounds[place][0],
                "ci_high": bounds[place][1],
                "rank": ranks[place],
                "words": words[place],
                "measure": evaluation.measures[metric],
                "higher_is_better": evaluation.metrics[metric].higher_is_better,
            }
            for place, (run, role) in enumerate(evaluation.roles.items())
            if counts[place]
        ]
        yield from sorted(rows, key=lambda row: (row["rank"] or np.inf, row["run"]))


def _intervals(scores: Floats, seed: int) -> Floats:
    """From (topics, columns) to (columns, 2). All metrics go at once, since they share the draws."""
    intervals = np.full((scores.shape[1], 2), np.nan)
    for columns, values in complete_blocks(scores):
        intervals[columns] = np.transpose(bootstrap_interval(values, seed))
    return intervals


def _ranks(merits: Floats, roles: Mapping[str, str]) -> list[int | None]:
    """For each run of (topics, runs), one more than the systems that beat it on the topics that the two share.

    A system that has under half of a fuller rival's topics has no rank. Nor has one that this leaves with no rival.
    """
    is_scored = (~np.isnan(merits) & [role == SYSTEM for role in roles.values()]).astype(float)
    shared, counts = is_scored.T @ is_scored, is_scored.sum(axis=0)
    is_ranked = (counts > 0) & ~((2 * shared < counts) & (counts[:, None] <= counts)).any(axis=1)
    if is_ranked.sum() == 1 < np.count_nonzero(counts):
        return [None] * len(roles)
    means = (np.nan_to_num(merits).T @ is_scored / np.maximum(shared, 1)).round(12)  # of a run, on a rival's topics
    beaten = (means < means.T)[:, is_ranked].sum(axis=1)
    return [int(count) + 1 if ranked else None for count, ranked in zip(beaten, is_ranked, strict=True)]


def _usage_columns(usage: Usage) -> Row:
    latency = usage.seconds / usage.requests if usage.requests else None
    return dict(zip(USAGE, [usage.input_tokens, usage.output_tokens, latency, usage.cost], strict=True))
