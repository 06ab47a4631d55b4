"""The page's tables of means, which are written out so that they need no script."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from tacbench.model import OVERALL
from tacbench.reports.html.plots import Plot, interval_plot, shades
from tacbench.reports.html.trade import Trades, trades
from tacbench.reports.layouts import leaderboard
from tacbench.reports.layouts.answer import Answer, answer
from tacbench.reports.layouts.board import Board, BoardCell, boards
from tacbench.reports.layouts.differences import comparison_table
from tacbench.reports.layouts.fault_table import fault_table
from tacbench.reports.layouts.leaderboard import Arrangement
from tacbench.reports.layouts.papers import PAPER_TABLES
from tacbench.reports.layouts.scales import Scale, number, scales
from tacbench.reports.table import Cell, Column, Section, Table
from tacbench.results.comparison import compare, with_marks
from tacbench.results.evaluation import Evaluation, Row
from tacbench.results.inspection import Inspection
from tacbench.results.published import published_figures
from tacbench.results.ranking import rank

_MOST_CATEGORY_COLUMNS = 8


class Panel(NamedTuple):
    """A table, and when it shows. One with no metric shows under every metric."""

    docset: str
    metric: str | None
    table: Table
    plot: Plot | None = None
    shades: Mapping[tuple[str, str], int] | None = None
    answer: Answer | None = None


@dataclass(frozen=True)
class Standings:
    evaluation: Evaluation
    baseline: str
    arrangement: Arrangement
    inspection: Inspection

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
            for metric in self._metrics(board):
                # The ranking's own metric is the first column, which a phone has room for.
                turned = replace(board, scales={metric: board.scales[metric], **board.scales})
                table = self._with_times(leaderboard.ranking_table(turned, metric, published_figures(self.evaluation)))
                plot = interval_plot(board, metric, table.columns.index(leaderboard.INTERVAL))
                yield Panel(board.docset, metric, table, plot, answer=answer(self.evaluation, board, metric))

    def categories(self) -> Iterator[Panel]:
        for board in self.boards:
            for metric in self._metrics(board) if board.categories else ():
                table = leaderboard.category_table(board, metric, board.every_category)
                if len(board.every_category) > max(_MOST_CATEGORY_COLUMNS, len(table.rows)):
                    table = _turned(table, board, metric)
                yield Panel(board.docset, metric, table, shades=shades(board, metric))

    def comparisons(self) -> Iterator[Panel]:
        for board in boards(self.comparison, self.evaluation):
            for metric in self._metrics(board):
                yield Panel(board.docset, metric, comparison_table(board, metric, [OVERALL]))

    def faults(self) -> Iterator[Panel]:
        for board in self.boards:
            if table := fault_table(self.evaluation, self.inspection, board):
                yield Panel(board.docset, None, table)

    def trades(self) -> list[Trades]:
        unasked, support = self.inspection.unasked, self.inspection.support
        others = {board.docset: board for board in boards(rank(unasked), unasked)} if unasked else {}
        found = (trades(self.evaluation, board, others.get(board.docset), support) for board in self.boards)
        return list(filter(None, found))

    def _metrics(self, board: Board) -> list[str]:
        """Lists the leading metric first, since with no script every panel shows, in this order."""
        return list(dict.fromkeys([self.evaluation.leading_metric(list(board.scales)), *board.scales]))

    def _with_times(self, ranking: Table) -> Table:
        runs = self.evaluation.runs.items()
        seconds = {name: number(run.seconds, 1) for name, run in runs if run.seconds is not None}
        return _with_column(ranking, Column("seconds", "whole run"), seconds) if seconds else ranking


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
