"""Tables of how metrics agree with ratings."""

from collections.abc import Collection, Mapping

from tacbench.reports.layouts.board import docset_title
from tacbench.reports.layouts.scales import MARKS, MEASURE_NAMES, Scale, counted, grouped, scales
from tacbench.reports.table import DOWN, UP, Cell, Column, Report, Section, Table
from tacbench.results.coefficients import AUC, COEFFICIENTS, FEWEST_DRAWN_RUNS
from tacbench.results.correlation import FEWEST_RUNS, POOLED, correlate, shortage
from tacbench.results.evaluation import Evaluation, Row
from tacbench.statistics import ALPHA, FEWEST_TOPICS

_COEFFICIENT = Scale("correlation", "correlation")
_LABEL = Column("metric", is_label=True)
_LEVELS_LEGEND = (
    "System level: between the runs' means. Summary level: between runs on each topic, averaged over topics. "
    f"The 95% intervals resample topics, and runs too if there are {FEWEST_DRAWN_RUNS} or more."
)
_POOLED_LEGEND = (
    f"Pooled level: between all summaries at once, since there are under {FEWEST_RUNS} runs. "
    "The 95% intervals resample topics."
)
_AUC_LEGEND = (
    "AUC: how often a summary with the better rating outscores one with the worse, over all summaries. "
    "1 is perfect, and 0.5 is chance."
)
_TOO_FEW_LEGEND = (
    f"Too few to test: an interval or a mark needs {FEWEST_TOPICS} topics and, at system level, "
    f"{FEWEST_DRAWN_RUNS} runs."
)
_MARKS_LEGEND = (
    f"{UP} {DOWN}: agrees better or worse than the best other metric "
    f"(paired bootstrap, Holm-corrected over all pairs, p < {ALPHA})."
)
_DIRECTION_LEGEND = "Where lower is better, the sign is turned, so that above 0 is always agreement."


def correlation_report(evaluation: Evaluation, exclude: Collection[str] = ()) -> Report:
    rows, units = correlate(evaluation, exclude), scales(evaluation)
    names = {
        metric: f"{scale.name} {MEASURE_NAMES.get(evaluation.measures[metric], '')}".strip()
        for metric, scale in units.items()
    }
    correlations, areas = ([row for row in rows if (row["coefficient"] == AUC) == is_auc] for is_auc in (False, True))
    kinds = [(correlations, [Column(name.title()) for name in COEFFICIENTS]), (areas, [Column("AUC")])]
    tables = [
        Table(
            docset_title(evaluation.corpus, docset, f"agreement with {names[rating]}"),
            [_LABEL, *columns],
            [_section(level, metrics, names) for level, metrics in levels.items()],
        )
        for of_kind, columns in kinds
        for docset, ratings in grouped(of_kind, "docset", "rating", "level", "metric", "coefficient").items()
        for rating, levels in ratings.items()
    ]
    applies = {
        _LEVELS_LEGEND: any(row["level"] != POOLED for row in correlations),
        _POOLED_LEGEND: any(row["level"] == POOLED for row in correlations),
        _AUC_LEGEND: bool(areas),
        _TOO_FEW_LEGEND: any(shortage(row["level"], row["n"], row["runs"]) for row in rows),
        _MARKS_LEGEND: any(row["rival"] for row in rows),
        _DIRECTION_LEGEND: not all(scale.higher_is_better for scale in units.values()),
    }
    legend = [line for line, does_apply in applies.items() if does_apply]
    return Report(tables, rows, evaluation.signature, legend, evaluation.notes, evaluation.corpus.note)


def _section(level: str, metrics: Mapping[str, Mapping[str, Row]], names: Mapping[str, str]) -> Section:
    sizes = {metric: next(iter(rows.values())) for metric, rows in metrics.items()}
    runs, topics = (max(row[size] for row in sizes.values()) for size in ("runs", "n"))
    lines = []
    for metric, rows in metrics.items():
        fewer = f" (n={sizes[metric]['n']})" if sizes[metric]["n"] < topics else ""
        lines.append([Cell(names[metric] + fewer), *map(_with_interval, rows.values())])
    return Section(lines, f"{level.title()} level ({counted(runs, 'run')}, {counted(topics, 'topic')})")


def _with_interval(row: Row) -> Cell:
    text = f"{_COEFFICIENT.text(row['correlation'])} {_COEFFICIENT.interval(row).text}".strip()
    return Cell(text, mark=MARKS.get(row["verdict"], ""), is_interval=True)
