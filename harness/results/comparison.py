"""Runs against a baseline, topic by topic."""

import numpy as np
import pandas as pd

from tacbench.numeric import Floats
from tacbench.results.frame import SYSTEM, Cell, cells, complete_blocks
from tacbench.statistics import (
    ALPHA,
    FEWEST_TOPICS,
    TIE,
    bootstrap_interval,
    detectable_difference,
    holm,
    permutation_p,
)

BETTER, WORSE, NOT_SIGNIFICANT, TOO_FEW = "better", "worse", "not significant", "too few topics"

COLUMNS = [
    *(
        "run",
        "role",
        "baseline",
        "docset",
        "category",
        "metric",
        "n",
        "score",
        "baseline_score",
        "difference",
    ),
    *("ci_low", "ci_high", "p_value", "p_adjusted", "verdict", "detectable", "wins", "ties", "losses"),
    *("words", "baseline_words"),
]


def compare(scores: pd.DataFrame, baseline: str, seed: int) -> pd.DataFrame:
    """A row for each other run, docset, category and metric, on the topics that both runs have."""
    parts = [part for cell in cells(scores) if (part := _compare_cell(cell, baseline, seed)) is not None]
    if not parts:
        return pd.DataFrame(columns=COLUMNS)
    rows = pd.concat(parts, ignore_index=True).assign(baseline=baseline)
    rows["role"] = rows["run"].map(scores.groupby("run")["role"].first())
    # A family is the systems in one column of a table; humans and the oracle are not rivals for its rank.
    families = rows.groupby(["docset", "category", "metric", rows["role"] == SYSTEM]).indices
    p_values, adjusted = rows["p_value"].to_numpy(), np.empty(len(rows))
    for members in families.values():
        adjusted[members] = holm(p_values[members])
    rows["p_adjusted"] = adjusted
    rows["verdict"] = np.select(
        [rows["n"] < FEWEST_TOPICS, adjusted >= ALPHA, rows["difference"] > 0],
        [TOO_FEW, NOT_SIGNIFICANT, BETTER],
        WORSE,
    )
    return rows[COLUMNS]


def _compare_cell(cell: Cell, baseline: str, seed: int) -> pd.DataFrame | None:
    scores = cell.by_topic("score")
    others = scores.loc[:, scores.columns.get_level_values("run") != baseline]
    opponents = pd.MultiIndex.from_product([others.columns.get_level_values("metric"), [baseline]])
    differences = others - scores.reindex(columns=opponents).to_numpy()
    blocks = [_test(labels, values, seed) for labels, values in complete_blocks(differences)]
    if not blocks:
        return None
    rows = pd.concat(blocks).reindex(others.columns).assign(score=others.where(differences.notna()).mean())
    rows = rows.dropna(subset="n").astype(dict.fromkeys(["n", "wins", "ties", "losses"], int)).reset_index()
    words = cell.scores.groupby("run")["words"].mean()
    return rows.assign(
        docset=cell.docset,
        category=cell.category,
        baseline_score=rows["score"] - rows["difference"],
        words=rows["run"].map(words),
        baseline_words=words[baseline],
    )


def _test(labels: pd.Index, differences: Floats, seed: int) -> pd.DataFrame:
    low, high = bootstrap_interval(differences, seed)
    statistics = {
        "n": len(differences),
        "difference": differences.mean(axis=0),
        "ci_low": low,
        "ci_high": high,
        "p_value": permutation_p(differences, seed),
        "detectable": detectable_difference(differences),
        "wins": (differences > TIE).sum(axis=0),
        "ties": (np.abs(differences) <= TIE).sum(axis=0),
        "losses": (differences < -TIE).sum(axis=0),
    }
    return pd.DataFrame(statistics, index=labels)
