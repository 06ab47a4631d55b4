"""Which system leads on a metric, and how sure its lead over each of the others is."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from tacbench.results.comparison import compare
from tacbench.results.evaluation import SYSTEM, Evaluation, Row


@dataclass(frozen=True)
class Lead:
    """The systems in first place, and the others by the verdict of their test against the first of those."""

    leaders: Sequence[str]
    score: float
    rivals: Mapping[str, Sequence[str]]
    topics_needed: int | None
    """How many topics it would take to test every rival, if there are too few."""


def lead_among(ranking: Iterable[Row], evaluation: Evaluation) -> Lead | None:
    """Finds the lead in the overall rows of one docset and metric, which are in order. None if no system is ranked."""
    systems = [row for row in ranking if row["role"] == SYSTEM]
    if not systems or not (first := systems[0])["rank"]:
        return None
    leaders = [row["run"] for row in systems if row["rank"] == first["rank"]]
    comparison = compare(evaluation, first["run"], [first["metric"]], by_category=False)
    by_run = {row["run"]: row for row in comparison if row["docset"] == first["docset"]}
    tests = [by_run[row["run"]] for row in systems if row["run"] in by_run and row["run"] not in leaders]
    rivals: dict[str, list[str]] = {}
    for test in tests:
        rivals.setdefault(test["verdict"], []).append(test["run"])
    needed = max(filter(None, (test["topics_needed"] for test in tests)), default=None)
    return Lead(leaders, first["score"], rivals, needed)
