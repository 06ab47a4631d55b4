"""How metrics and their figures are written."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd

from tacbench.reports.table import DOWN, UP, Cell
from tacbench.results.comparison import BETTER, WORSE
from tacbench.results.frame import is_automatic
from tacbench.results.results import Results

Row = dict[Any, Any]
"""A row of one of the results' frames."""

MEASURE_NAMES = {"recall": "recall", "precision": "precision", "f1": "F1"}
_MARKS = {BETTER: UP, WORSE: DOWN}


@dataclass(frozen=True)
class Scale:
    """Automatic metrics are shown times 100, and ratings as they were given."""

    metric: str
    unit: str = ""
    factor: int = 100
    digits: int = 2

    @property
    def name(self) -> str:
        if not self.unit:
            return self.metric.replace("-", " ")
        return self.metric.upper().replace("LSUM", "Lsum").replace("SPACY", "spaCy")

    @property
    def title(self) -> str:
        return f"{self.name} {self.unit}".strip()

    def text(self, value: float, sign: str = "") -> str:
        return "" if math.isnan(value) else f"{value * self.factor:{sign}z.{self.digits}f}"

    def cell(self, row: Row | None, column: str = "score", sign: str = "") -> Cell:
        if row is None or math.isnan(row[column]):
            return Cell()
        mark = _MARKS.get(row.get("verdict", ""), "") if column in {"score", "difference"} else ""
        return Cell(self.text(row[column], sign), row[column], mark=mark)

    def interval(self, row: Row | None, sign: str = "") -> Cell:
        if row is None or math.isnan(row["ci_low"]):
            return Cell()
        return self.between(row["ci_low"], row["ci_high"], sign)

    def between(self, low: float, high: float, sign: str = "") -> Cell:
        return Cell(f"[{self.text(low, sign)}, {self.text(high, sign)}]", low, is_interval=True)


def scales(results: Results) -> dict[str, Scale]:
    """Each metric's scale, in the order of the scores."""
    unit = f"{MEASURE_NAMES[results.headline]} × 100"
    return {
        str(metric): Scale(str(metric), unit)
        if is_automatic(rows).any()
        else Scale(str(metric), factor=1, digits=3 if rows["score"].abs().max() <= 1 else 2)
        for metric, rows in results.scores.groupby("metric", sort=False)
    }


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


def records(frame: pd.DataFrame) -> list[Row]:
    return frame.to_dict("records")
