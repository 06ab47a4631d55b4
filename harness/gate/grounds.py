"""What `grounding` makes of one summary, in a form that a baseline can keep, which halves the work of a check."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from tacbench.gate.checks.reading import Reading
from tacbench.metrics.grounding import support
from tacbench.metrics.grounding.claims import Claim, Finding, Kind
from tacbench.metrics.grounding.metric import Grounding
from tacbench.metrics.grounding.weights import summary_score
from tacbench.metrics.metric import Evidence
from tacbench.model import digest


class Grounds(NamedTuple):
    """`fingerprint` covers the summary, its sources and the metric, so that stale grounds are never used."""

    fingerprint: str
    score: float
    claims: Sequence[Claim]


def grounds_of(reading: Reading, kept: Grounds | None = None) -> Grounds | None:
    """The kept grounds if they still hold, or else new ones. None where there are no documents."""
    if not reading.background.has_documents:
        return None
    background = reading.background
    fingerprint = digest([_signature(), reading.text, background.text, [each.date for each in background.documents]])
    if kept and kept.fingerprint == fingerprint:
        return kept
    claims = support.check(reading.text, background.sources)
    return Grounds(fingerprint, stored_score(summary_score([claim.score for claim in claims])), claims)


def stored_score(score: float) -> float:
    """A score to as many figures as a baseline keeps."""
    return float(f"{score:.4g}")


def overruled(claims: Sequence[Claim], opinion: Sequence[Evidence]) -> list[Claim]:
    """The claims, with a stronger metric's evidence deciding which whole sentences lack support."""
    details = [
        claim._replace(findings=tuple(each for each in claim.findings if each.kind is not Kind.SENTENCE))
        for claim in claims
    ]
    sentences = [
        Claim(each.start, each.end, each.score, each.source, (Finding(Kind.SENTENCE, each.start, each.end),))
        for each in opinion
        if (each.start, each.end) in each.unsupported
    ]
    return details + sentences


def written_findings(grounds: Grounds) -> list[str]:
    """Each as its kind, start and end."""
    return [" ".join(map(str, finding)) for claim in grounds.claims for finding in claim.findings]


def read_grounds(fingerprint: str, score: float, findings: Sequence[str]) -> Grounds:
    """The grounds that had these written findings. Their source sentences are not kept."""
    found = tuple(Finding(Kind(kind), int(start), int(end)) for kind, start, end in map(str.split, findings))
    return Grounds(fingerprint, score, [Claim(0, 0, score, "", found)])


@cache
def _signature() -> str:
    return Grounding().signature
