"""Lines that say how to read a table."""

from collections.abc import Iterable, Iterator

from tacbench.errors import listing
from tacbench.reports.layouts.scales import Scale
from tacbench.reports.table import DOWN, UP
from tacbench.statistics import ALPHA


def marks_legend(baseline: str) -> str:
    return (
        f"{UP} {DOWN}: better or worse than {baseline} by more than luck explains, allowing for the number of runs "
        f"(paired permutation test, Holm-corrected p < {ALPHA})."
    )


def units_legend(scales: Iterable[Scale]) -> Iterator[str]:
    """Each metric's unit, if they differ. A table's title has only the unit of the one that orders it."""
    names: dict[str, list[str]] = {}
    for scale in scales:
        names.setdefault(scale.unit or "own scale", []).append(scale.name)
    if len(names) > 1:
        yield " ".join(f"{listing(of_unit, 20)}: {unit}." for unit, of_unit in names.items())
