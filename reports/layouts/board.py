"""The leaderboard's rows for one docset, arranged for tables."""

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tacbench.model import OVERALL, Corpus
from tacbench.reports.layouts.row_groups import RowGroup
from tacbench.reports.layouts.scales import LOWER_IS_BETTER, Scale, counted, grouped, number, scales
from tacbench.reports.table import Cell, Column, Section
from tacbench.results.evaluation import SYSTEM, Evaluation, Row

MOST_CATEGORIES = 30


@dataclass(frozen=True)
class BoardCell(Cell):
    """A run's name or mean. It says what it is about, so that the page can link it to those topics."""

    run: str = ""
    metric: str = ""
    category: str = OVERALL


@dataclass(frozen=True)
class Board:
    """`rows` is by category, metric and run. `scales` has the metrics that this docset has."""

    docset: str
    rows: Mapping[str, Mapping[str, Mapping[str, Row]]]
    scales: Mapping[str, Scale]
    corpus: Corpus
    groups: Sequence[RowGroup] = ()

    @property
    def title(self) -> str:
        return self.titled(counted(self.topics(), "topic"))

    def titled(self, subject: str) -> str:
        return docset_title(self.corpus, self.docset, subject)

    @cached_property
    def every_category(self) -> list[str]:
        return [category for category in self.rows if category != OVERALL]

    @cached_property
    def categories(self) -> list[str]:
        """Those that tables have room for: the largest, in their usual order. A lone one would repeat the whole."""
        if len(self.every_category) == 1 and self.topics(self.every_category[0]) == self.topics():
            return []
        largest = set(sorted(self.every_category, key=self.topics, reverse=True)[:MOST_CATEGORIES])
        return [category for category in self.every_category if category in largest]

    def topics(self, category: str = OVERALL, metric: str | None = None) -> int:
        """The most topics that a run has under this metric or, with none, under any."""
        counts = self._topic_counts[category]
        return counts.get(metric, 0) if metric else max(counts.values())

    @cached_property
    def _topic_counts(self) -> dict[str, dict[str, int]]:
        return {
            category: {metric: max(row["n"] for row in runs.values()) for metric, runs in metrics.items()}
            for category, metrics in self.rows.items()
        }

    @property
    def has_uneven_runs(self) -> bool:
        """Whether some metric has scores of one system on more topics than of another."""
        by_metric = (runs.values() for runs in self.rows[OVERALL].values())
        return any(len({row["n"] for row in rows if row["role"] == SYSTEM}) > 1 for rows in by_metric)

    def row(self, run: str, metric: str, category: str = OVERALL) -> Row | None:
        return self.rows[category].get(metric, {}).get(run)

    def runs(self, metric: str) -> dict[str, str]:
        """Every run's role, in this metric's order. Those that lack it come last."""
        overall = self.rows[OVERALL]
        return {run: row["role"] for each in (metric, *overall) for run, row in overall[each].items()}

    def column(self, metric: str) -> Column:
        """The metric's column, which says so if it covers fewer topics or runs the other way."""
        scale, topics = self.scales[metric], self.topics(OVERALL, metric)
        details = [f"n={topics}" * (topics < self.topics()), LOWER_IS_BETTER * (not scale.higher_is_better)]
        return Column(scale.name, ", ".join(filter(None, details)))

    def score(self, run: str, metric: str, category: str = OVERALL) -> Cell:
        """A run's mean. One over fewer topics than its column's says over how many."""
        row = self.row(run, metric, category)
        cell = self.scales[metric].cell(row)
        if row is None:
            return cell
        rivals = self.rows[category][metric].values()
        is_best = row["rank"] == 1 and any(rival["role"] == SYSTEM and rival is not row for rival in rivals)
        fewer = f" (n={row['n']})" if row["n"] < self.topics(category, metric) else ""
        return BoardCell(cell.text + fewer, cell.value, is_best, cell.mark, run=run, metric=metric, category=category)

    def of_run(self, run: str, column: str) -> float | None:
        """A figure that is the run's own, whatever the metric."""
        return next((runs[run].get(column) for runs in self.rows[OVERALL].values() if run in runs), None)

    def words(self, run: str) -> Cell:
        return number(self.of_run(run, "words"))

    def sections(
        self, metric: str, cells: Callable[[str], Sequence[Cell]], only: Container[str] | None = None
    ) -> list[Section]:
        """The user's groups, then the other systems, and apart from them the humans and the oracle."""
        roles = {run: role for run, role in self.runs(metric).items() if only is None or run in only}
        placed = {run for group in self.groups for run in group.runs}
        others = [run for run in roles if run not in placed]
        groups = [
            *self.groups,
            RowGroup("", [run for run in others if roles[run] == SYSTEM]),
            RowGroup("Not ranked", [run for run in others if roles[run] != SYSTEM]),
        ]
        sections = [Section([cells(run) for run in runs if run in roles], heading) for heading, runs in groups]
        return [section for section in sections if section.rows]


def run_cell(run: str) -> Cell:
    return BoardCell(run, run=run)


def docset_title(corpus: Corpus, docset: str, subject: str) -> str:
    """Makes a table's title, which names its docset only if the corpus has several."""
    return f"Docset {docset}, {subject}" if corpus.has_several_docsets else subject[:1].upper() + subject[1:]


def boards(leaderboard: Iterable[Row], evaluation: Evaluation, groups: Sequence[RowGroup] = ()) -> Iterator[Board]:
    every_scale = scales(evaluation)
    for docset, rows in grouped(leaderboard, "docset", "category", "metric", "run").items():
        present = {metric: scale for metric, scale in every_scale.items() if metric in rows[OVERALL]}
        yield Board(docset, rows, present, evaluation.corpus, groups)
