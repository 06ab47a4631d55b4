"""What the checks of fact make of one summary, in a form that a baseline can keep, which halves the work of a check."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tacbench.gate.checks.doubts import load_models
from tacbench.gate.checks.facts import check_facts, fact_fault
from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Reading
from tacbench.metrics.grounding.metric import Grounding
from tacbench.metrics.metric import Evidence
from tacbench.model import digest


class Grounds(NamedTuple):
    """`fingerprint` covers the summary, its sources and the checks, so that stale grounds are never used."""

    fingerprint: str
    score: float
    faults: Sequence[Fault]


def grounds_of(reading: Reading, kept: Grounds | None = None) -> Grounds | None:
    """The kept grounds if they still hold, or else new ones. None where there are no documents."""
    if not reading.background.has_documents:
        return None
    background = reading.background
    fingerprint = digest([_signature(), reading.text, background.text, [each.date for each in background.documents]])
    if kept and kept.fingerprint == fingerprint:
        return kept
    score, faults = check_facts(reading.text, background.sources)
    return Grounds(fingerprint, stored_score(score), faults)


def stored_score(score: float) -> float:
    """A score to as many figures as a baseline keeps."""
    return float(f"{score:.4g}")


def overruled(faults: Sequence[Fault], opinion: Sequence[Evidence]) -> list[Fault]:
    """The faults, with a stronger metric's evidence deciding which whole sentences lack support."""
    details = [fault for fault in faults if fault.check is not Check.SENTENCE]
    unsupported = (each for each in opinion if (each.start, each.end) in each.unsupported)
    return details + [fact_fault(Check.SENTENCE, each.start, each.end, each.source) for each in unsupported]


def written_faults(grounds: Grounds) -> list[str]:
    """Each as its check, start, end and odds. A question mark ends a doubtful one."""
    return [f"{each.check} {each.start} {each.end} {each.odds:g}" + "?" * each.is_doubtful for each in grounds.faults]


def read_grounds(fingerprint: str, score: float, faults: Sequence[str]) -> Grounds:
    """The grounds that had these written faults. Their source sentences are not kept."""
    return Grounds(fingerprint, score, list(map(_read_fault, faults)))


def _read_fault(written: str) -> Fault:
    check, start, end, odds = written.removesuffix("?").split()
    return fact_fault(Check(check), int(start), int(end), odds=float(odds), is_doubtful=written.endswith("?"))


@cache
def _signature() -> str:
    return digest([Grounding().signature, *map(vars, load_models().values())])
