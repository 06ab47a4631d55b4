"""The field of peers in a few rows, as TAC's papers print it."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from tacbench.errors import require_run
from tacbench.results.evaluation import SYSTEM, Row
from tacbench.results.ranking import MEANS

PEERS = "peers"
BEST, MEDIAN, MEAN, WORST = "best peer", "median peer", "mean peer", "worst peer"

_OF_THE_COLUMN = ("docset", "category", "metric", "measure", "higher_is_better")


def among_peers(leaderboard: Sequence[Row], focus: Collection[str]) -> list[Row]:
    """The rows of the runs in focus, after four rows for the other systems. Each metric has its own best."""
    for name in focus:
        require_run(name, [row["run"] for row in leaderboard])
    fields: dict[object, list[Row]] = {}
    for row in leaderboard:
        if row["role"] == SYSTEM and row["run"] not in focus:
            fields.setdefault((row["docset"], row["category"], row["metric"]), []).append(row)
    summaries = [row for peers in fields.values() for row in _summed_up(peers)]
    return summaries + [row | {PEERS: None} for row in leaderboard if row["run"] in focus]


def _summed_up(peers: Sequence[Row]) -> Iterator[Row]:
    first, means = peers[0], np.array([[row[name] for name in MEANS] for row in peers])
    best, worst = (np.max, np.min) if first["higher_is_better"] else (np.min, np.max)
    blank = {name: math.nan if isinstance(value, float) else None for name, value in first.items()}
    shared = blank | {name: first[name] for name in _OF_THE_COLUMN}
    shared |= {"role": PEERS, "n": max(row["n"] for row in peers), PEERS: len(peers)}
    figures = {BEST: best(means, 0), MEDIAN: np.median(means, 0), MEAN: means.mean(0), WORST: worst(means, 0)}
    for name, values in figures.items():
        yield shared | {"run": name} | dict(zip(MEANS, values.tolist(), strict=True))
