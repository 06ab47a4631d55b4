"""One run's recall, precision and F1, and the scores topic by topic."""

from tacbench.model import OVERALL
from tacbench.reports.layouts.board import boards
from tacbench.reports.layouts.scales import MEASURE_NAMES, counted, scales
from tacbench.reports.table import Cell, Column, Report, Section, Table
from tacbench.results.results import Results


def score_report(results: Results) -> Report:
    (run,), rows = results.run_names, results.leaderboard()
    interval = Column("95% interval", f"of {MEASURE_NAMES[results.headline]}")
    columns = [Column("metric", is_label=True), *map(Column, MEASURE_NAMES.values()), interval]
    arranged, tables = list(boards(rows, scales(results))), []
    for board in arranged:
        lines = [
            [Cell(scale.name), *(scale.cell(row, measure) for measure in MEASURE_NAMES), scale.interval(row)]
            for metric, scale in board.scales.items()
            for row in [board.row(run, metric, OVERALL)]
        ]
        name = f"{run}, docset {board.docset}" if len(arranged) > 1 else run
        title = f"{name}: means × 100 over {counted(board.topics(), 'item')} of {board.words(run).text} words"
        tables.append(Table(title, columns, [Section(lines)]))
    return Report(tables, rows, results.signature, notes=results.notes, caveat=results.corpus.note)


def per_topic_report(results: Results) -> Report:
    """The score frame itself, for CSV or JSON."""
    return Report((), results.scores, results.signature, notes=results.notes, caveat=results.corpus.note)
