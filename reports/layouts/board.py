"""The leaderboard's rows for one docset, arranged for tables."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import pandas as pd

from tacbench.model import OVERALL
from tacbench.reports.layouts.scales import Row, Scale, counted, grouped, number, records
from tacbench.reports.table import Cell, Column, Section
from tacbench.results.frame import SYSTEM
from tacbench.statistics import TIE

MOST_CATEGORIES = 30


@dataclass(frozen=True)
class Board:
    """`rows` is by category, metric and run. `scales` has the metrics that this docset has."""

    docset: str
    rows: Mapping[str, Mapping[str, Mapping[str, Row]]]
    scales: Mapping[str, Scale]

    @property
    def title(self) -> str:
        return f"Docset {self.docset}, {counted(self.topics(), 'topic')}"

    @property
    def categories(self) -> list[str]:
        """Those that tables have room for: the largest, in their usual order."""
        every = [category for category in self.rows if category != OVERALL]
        return sorted(sorted(every, key=self.topics, reverse=True)[:MOST_CATEGORIES], key=every.index)

    def topics(self, category: str = OVERALL, metric: str | None = None) -> int:
        by_metric = self.rows[category]
        groups = [by_metric.get(metric, {})] if metric else by_metric.values()
        return max((row["n"] for runs in groups for row in runs.values()), default=0)

    def row(self, run: str, metric: str, category: str = OVERALL) -> Row | None:
        return self.rows[category].get(metric, {}).get(run)

    def runs(self, metric: str) -> dict[str, str]:
        """Every run's role, in this metric's order. Those that lack it come last."""
        overall = self.rows[OVERALL]
        return {run: row["role"] for each in (metric, *overall) for run, row in overall[each].items()}

    def column(self, metric: str) -> Column:
        topics = self.topics(OVERALL, metric)
        return Column(self.scales[metric].name, f"n={topics}" if topics < self.topics() else "")

    def score(self, run: str, metric: str, category: str = OVERALL) -> Cell:
        """A mean over fewer topics than its column's says over how many."""
        row = self.row(run, metric, category)
        cell = self.scales[metric].cell(row)
        if row is None:
            return cell
        rivals = self.rows[category][metric].values()
        systems = [rival["score"] for rival in rivals if rival["role"] == SYSTEM]
        is_best = row["role"] == SYSTEM and len(systems) > 1 and row["score"] >= max(systems) - TIE
        fewer = f" (n={row['n']})" if row["n"] < self.topics(category, metric) else ""
        return replace(cell, text=cell.text + fewer, is_best=is_best)

    def words(self, run: str) -> Cell:
        return number(next((runs[run]["words"] for runs in self.rows[OVERALL].values() if run in runs), None))

    def sections(self, metric: str, cells: Callable[[str], Sequence[Cell]]) -> list[Section]:
        """The systems, and apart from them the humans and the oracle."""
        roles = self.runs(metric).items()
        ranked, apart = (
            [cells(run) for run, role in roles if (role == SYSTEM) == is_system] for is_system in (True, False)
        )
        return [section for section in (Section(ranked), Section(apart, "Not ranked")) if section.rows]


def boards(leaderboard: pd.DataFrame, scales: Mapping[str, Scale]) -> Iterator[Board]:
    for docset, rows in grouped(records(leaderboard), "docset", "category", "metric", "run").items():
        yield Board(docset, rows, {metric: scale for metric, scale in scales.items() if metric in rows[OVERALL]})
