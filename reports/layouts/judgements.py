"""Tables of Pyramid scores, and of how metrics agree with ratings."""

from collections.abc import Collection, Sequence

import pandas as pd

from tacbench import __version__
from tacbench.judgements.pyramid import Annotated
from tacbench.reports.layouts.scales import Row, Scale, counted, grouped, number, records, scales
from tacbench.reports.table import Cell, Column, Report, Section, Table
from tacbench.results.correlation import COEFFICIENTS
from tacbench.results.results import Results

_COEFFICIENT = Scale("correlation", factor=1)


def pyramid_report(annotations: Sequence[Annotated], rounding: str) -> Report:
    rows = pd.DataFrame(
        [(*each.key, each.run, each.annotator, each.score, each.units, each.repetitions) for each in annotations],
        columns=["topic", "docset", "run", "annotator", "score", "units", "repetitions"],
    )
    labels = ["topic", "docset", "run", "annotator"]
    columns = [*(Column(name, is_label=True) for name in labels), *map(Column, ["score", "units", "repetitions"])]
    lines = [
        [
            *(Cell(row[name]) for name in labels),
            number(row["score"], 4),
            number(row["units"]),
            number(row["repetitions"]),
        ]
        for row in records(rows)
    ]
    signature = f"tacbench:{__version__}|pyramid:modified|rounding:{rounding}|annotations:{len(rows)}"
    return Report([Table("Modified Pyramid scores", columns, [Section(lines)])], rows, signature)


def correlation_report(results: Results, exclude: Collection[str] = ()) -> Report:
    rows, names = results.correlate(exclude), {metric: scale.name for metric, scale in scales(results).items()}
    columns = [Column("metric", is_label=True), *(Column(name.title()) for name in COEFFICIENTS)]
    tables = []
    for docset, ratings in grouped(records(rows), "docset", "rating", "level", "metric", "coefficient").items():
        for rating, levels in ratings.items():
            sections = []
            for level, metrics in levels.items():
                lines = [[Cell(names[metric]), *map(_with_interval, each.values())] for metric, each in metrics.items()]
                first = next(iter(metrics.values()))[COEFFICIENTS[0]]
                heading = f"{level.title()} level ({counted(first['runs'], 'run')}, {counted(first['n'], 'topic')})"
                sections.append(Section(lines, heading))
            tables.append(Table(f"Docset {docset}, agreement with {names[rating]}", columns, sections))
    legend = [
        "System level: between the runs' means. Summary level: between runs on each topic, averaged over topics. "
        "The 95% intervals resample both runs and topics."
    ]
    return Report(tables, rows, results.signature, legend, results.notes, results.corpus.note)


def _with_interval(row: Row) -> Cell:
    return Cell(f"{_COEFFICIENT.text(row['correlation'])} {_COEFFICIENT.interval(row).text}".strip())
