"""One run's scores by each measure, and any runs' scores topic by topic."""

from tacbench.reports.layouts.answer import scale_lines
from tacbench.reports.layouts.board import Board, boards
from tacbench.reports.layouts.scales import LOWER_IS_BETTER, MEASURE_NAMES, Scale, counted
from tacbench.reports.table import Cell, Column, Report, Section, Table
from tacbench.results.evaluation import SCORE_COLUMNS, Evaluation
from tacbench.results.ranking import rank


def score_report(evaluation: Evaluation) -> Report:
    (run,), rows = evaluation.run_names, rank(evaluation)
    arranged = list(boards(rows, evaluation))
    tables = [
        _score_table(evaluation, board, run, f"{run}, docset {board.docset}" if len(arranged) > 1 else run)
        for board in arranged
    ]
    terms = list(scale_lines(evaluation, arranged))
    return Report(tables, rows, evaluation.signature, (), evaluation.notes, evaluation.corpus.note, terms=terms)


def _score_table(evaluation: Evaluation, board: Board, run: str, name: str) -> Table:
    measures = {measure for metric in board.scales for measure in evaluation.metrics[metric].measures}
    titles = {measure: title for measure, title in MEASURE_NAMES.items() if measure in measures}
    if any(evaluation.measures[metric] not in MEASURE_NAMES for metric in board.scales):
        titles["score"] = "score"
    headlines = dict.fromkeys(titles.get(evaluation.measures[metric], "score") for metric in board.scales)
    are_percentages = all(scale.factor == 100 for scale in board.scales.values())

    def label(scale: Scale) -> str:
        topics = board.topics(metric=scale.metric)
        details = ["× 100"] * (scale.factor == 100 and not are_percentages)
        details += [LOWER_IS_BETTER] * (not scale.higher_is_better) + [f"n={topics}"] * (topics < board.topics())
        return f"{scale.name} ({', '.join(details)})" if details else scale.name

    lines = []
    for metric, scale in board.scales.items():
        row = board.row(run, metric)
        lines.append([Cell(label(scale)), *(scale.cell(row, measure) for measure in titles), scale.interval(row)])
    interval = Column("95% interval", f"of {' or '.join(headlines)}")
    size = f"{counted(board.topics(), 'item')} of {board.words(run).text} words"
    return Table(
        f"{name}: means{' × 100' * are_percentages} over {size}",
        [Column("metric", is_label=True), *map(Column, titles.values()), interval],
        [Section(lines)],
    )


def per_topic_report(evaluation: Evaluation) -> Report:
    """Every score, for CSV or JSON."""
    rows = [dict(zip(SCORE_COLUMNS, row, strict=True)) for row in evaluation.score_rows()]
    return Report((), rows, evaluation.signature, notes=evaluation.notes, caveat=evaluation.corpus.note)
