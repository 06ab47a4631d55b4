"""What a check found."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tacbench.gate.rules import Finding
from tacbench.model import OVERALL, Key
from tacbench.results.evaluation import Evaluation


class Fall(NamedTuple):
    """A summary that scores less than it did. `failure` is empty unless that alone fails the gate."""

    key: Key
    change: float
    failure: str
    old: str
    new: str
    lost: Sequence[str]


class Case(NamedTuple):
    """One thing that was checked. `failure` is empty if it passed."""

    name: str
    failure: str


@dataclass(frozen=True, repr=False)
class Verdict:
    """`results` scores the accepted run and the current one. `falls` are the worst, and only on a failure."""

    results: Evaluation
    findings: Sequence[Finding]
    missing_docsets: Sequence[str]
    broken: Mapping[Key, str]
    falls: Sequence[Fall]
    unsupported_numbers: Mapping[Key, Sequence[str]]
    notes: Sequence[str]

    def __repr__(self) -> str:
        return f"Verdict(passed={self.passed}, failures={self.failures})"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def cases(self) -> list[Case]:
        return [
            *(
                Case(f"docset {docset}", "is in the baseline, and missing from the run")
                for docset in self.missing_docsets
            ),
            *(
                Case(f"docset {each.docset}, {'overall' if each.category == OVERALL else each.category}", each.failure)
                for each in self.findings
            ),
            *(Case(f"summary {key}", failure) for key, failure in self.broken.items()),
        ]

    @property
    def failures(self) -> list[str]:
        return [f"{name} {failure}" for name, failure in self.cases if failure]

    @property
    def passed(self) -> bool:
        return not self.failures
