"""Where things go on an axis, and how strong a heat table's shades are."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.model import OVERALL
from tacbench.reports.layouts.board import Board
from tacbench.results.evaluation import SYSTEM

_SHADES = 5
_MOST_TICKS = 5


class Whisker(NamedTuple):
    """A mean and its interval, as percentages of an axis, and the mean as it is written."""

    low: float
    mean: float
    high: float
    text: str


class Axis(NamedTuple):
    """Ticks are evenly spaced, and `whiskers` is by run."""

    title: str
    ticks: list[str]
    whiskers: dict[str, Whisker]
    higher_is_better: bool


class Plot(NamedTuple):
    """An axis that is drawn in a column of its own, after the table's `column`."""

    column: int
    axis: Axis
    unranked: set[str]


def interval_plot(board: Board, metric: str, column: int) -> Plot:
    unranked = {run for run, role in board.runs(metric).items() if role != SYSTEM}
    return Plot(column, metric_axis(board, metric), unranked)


def metric_axis(board: Board, metric: str, reaching: Sequence[float] = ()) -> Axis:
    scale = board.scales[metric]
    spans = {
        run: [row[name] * scale.factor for name in ("ci_low", "score", "ci_high")]
        for run, row in board.rows[OVERALL][metric].items()
    }
    return axis_of(f"{scale.name} {scale.unit}".strip(), spans, scale.digits, scale.higher_is_better, reaching)


def axis_of(
    title: str,
    spans: Mapping[str, Sequence[float]],
    digits: int,
    higher_is_better: bool,
    reaching: Sequence[float] = (),
) -> Axis:
    """Fits an axis to each run's low, mean and high, and to `reaching`. A bound that is NaN is drawn at the mean."""
    values = np.array(list(spans.values()), float)
    values = np.where(np.isnan(values), values[:, 1:2], values)
    extent = [*values.flat, *reaching]
    ticks = _round_ticks(min(extent), max(extent), finest=10**-digits)
    places = ((values - ticks[0]) / (ticks[-1] - ticks[0]) * 100).round(1).tolist()
    whiskers = {
        run: Whisker(low, mean, high, f"{span[1]:z.{digits}f}")
        for (run, span), (low, mean, high) in zip(spans.items(), places, strict=True)
    }
    return Axis(title, [f"{tick:g}" for tick in ticks], whiskers, higher_is_better)


def _round_ticks(low: float, high: float, finest: float) -> list[float]:
    least = max((high - low) / (_MOST_TICKS - 1), finest)
    step = next(size for unit in (1, 2, 5, 10) if (size := unit * 10 ** math.floor(math.log10(least))) >= least)
    first = math.floor(low / step)
    return [step * index for index in range(first, max(first + 1, math.ceil(high / step)) + 1)]


def shades(board: Board, metric: str) -> dict[tuple[str, str], int]:
    """By system and category, stronger for better. Categories differ in difficulty, so each has its own range."""
    if not board.scales[metric].has_direction:
        return {}
    direction = 1 if board.scales[metric].higher_is_better else -1
    levels = {}
    for category, by_metric in board.rows.items():
        rows = by_metric.get(metric, {}).values()
        merits = {row["run"]: direction * row["score"] for row in rows if row["role"] == SYSTEM}
        worst, best = min(merits.values(), default=0), max(merits.values(), default=0)
        for run, merit in merits.items():
            levels[run, category] = 1 + round((_SHADES - 1) * (merit - worst) / (best - worst or 1))
    return levels
