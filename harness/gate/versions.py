"""One version of a summary, with all that was found in it; and a fault that one version has beyond another."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from tacbench.claims.findings import Finding
from tacbench.claims.terms import terms_of
from tacbench.faults.draft import Original
from tacbench.gate.pairing import Said
from tacbench.metrics.metric import Evidence

SUPPORT = "grounding"
"""The metric whose evidence the gate always has."""

_FEWEST_INVENTED, _INVENTED = 3, 1.3  # words that the sources lack, and times as many as they have


@dataclass(frozen=True)
class Version:
    """A summary with its faults of `form`, and each metric's `findings` and doubts in the summary's order.

    `support` has what `grounding` made of each claim, by where that starts.
    """

    text: str
    original: Original
    form: Sequence[Finding]
    findings: Mapping[str, Sequence[Finding]]
    support: Mapping[int, Evidence]

    def likely_in(self, said: Said, metric: str) -> list[Finding]:
        """Gives a metric's likely findings in one claim."""
        every = self.findings.get(metric, ())
        first, last = (bisect_left(every, at, key=lambda each: each.start) for at in (said.claim.start, said.claim.end))
        return [each for each in every[first:last] if each.is_likely]

    def evidence(self, said: Said) -> Evidence:
        return self.support.get(said.claim.start) or Evidence(said.claim.start, said.claim.end, 0)

    def identity(self, finding: Finding) -> tuple[str, ...]:
        """Gives what is the same about a finding wherever it is: its kind, and the terms that it marks."""
        return finding.kind, *terms_of(self.text[finding.start : finding.end])

    def invents(self, said: Said, known: frozenset[str] = frozenset(), beyond: frozenset[str] = frozenset()) -> bool:
        """Whether most of a claim's words, or of those `beyond` some, are neither in the sources nor `known`."""
        content = self.original.content_of(said.claim.text) - beyond
        novel = len(content - self.original.content - known)
        return said.claim.start in self.support and novel >= max(_FEWEST_INVENTED, _INVENTED * (len(content) - novel))

    def supports(self, said: Said) -> bool:
        """Whether nothing was found against a claim."""
        return not self.likely_in(said, SUPPORT) and not self.invents(said)


class Fails(Enum):
    """When a new fault fails the run by itself. Any of them counts towards a rate."""

    ALWAYS = auto()
    IF_FEW_CHANGED = auto()
    NEVER = auto()


class Regression(NamedTuple):
    """A finding that the accepted summary did not have."""

    finding: Finding
    fails: Fails = Fails.IF_FEW_CHANGED
