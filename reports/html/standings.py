"""The page's tables of means, which are written out so that they need no script."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tacbench.gate.survey import Survey
from tacbench.model import OVERALL
from tacbench.reports.html.plots import Plot, interval_plot, shades
from tacbench.reports.layouts import leaderboard
from tacbench.reports.layouts.board import Board, BoardCell, boards
from tacbench.reports.layouts.comparison import comparison_table
from tacbench.reports.layouts.leaderboard import Arrangement
from tacbench.reports.layouts.papers import PAPER_TABLES
from tacbench.reports.layouts.scales import Scale, number, scales
from tacbench.reports.table import Cell, Column, Section, Table
from tacbench.results.comparison import compare, with_marks
from tacbench.results.evaluation import Evaluation, Row
from tacbench.results.published import published_figures
from tacbench.results.ranking import rank

_MOST_CATEGORY_COLUMNS = 8


@dataclass(frozen=True)
class FaultsCell(BoardCell):
    """How many of a run's summaries have a fault. It links to those."""

    has_faults = True


class Panel(NamedTuple):
    """A table, and when it shows. One with no metric shows under every metric."""

    docset: str
    metric: str | None
    table: Table
    plot: Plot | None = None
    shades: Mapping[tuple[str, str], int] | None = None


@dataclass(frozen=True)
class Standings:
    evaluation: Evaluation
    baseline: str
    arrangement: Arrangement
    faults: Survey | None
    """None if they were not sought."""

    @cached_property
    def scales(self) -> dict[str, Scale]:
        return scales(self.evaluation)

    @cached_property
    def comparison(self) -> list[Row]:
        return compare(self.evaluation, self.baseline)

    @cached_property
    def leaderboard(self) -> list[Row]:
        return with_marks(rank(self.evaluation), self.comparison)

    @cached_property
    def boards(self) -> list[Board]:
        return list(boards(self.leaderboard, self.evaluation, self.arrangement.groups))

    @property
    def legend(self) -> str:
        baseline = self.baseline if self.comparison else None
        lines = list(leaderboard.legend(self.arrangement.shown(self.leaderboard), self.boards, baseline))
        return " ".join(lines if self.arrangement.layout in PAPER_TABLES else [*lines, "The best system is in bold."])

    def rankings(self) -> Iterator[Panel]:
        if paper_tables := PAPER_TABLES.get(self.arrangement.layout):
            for board in boards(self.arrangement.shown(self.leaderboard), self.evaluation):
                yield from (Panel(board.docset, None, table) for table in paper_tables(board))
            return
        for board in self.boards:
            for metric in board.scales:
                table = leaderboard.ranking_table(board, metric, published_figures(self.evaluation))
                plot = interval_plot(board, metric, table.columns.index(leaderboard.INTERVAL))
                yield Panel(board.docset, metric, self._with_faults_and_times(table, board.docset), plot)

    def categories(self) -> Iterator[Panel]:
        for board in self.boards:
            for metric in board.scales if board.categories else ():
                table = leaderboard.category_table(board, metric, board.every_category)
                if len(board.every_category) > max(_MOST_CATEGORY_COLUMNS, len(table.rows)):
                    table = _turned(table, board, metric)
                yield Panel(board.docset, metric, table, shades=shades(board, metric))

    def comparisons(self) -> Iterator[Panel]:
        for board in boards(self.comparison, self.evaluation):
            yield from (Panel(board.docset, each, comparison_table(board, each, [OVERALL])) for each in board.scales)

    @cached_property
    def _faulty(self) -> Counter[tuple[str, str]]:
        return Counter((run, key.docset) for run, key in self.faults or ())

    def _with_faults_and_times(self, ranking: Table, docset: str) -> Table:
        runs = self.evaluation.runs
        if self.faults is not None:
            counts = {name: self._faulty[name, docset] for name in runs}
            cells = {name: FaultsCell(str(n), n, run=name) if n else number(0) for name, n in counts.items()}
            ranking = _with_column(ranking, Column("flagged", "summaries"), cells)
        if seconds := {name: number(run.seconds, 1) for name, run in runs.items() if run.seconds is not None}:
            ranking = _with_column(ranking, Column("seconds", "whole run"), seconds)
        return ranking


def _with_column(ranking: Table, column: Column, by_run: Mapping[str, Cell]) -> Table:
    def extended(row: Sequence[Cell]) -> list[Cell]:
        run = next((cell.run for cell in row if isinstance(cell, BoardCell)), "")
        return [*row, by_run.get(run, Cell())]

    sections = [replace(section, rows=list(map(extended, section.rows))) for section in ranking.sections]
    return Table(ranking.title, [*ranking.columns, column], sections)


def _turned(by_run: Table, board: Board, metric: str) -> Table:
    """A row for each category and a column for each run, since many rows read better than many columns."""
    names, *of_categories = zip(*by_run.rows, strict=True)
    rows = []
    for category, cells in zip(by_run.columns[1:], of_categories, strict=True):
        rows.append([Cell(category.title), number(board.topics(category.title, metric)), *cells])
    columns = [Column("category", is_label=True), Column("n"), *(Column(name.text) for name in names)]
    return Table(by_run.title, columns, [Section(rows[:1]), Section(rows[1:])])
