"""One self-contained page. Its tables are plain HTML; the script adds switches, sorting and single topics."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from tacbench.model import OVERALL
from tacbench.reports.html.plots import Plot, interval_plot, shades
from tacbench.reports.html.templates import fill
from tacbench.reports.html.topics import shown_topics, topic_data
from tacbench.reports.layouts import comparison, leaderboard
from tacbench.reports.layouts.board import Board, boards
from tacbench.reports.layouts.scales import number, scales
from tacbench.reports.table import Column, Table
from tacbench.results.comparison import compare
from tacbench.results.evaluation import Evaluation
from tacbench.results.published import published_figures
from tacbench.results.ranking import rank


class View(NamedTuple):
    """What the page shows for one docset and metric."""

    docset: str
    metric: str
    ranking: Table
    plot: Plot
    categories: Table | None
    comparison: Table | None


def render_page(results: Evaluation, baseline: str | None, text: bool, *_: object) -> str:
    names, units = results.run_names, scales(results)
    baseline = baseline or ("lead" if "lead" in names else names[0])
    rows, topics = rank(results, baseline), shown_topics(results, text)
    arranged = list(boards(rows, units))
    compared = {board.docset: board for board in boards(compare(results, baseline), units)}
    return fill(
        "page.html.j2",
        results=results,
        baseline=baseline,
        docsets=[board.docset for board in arranged],
        scales=units,
        lead_metric=results.leading_metric(),
        views=[view for board in arranged for view in _views(board, compared.get(board.docset), results)],
        shades=shades,
        legend=list(leaderboard.legend(rows, arranged, baseline if compared else None)),
        comparison_legend=comparison.COLUMNS_LEGEND,
        text=text,
        shown_topics=len(topics),
        data=topic_data(results, topics, units, text) | {"baseline": baseline},
    )


def _views(board: Board, compared: Board | None, results: Evaluation) -> Iterator[View]:
    seconds = {name: run.seconds for name, run in results.runs.items() if run.seconds is not None}
    for metric in board.scales:
        ranking = leaderboard.ranking_table(board, metric, published_figures(results))
        yield View(
            board.docset,
            metric,
            _with_times(ranking, seconds) if seconds else ranking,
            interval_plot(board, metric),
            leaderboard.category_table(board, metric, board.categories) if board.categories else None,
            comparison.comparison_table(compared, metric, [OVERALL])
            if compared and metric in compared.scales
            else None,
        )


def _with_times(ranking: Table, seconds: Mapping[str, float]) -> Table:
    sections = [
        replace(section, rows=[[*row, number(seconds.get(row[1].text), 1)] for row in section.rows])
        for section in ranking.sections
    ]
    return Table(ranking.title, [*ranking.columns, Column("seconds", "all docsets")], sections)
