"""The table of Pyramid scores."""

from collections.abc import Sequence

from tacbench.judgements.pyramid import Annotated
from tacbench.reports.layouts.scales import number
from tacbench.reports.table import Cell, Column, Report, Section, Table

_LABELS = ["topic", "docset", "run", "annotator"]
_FIGURES = ["score", "units", "repetitions"]


def pyramid_report(annotations: Sequence[Annotated], rounding: str) -> Report:
    rows, lines = [], []
    for each in annotations:
        labels = [*each.key, each.run, each.annotator]
        rows.append(dict(zip(_LABELS + _FIGURES, [*labels, each.score, each.units, each.repetitions], strict=True)))
        lines.append([*map(Cell, labels), number(each.score, 4), number(each.units), number(each.repetitions)])
    columns = [*(Column(name, is_label=True) for name in _LABELS), *map(Column, _FIGURES)]
    signature = f"pyramid[modified|rounding:{rounding}]|annotations:{len(rows)}"
    return Report([Table("Modified Pyramid scores", columns, [Section(lines)])], rows, signature)
