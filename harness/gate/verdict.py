"""What a check found."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.fault_rules import Rate
from tacbench.gate.score_rules import Finding, Paired
from tacbench.model import OVERALL, Corpus, Key

_MOST_REASONS = 2


def joined_reasons(reasons: Iterable[str]) -> str:
    """The first few that differ, as one clause."""
    distinct = list(dict.fromkeys(filter(None, reasons)))
    return ", and ".join(distinct[:_MOST_REASONS])


class Review(NamedTuple):
    """A summary that is worse in some way. `old` is None for a new topic.

    Of its new `faults`, those `failing` fail the run by themselves. So does its `fall` in score, if `broken` says so.
    """

    key: Key
    old: str | None
    new: str
    faults: Sequence[Fault]
    failing: Sequence[Fault]
    fall: float
    broken: str

    @property
    def failure(self) -> str:
        """What fails the run, if anything. A plain fault in the text says more than the fall that it causes."""
        is_explained = any(fault.is_plain and fault.check is not Check.LENGTH for fault in self.failing)
        reasons = ["" if is_explained else self.broken, *(fault.reason for fault in self.failing)]
        return joined_reasons(reasons)


class Case(NamedTuple):
    """One thing that was checked. `failure` is empty if it passed."""

    name: str
    failure: str


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether a run passed, and why not. It is true if it passed.

    Of the `compared` summaries that have an accepted one, `changed` differ from it. If `is_sampled`, those are so many
    that their faults were judged by rate. `reviews` has the worst first.
    """

    corpus: Corpus
    compared: int
    changed: int
    is_sampled: bool
    new_keys: Sequence[Key]
    scores: Mapping[str, Paired]
    findings: Sequence[Finding]
    rates: Sequence[Rate]
    drift: str
    reviews: Sequence[Review] = ()
    missing_docsets: Sequence[str] = ()
    signature: str = ""
    notes: Sequence[str] = ()

    def __repr__(self) -> str:
        return f"Verdict(passed={self.passed}, failures={self.failures})"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def passed(self) -> bool:
        return not self.failures

    @cached_property
    def failures(self) -> list[str]:
        """Each regression, in a line."""
        return [f"{name} {failure}" for name, failure in self.cases() if failure]

    def cases(self) -> Iterator[Case]:
        for docset in self.missing_docsets:
            yield Case(f"docset {docset}", "is in the baseline, and missing from the run")
        yield from self._group_cases()
        yield from (Case(f"faults of {rate.name}", rate.failure) for rate in self.rates)
        yield Case("the summaries' length", self.drift)
        yield from (Case(f"summary {review.key}", review.failure) for review in self.reviews if review.failure)

    def _group_cases(self) -> Iterator[Case]:
        """One for each group, however many of its metrics failed."""
        failures: dict[str, list[str]] = {}
        for each in self.findings:
            name = f"docset {each.docset}, {'overall' if each.category == OVERALL else each.category}"
            failures.setdefault(name, []).extend([f"{each.failure} ({each.metric})"] if each.failure else [])
        return (Case(name, "; ".join(found)) for name, found in failures.items())
