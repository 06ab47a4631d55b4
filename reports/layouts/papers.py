"""The tables of the two papers, which set a few runs against the field of peers."""

from collections.abc import Iterator
from dataclasses import replace

from tacbench.model import OVERALL
from tacbench.reports.formats import Layout
from tacbench.reports.layouts.board import Board, run_cell
from tacbench.reports.table import Cell, Column, Section, Table
from tacbench.results.peers import BEST, MEAN, MEDIAN, PEERS, WORST


def hits_tables(board: Board) -> Iterator[Table]:
    """HITS figures 1 and 2: the best, median and mean peer, then the runs in focus."""
    for title, metrics in _kinds(board):
        field = [run for run in (BEST, MEDIAN, MEAN) if run in board.runs(metrics[0])]
        sections = [Section([_scores(board, run, metrics) for run in runs]) for runs in (field, _focus(board)) if runs]
        yield Table(f"{board.title}, {title}", _columns(board, metrics), sections)


def whusum_tables(board: Board) -> Iterator[Table]:
    """WHUSUM tables 1 to 4, with the peers' range, and 5 and 6, which go by run and then category."""
    for title, metrics in _kinds(board):
        rows = [[Cell("peers' range"), *(_range(board, metric) for metric in metrics)]]
        focus = [_scores(board, run, metrics) for run in _focus(board)]
        yield Table(
            f"{board.title}, {title}", _columns(board, metrics), [Section(each) for each in (rows, focus) if each]
        )
        if board.categories and focus:
            columns = [Column("category", is_label=True), Column("n"), *(Column(board.scales[m].name) for m in metrics)]
            sections = [
                Section([_in_category(board, run, metrics, each) for each in board.categories], run)
                for run in _focus(board)
            ]
            yield Table(board.titled(f"by category, {title}"), columns, sections)


PAPER_TABLES = {Layout.HITS: hits_tables, Layout.WHUSUM: whusum_tables}


def _kinds(board: Board) -> Iterator[tuple[str, list[str]]]:
    """A title and its metrics: the automatic ones of each unit, and the manual ones."""
    kinds: dict[str, list[str]] = {}
    for metric, scale in board.scales.items():
        title = "manual metrics" if scale.is_rating else ", ".join(filter(None, ["automatic metrics", scale.unit]))
        kinds.setdefault(title, []).append(metric)
    return iter(kinds.items())


def _focus(board: Board) -> list[str]:
    return [run for run, role in board.runs(next(iter(board.scales))).items() if role != PEERS]


def _columns(board: Board, metrics: list[str]) -> list[Column]:
    return [Column("run", is_label=True), *map(board.column, metrics)]


def _scores(board: Board, run: str, metrics: list[str], category: str = OVERALL) -> list[Cell]:
    # Bold would claim a lead over peers that have no row.
    cells = (board.score(run, metric, category) for metric in metrics)
    return [run_cell(run), *(replace(cell, is_best=False) for cell in cells)]


def _in_category(board: Board, run: str, metrics: list[str], category: str) -> list[Cell]:
    return [Cell(category), Cell(str(board.topics(category, metrics[0]))), *_scores(board, run, metrics, category)[1:]]


def _range(board: Board, metric: str) -> Cell:
    worst, best = board.row(WORST, metric), board.row(BEST, metric)
    return board.scales[metric].between(*sorted([worst["score"], best["score"]])) if worst and best else Cell()
