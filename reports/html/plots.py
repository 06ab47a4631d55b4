"""Where things go in the interval plot, and how dark a heat table's cells are."""

import math
from typing import NamedTuple

import numpy as np

from tacbench.model import OVERALL
from tacbench.reports.layouts.board import Board
from tacbench.reports.table import Table
from tacbench.results.evaluation import SYSTEM

_SHADES = 5
_MOST_TICKS = 6


class Whisker(NamedTuple):
    """Places are percentages of the axis."""

    run: str
    is_ranked: bool
    low: float
    mean: float
    high: float
    label: str


class Plot(NamedTuple):
    whiskers: list[Whisker]
    ticks: list[tuple[float, str]]


def interval_plot(board: Board, metric: str) -> Plot:
    rows, scale = list(board.rows[OVERALL][metric].values()), board.scales[metric]
    values = np.array([[row["ci_low"], row["score"], row["ci_high"]] for row in rows])
    values = np.where(np.isnan(values), values[:, 1:2], values) * scale.factor
    ticks = _round_ticks(values.min(), values.max())
    places = ((values - ticks[0]) / (ticks[-1] - ticks[0]) * 100).round(2).tolist()
    whiskers = [
        Whisker(
            row["run"], row["role"] == SYSTEM, low, mean, high, f"{scale.cell(row).text} {scale.interval(row).text}"
        )
        for row, (low, mean, high) in zip(rows, places, strict=True)
    ]
    return Plot(whiskers, [(round(100 * index / (len(ticks) - 1), 2), f"{tick:g}") for index, tick in enumerate(ticks)])


def _round_ticks(low: float, high: float) -> list[float]:
    least = max(high - low, 0.01) / (_MOST_TICKS - 1)
    step = next(size for unit in (1, 2, 5, 10) if (size := unit * 10 ** math.floor(math.log10(least))) >= least)
    first = math.floor(low / step)
    return [step * index for index in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def shades(table: Table) -> list[dict[float, int]]:
    """For each column, its ranked values' shades. Categories differ in difficulty, so each has its own range."""
    levels = []
    for cells in zip(*table.sections[0].rows, strict=True):
        values = [cell.value for cell in cells if cell.value is not None]
        low, high = min(values, default=0), max(values, default=0)
        levels.append({value: 1 + round((_SHADES - 1) * (value - low) / (high - low or 1)) for value in values})
    return levels
