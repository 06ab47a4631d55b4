"""Saying when the run that leads on `completeness` is clearly worse than another on keeping to the sources."""

from collections.abc import Iterator
from dataclasses import replace

from tacbench.errors import listing
from tacbench.model import OVERALL
from tacbench.results.comparison import BETTER, TOO_FEW, compare
from tacbench.results.evaluation import SYSTEM, Evaluation, Row
from tacbench.results.ranking import rank

_COMPLETENESS, _OF_SUPPORT = "completeness", ("grounding", "faithfulness")
_LEAST_GAP, _LEAST_UNTESTED_GAP = 0.02, 0.1


def tradeoff_notes(evaluation: Evaluation) -> Iterator[str]:
    """Gives a note for each leader of a docset, and each metric of support on which other systems clearly beat it."""
    of_support = [name for name in _OF_SUPPORT if name in evaluation.metrics]
    if len(evaluation.runs) < 2 or not of_support or evaluation.leading_metric() != _COMPLETENESS:
        return
    ranking = rank(replace(evaluation, metrics={_COMPLETENESS: evaluation.metrics[_COMPLETENESS]}))
    has_docsets = len({row["docset"] for row in ranking}) > 1
    for first in (row for row in ranking if row["rank"] == 1 and row["category"] == OVERALL):
        comparison = compare(evaluation, first["run"], of_support, by_category=False)
        rivals = [row for row in comparison if row["docset"] == first["docset"] and _is_clearly_better(row)]
        rivals.sort(key=lambda row: -row["difference"])
        where = f" in docset {first['docset']}" if has_docsets else ""
        for metric in of_support:
            if better := [row for row in rivals if row["metric"] == metric]:
                named = listing((f"{row['run']} ({row['score']:.3f})" for row in better), 3)
                yield (
                    f"{first['run']} leads on {_COMPLETENESS}{where}, but its {metric} "
                    f"({better[0]['baseline_score']:.3f}) is clearly worse than that of {named}."
                )


def _is_clearly_better(row: Row) -> bool:
    """Tells whether a system is significantly ahead or, on too few topics for a test, far ahead and never behind."""
    is_significant = row["verdict"] == BETTER and row["difference"] >= _LEAST_GAP
    is_sweep = row["verdict"] == TOO_FEW and not row["losses"] and row["difference"] >= _LEAST_UNTESTED_GAP
    return row["role"] == SYSTEM and bool(is_significant or is_sweep)
