"""Tables of runs against a baseline."""

from tacbench.errors import InputError
from tacbench.model import OVERALL
from tacbench.reports.layouts.board import Board, boards, run_cell
from tacbench.reports.layouts.legends import marks_legend
from tacbench.reports.layouts.scales import Scale, counted, number, p_value
from tacbench.reports.table import Cell, Column, Report, Section, Table
from tacbench.results.comparison import TOO_FEW, compare
from tacbench.results.evaluation import SYSTEM, Evaluation, Row
from tacbench.statistics import POWER

COLUMNS_LEGEND = (
    "diff.: the mean difference over topics. p: the chance of a gap this large by luck alone. "
    "Holm p: the same, allowing for how many runs are tested; it decides the mark. W/T/L: topics won, tied and lost. "
    f"can detect: the smallest true difference that gets a mark {POWER:.0%} of the time, "
    "or the topics needed before even a clean sweep could."
)
_COLUMNS = [
    Column("run", is_label=True),
    *map(Column, ["diff.", "95% interval", "p", "Holm p", "W/T/L", "can detect", "words"]),
]


def comparison_report(evaluation: Evaluation, baseline: str) -> Report:
    rows = compare(evaluation, baseline)
    if not rows:
        raise InputError(f"the baseline {baseline} has no docset in common with another run")
    tables = [
        comparison_table(board, metric, [OVERALL, *board.categories])
        for board in boards(rows, evaluation)
        for metric in board.scales
    ]
    legend = [marks_legend(baseline), COLUMNS_LEGEND]
    return Report(tables, rows, evaluation.signature, legend, evaluation.notes, evaluation.corpus.note)


def comparison_table(board: Board, metric: str, categories: list[str]) -> Table:
    scale, sections = board.scales[metric], []
    for category in categories:
        if rows := sorted(board.rows[category].get(metric, {}).values(), key=_best_system_first):
            widest = max(rows, key=lambda row: row["n"])
            facts = [counted(widest["n"], "topic"), f"baseline {scale.text(widest['baseline_score'])}"]
            facts += [f"{words} words"] if (words := number(widest["baseline_words"]).text) else []
            facts += ["too few to test"] if all(row["verdict"] == TOO_FEW for row in rows) else []
            sections.append(Section([_cells(row, scale) for row in rows], f"{category} ({', '.join(facts)})"))
    baseline = next(iter(board.rows[OVERALL][metric].values()))["baseline"]
    return Table(board.titled(f"against {baseline}, {scale.title}"), _COLUMNS, sections)


def _best_system_first(row: Row) -> tuple[bool, float]:
    return row["role"] != SYSTEM, -row["difference"] if row["higher_is_better"] else row["difference"]


def _cells(row: Row, scale: Scale) -> list[Cell]:
    is_tested = row["verdict"] != TOO_FEW
    return [
        run_cell(row["run"]),
        scale.cell(row, "difference", "+"),
        scale.interval(row, "+"),
        *(p_value(row[name]) if is_tested else Cell() for name in ("p_value", "p_adjusted")),
        Cell(f"{row['wins']}/{row['ties']}/{row['losses']}", row["wins"] - row["losses"]),
        scale.cell(row, "detectable") if is_tested else Cell(f"needs {row['topics_needed']:,} topics"),
        number(row["words"]),
    ]
