"""The leaderboard's tables: for each docset, a ranking, and each metric by category."""

from collections.abc import Collection, Iterator, Sequence

import pandas as pd

from tacbench.errors import InputError
from tacbench.model import OVERALL
from tacbench.reports.formats import Layout, choice
from tacbench.reports.layouts.board import MOST_CATEGORIES, Board, boards
from tacbench.reports.layouts.papers import hits_tables, whusum_tables
from tacbench.reports.layouts.scales import number, scales
from tacbench.reports.table import DOWN, UP, Cell, Column, Report, Section, Table
from tacbench.results.comparison import TOO_FEW
from tacbench.results.frame import lead_metric
from tacbench.results.peers import PEERS
from tacbench.results.published import Published
from tacbench.results.results import Results
from tacbench.statistics import ALPHA, FEWEST_TOPICS


def leaderboard_report(
    results: Results, baseline: str | None = None, layout: str = Layout.RANKING, focus: Collection[str] = ()
) -> Report:
    chosen = choice(Layout, layout)
    if chosen is Layout.RANKING and focus:
        raise InputError("a focus needs the layout hits or whusum")
    rows = results.leaderboard(baseline) if chosen is Layout.RANKING else results.among_peers(focus, baseline)
    arranged = list(boards(rows, scales(results)))
    layouts = {
        Layout.RANKING: lambda board: _ranking_tables(board, results.published),
        Layout.HITS: hits_tables,
        Layout.WHUSUM: whusum_tables,
    }
    return Report(
        [table for board in arranged for table in layouts[chosen](board)],
        rows,
        results.signature,
        list(legend(rows, arranged, baseline)),
        results.notes,
        results.corpus.note,
        {"published": [each._asdict() for each in results.published]} if results.published else {},
    )


def _ranking_tables(board: Board, published: Sequence[Published]) -> Iterator[Table]:
    yield ranking_table(board, lead_metric(list(board.scales)), published)
    if board.categories:
        yield from (category_table(board, metric) for metric in board.scales)


def ranking_table(board: Board, metric: str, published: Sequence[Published]) -> Table:
    """Every metric's mean, in the order of one, which also gets its interval."""
    before = list(board.scales).index(metric) + 1

    def line(rank: Cell, name: str, scores: list[Cell], interval: Cell, words: Cell) -> list[Cell]:
        return [rank, Cell(name), *scores[:before], interval, *scores[before:], words]

    def measured(run: str) -> list[Cell]:
        row, scores = board.row(run, metric), [board.score(run, each) for each in board.scales]
        return line(
            number(row["rank"] if row else None), run, scores, board.scales[metric].interval(row), board.words(run)
        )

    cited: dict[str, list[list[Cell]]] = {}
    for each in published:
        scores = [
            Cell(s.text(each.recall[name]), each.recall[name]) if name in each.recall else Cell()
            for name, s in board.scales.items()
        ]
        if each.docset == board.docset and any(cell.text for cell in scores):
            cited.setdefault(each.source, []).append(line(Cell(), each.run, scores, Cell(), Cell()))
    metrics = list(map(board.column, board.scales))
    return Table(
        f"{board.title}, ranked by {board.scales[metric].title}",
        [
            Column("#"),
            Column("run", is_label=True),
            *metrics[:before],
            Column("95% interval"),
            *metrics[before:],
            Column("words"),
        ],
        [
            *board.sections(metric, measured),
            *(Section(rows, f"Published, not measured here ({source})") for source, rows in cited.items()),
        ],
    )


def category_table(board: Board, metric: str) -> Table:
    shown = [OVERALL, *board.categories]
    return Table(
        f"Docset {board.docset} by category, {board.scales[metric].title}",
        [Column("run", is_label=True), *(Column(each, f"n={board.topics(each, metric)}") for each in shown)],
        board.sections(metric, lambda run: [Cell(run), *(board.score(run, metric, each) for each in shown)]),
    )


def legend(rows: pd.DataFrame, arranged: Sequence[Board], baseline: str | None) -> Iterator[str]:
    if PEERS in rows:
        yield "Means over topics. The peers are the systems that have no row of their own."
    else:
        yield f"Means over n topics. An interval is a 95% bootstrap over topics, and needs {FEWEST_TOPICS} of them."
    if baseline is not None:
        yield marks_legend(baseline)
        if (rows["verdict"] == TOO_FEW).any():
            yield f"A column of under {FEWEST_TOPICS} topics is too small to test, and has no marks."
    if any(len(board.rows) - 1 > MOST_CATEGORIES for board in arranged):
        yield f"Tables show the {MOST_CATEGORIES} largest categories; CSV and JSON have them all."


def marks_legend(baseline: str) -> str:
    return f"{UP} {DOWN}: better or worse than {baseline} (paired permutation test, Holm-corrected p < {ALPHA})."
