"""The leaderboard's tables: for each docset, a ranking, and each metric by category."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import Self

from tacbench.errors import InputError
from tacbench.model import OVERALL
from tacbench.reports.formats import Layout, choice
from tacbench.reports.layouts.answer import answer, scale_lines
from tacbench.reports.layouts.board import MOST_CATEGORIES, Board, boards, run_cell
from tacbench.reports.layouts.fault_table import fault_legend, fault_table
from tacbench.reports.layouts.legends import marks_legend, units_legend
from tacbench.reports.layouts.papers import PAPER_TABLES
from tacbench.reports.layouts.row_groups import ChosenRows, RowGroup, row_groups
from tacbench.reports.layouts.scales import number
from tacbench.reports.table import Cell, Column, Report, Section, Table
from tacbench.results.comparison import TOO_FEW
from tacbench.results.evaluation import Evaluation, Row
from tacbench.results.inspection import Inspection
from tacbench.results.peers import PEERS, among_peers
from tacbench.results.published import Published, published_figures
from tacbench.results.ranking import rank
from tacbench.results.tradeoff import tradeoff_notes
from tacbench.statistics import FEWEST_TOPICS

INTERVAL = Column("95% interval")
_USAGE_COLUMNS = {
    "input_tokens": (Column("tokens in", "whole run"), 0),
    "output_tokens": (Column("tokens out", "whole run"), 0),
    "latency": (Column("latency", "s a request"), 2),
    "cost": (Column("cost", "whole run"), 4),
}
"""For each of a run's figures of usage, its column and decimals."""


def leaderboard_report(
    evaluation: Evaluation,
    baseline: str | None = None,
    layout: str = Layout.RANKING,
    focus: Collection[str] = (),
    rows: ChosenRows = (),
    inspection: Inspection | None = None,
) -> Report:
    """Lays out the answer and its tables. With an inspection, each ranking is followed by the faults by kind."""
    arrangement = Arrangement.of(layout, focus, rows, evaluation.run_names)
    shown, published = arrangement.shown(rank(evaluation, baseline)), published_figures(evaluation)
    arranged = list(boards(shown, evaluation, arrangement.groups))

    def leading(board: Board) -> str:
        return evaluation.leading_metric(list(board.scales))

    def tables(board: Board) -> Iterator[Table]:
        if arrangement.layout in PAPER_TABLES:
            return PAPER_TABLES[arrangement.layout](board)
        faults = fault_table(evaluation, inspection, board) if inspection else None
        return _ranking_tables(board, leading(board), published, faults)

    remarks = list(legend(shown, arranged, baseline))
    is_ranking = arrangement.layout is Layout.RANKING
    if inspection and inspection.is_complete and is_ranking:
        remarks += fault_legend(evaluation, inspection)
    if any(len(board.every_category) > MOST_CATEGORIES for board in arranged):
        remarks.append(f"Tables show the {MOST_CATEGORIES} largest categories; CSV and JSON have them all.")
    answers = (str(answer(evaluation, board, leading(board))) for board in arranged)
    return Report(
        [table for board in arranged for table in tables(board)],
        shown,
        evaluation.signature,
        remarks,
        evaluation.notes,
        evaluation.corpus.note,
        {"published": [each._asdict() for each in published]} if published else {},
        answer=[*answers, *tradeoff_notes(evaluation)] if is_ranking else (),
        terms=list(scale_lines(evaluation, arranged)),
    )


@dataclass(frozen=True)
class Arrangement:
    """Which rows a leaderboard has, and in what order."""

    layout: Layout
    focus: Collection[str]
    groups: Sequence[RowGroup]

    @classmethod
    def of(cls, layout: str, focus: Collection[str], rows: ChosenRows, run_names: Collection[str]) -> Self:
        """Refuses choices that do not go together."""
        chosen = choice(Layout, layout)
        if chosen is Layout.RANKING and focus:
            raise InputError("a focus needs the layout hits or whusum")
        if chosen is not Layout.RANKING and rows:
            raise InputError(f"chosen rows need the layout ranking; {chosen} has rows of its own")
        return cls(chosen, focus, row_groups(rows, run_names))

    def shown(self, leaderboard: list[Row]) -> list[Row]:
        return leaderboard if self.layout is Layout.RANKING else among_peers(leaderboard, self.focus)


def _ranking_tables(
    board: Board, leading: str, published: Sequence[Published], faults: Table | None
) -> Iterator[Table]:
    yield ranking_table(board, leading, published)
    if faults:
        yield faults
    if board.categories:
        yield from (category_table(board, metric, board.categories) for metric in board.scales)


def ranking_table(board: Board, metric: str, published: Sequence[Published]) -> Table:
    """Every metric's mean, in the order of one, which also gets its interval."""
    after_metric = list(board.scales).index(metric) + 1
    usage = [name for name in _USAGE_COLUMNS if any(board.of_run(run, name) is not None for run in board.runs(metric))]

    def measured(run: str) -> list[Cell]:
        row, scores = board.row(run, metric), [board.score(run, each) for each in board.scales]
        scores.insert(after_metric, board.scales[metric].interval(row))
        spent = [number(board.of_run(run, name), _USAGE_COLUMNS[name][1]) for name in usage]
        return [number(row["rank"] if row else None), run_cell(run), *scores, board.words(run), *spent]

    def cited(each: Published) -> list[Cell]:
        scores = [
            scale.cell({"score": each.recall[name]} if name in each.recall else None)
            for name, scale in board.scales.items()
        ]
        scores.insert(after_metric, Cell())
        return [Cell(), Cell(each.run), *scores, Cell(), *[Cell()] * len(usage)]

    citations: dict[str, list[list[Cell]]] = {}
    for each in published:
        if each.docset == board.docset:
            citations.setdefault(f"Published, not measured here ({each.source})", []).append(cited(each))
    metrics = list(map(board.column, board.scales))
    metrics.insert(after_metric, INTERVAL)
    ordering = "ranked by " * board.scales[metric].has_direction
    usage_columns = [_USAGE_COLUMNS[name][0] for name in usage]
    return Table(
        f"{board.title}, {ordering}{board.scales[metric].title}",
        [Column("#"), Column("run", is_label=True), *metrics, Column("words"), *usage_columns],
        [*board.sections(metric, measured), *(Section(rows, heading) for heading, rows in citations.items())],
    )


def category_table(board: Board, metric: str, categories: Sequence[str]) -> Table:
    shown = [OVERALL, *categories]
    return Table(
        board.titled(f"by category, {board.scales[metric].title}"),
        [Column("run", is_label=True), *(Column(each, f"n={board.topics(each, metric)}") for each in shown)],
        board.sections(metric, lambda run: [run_cell(run), *(board.score(run, metric, each) for each in shown)]),
    )


def legend(rows: Sequence[Row], arranged: Sequence[Board], baseline: str | None) -> Iterator[str]:
    if PEERS in rows[0]:
        yield "Means over topics. The peers are the systems that have no row of their own."
    else:
        is_short = any(row["category"] == OVERALL and row["n"] < FEWEST_TOPICS for row in rows)
        lacking = f" An interval needs {FEWEST_TOPICS} topics." if is_short else ""
        yield f"Means over topics, with 95% bootstrap intervals.{lacking}"
        if any(board.has_uneven_runs for board in arranged):
            yield "Runs are ranked on the topics that they share. One that has under half of another's is not ranked."
    yield from units_legend({name: scale for board in arranged for name, scale in board.scales.items()}.values())
    if baseline is not None:
        yield marks_legend(baseline)
        if needed := [row["topics_needed"] for row in rows if row["verdict"] == TOO_FEW]:
            yield f"Some figures have too few topics to test, and so no mark: most would need {mode(needed):,}."
