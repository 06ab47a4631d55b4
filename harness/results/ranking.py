"""The leaderboard: means over topics, with intervals and ranks."""

import pandas as pd

from tacbench.results.frame import MEASURES, SYSTEM, Cell, cells, complete_blocks
from tacbench.statistics import bootstrap_interval

COLUMNS = [
    "run",
    "role",
    "docset",
    "category",
    "metric",
    "n",
    *MEASURES,
    "score",
    "ci_low",
    "ci_high",
    "rank",
    "words",
]


def rank(scores: pd.DataFrame, seed: int) -> pd.DataFrame:
    """A row for each docset, category, metric and run, in that order, with the best system first."""
    return pd.concat([_rank_cell(cell, seed) for cell in cells(scores)], ignore_index=True)[COLUMNS]


def _rank_cell(cell: Cell, seed: int) -> pd.DataFrame:
    groups = cell.scores.groupby(["metric", "run"], sort=False)
    intervals = [
        pd.DataFrame(dict(zip(["ci_low", "ci_high"], bootstrap_interval(values, seed), strict=True)), labels)
        for labels, values in complete_blocks(cell.by_topic("score"))
    ]
    rows = groups[[*MEASURES, "score", "words"]].mean().assign(n=groups.size(), role=groups["role"].first())
    rows = rows.join(pd.concat(intervals)).reset_index()
    ranked = rows["score"].round(12).where(rows["role"] == SYSTEM).groupby(rows["metric"])
    rows = rows.assign(
        docset=cell.docset,
        category=cell.category,
        rank=ranked.rank(method="min", ascending=False).astype("Int64"),
        metric_order=pd.factorize(rows["metric"])[0],
    )
    return rows.sort_values(["metric_order", "rank", "run"])
