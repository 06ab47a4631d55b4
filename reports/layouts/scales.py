"""How metrics and their figures are written."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from tacbench.metrics.metric import Metric
from tacbench.numeric import Floats
from tacbench.reports.table import DOWN, UP, Cell
from tacbench.results.comparison import BETTER, WORSE
from tacbench.results.evaluation import Evaluation, Row

MEASURE_NAMES = {"recall": "recall", "precision": "precision", "f1": "F1"}
MARKS = {BETTER: UP, WORSE: DOWN}
LOWER_IS_BETTER = "lower is better"


@dataclass(frozen=True)
class Scale:
    """How one metric is shown. `name` is its short title, and `unit` its measure and factor, if it has them."""

    metric: str
    name: str
    unit: str = ""
    factor: int = 1
    digits: int = 2
    higher_is_better: bool = True
    is_rating: bool = False
    has_direction: bool = True

    @property
    def title(self) -> str:
        return f"{self.name} {self.unit}".strip() + f" ({LOWER_IS_BETTER})" * (not self.higher_is_better)

    def text(self, value: float, sign: str = "") -> str:
        return "" if math.isnan(value) else f"{value * self.factor:{sign}z.{self.digits}f}"

    def cell(self, row: Row | None, column: str = "score", sign: str = "") -> Cell:
        if row is None or math.isnan(row[column]):
            return Cell()
        mark = MARKS.get(row.get("verdict", ""), "") if column in {"score", "difference"} else ""
        return Cell(self.text(row[column], sign), row[column], mark=mark)

    def interval(self, row: Row | None, sign: str = "") -> Cell:
        if row is None or math.isnan(row["ci_low"]):
            return Cell()
        return self.between(row["ci_low"], row["ci_high"], sign)

    def between(self, low: float, high: float, sign: str = "") -> Cell:
        return Cell(f"[{self.text(low, sign)}, {self.text(high, sign)}]", low, is_interval=True)


def scales(evaluation: Evaluation) -> dict[str, Scale]:
    """Each metric's scale, in the order of the scores."""
    return {
        name: scale_of(name, metric, evaluation.measures[name], evaluation.headline_scores(name))
        for name, metric in evaluation.metrics.items()
    }


def scale_of(name: str, metric: Metric, measure: str, scores: Floats) -> Scale:
    """How to show one measure of a metric. The scores decide only its decimals."""
    title = metric.title if name == metric.name else name
    unit = f"{MEASURE_NAMES.get(measure, '')} {'× 100' * metric.is_percentage}".strip()
    factor, digits = (100, 2) if metric.is_percentage else (1, _digits(scores))
    return Scale(name, title, unit, factor, digits, metric.higher_is_better, metric.is_rating, metric.has_direction)


def _digits(scores: Floats) -> int:
    """Enough decimals for three figures of the largest score, and at least two."""
    largest = float(np.nanmax(np.abs(scores), initial=0)) or 1
    return 2 if largest > 1 else 3 + math.floor(-math.log10(largest))


def number(value: float | None, digits: int = 0) -> Cell:
    return Cell() if value is None or math.isnan(value) else Cell(f"{value:z.{digits}f}", value)


def p_value(value: float) -> Cell:
    return Cell("<.001", value) if value < 0.001 else number(value, 3)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def grouped(rows: Iterable[Row], *columns: str) -> dict[Any, Any]:
    """Nested dicts by these columns' values, in order of first appearance, with a row at each leaf."""
    tree: dict[Any, Any] = {}
    for row in rows:
        branch = tree
        for column in columns[:-1]:
            branch = branch.setdefault(row[column], {})
        branch[row[columns[-1]]] = row
    return tree
