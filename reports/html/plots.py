"""Where things go in the interval plot, and how strong a heat table's shades are."""

import math
from typing import NamedTuple

import numpy as np

from tacbench.model import OVERALL
from tacbench.reports.layouts.board import Board
from tacbench.results.evaluation import SYSTEM

_SHADES = 5
_MOST_TICKS = 5


class Whisker(NamedTuple):
    """Places are percentages of the axis."""

    is_ranked: bool
    low: float
    mean: float
    high: float


class Plot(NamedTuple):
    """A whisker for each run, drawn in a column of its own after the table's `column`. Ticks are evenly spaced."""

    column: int
    whiskers: dict[str, Whisker]
    ticks: list[str]


def interval_plot(board: Board, metric: str, column: int) -> Plot:
    rows = list(board.rows[OVERALL][metric].values())
    values = np.array([[row["ci_low"], row["score"], row["ci_high"]] for row in rows])
    values = np.where(np.isnan(values), values[:, 1:2], values) * board.scales[metric].factor
    ticks = _round_ticks(values.min(), values.max(), finest=10 ** -board.scales[metric].digits)
    places = ((values - ticks[0]) / (ticks[-1] - ticks[0]) * 100).round(1).tolist()
    whiskers = {row["run"]: Whisker(row["role"] == SYSTEM, *place) for row, place in zip(rows, places, strict=True)}
    return Plot(column, whiskers, [f"{tick:g}" for tick in ticks])


def _round_ticks(low: float, high: float, finest: float) -> list[float]:
    least = max((high - low) / (_MOST_TICKS - 1), finest)
    step = next(size for unit in (1, 2, 5, 10) if (size := unit * 10 ** math.floor(math.log10(least))) >= least)
    first = math.floor(low / step)
    return [step * index for index in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def shades(board: Board, metric: str) -> dict[tuple[str, str], int]:
    """By system and category, stronger for better. Categories differ in difficulty, so each has its own range."""
    direction = 1 if board.scales[metric].higher_is_better else -1
    levels = {}
    for category, by_metric in board.rows.items():
        rows = by_metric.get(metric, {}).values()
        merits = {row["run"]: direction * row["score"] for row in rows if row["role"] == SYSTEM}
        worst, best = min(merits.values(), default=0), max(merits.values(), default=0)
        for run, merit in merits.items():
            levels[run, category] = 1 + round((_SHADES - 1) * (merit - worst) / (best - worst or 1))
    return levels
