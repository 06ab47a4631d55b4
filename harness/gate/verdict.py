"""What a check found."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tacbench.claims.findings import Finding, Kind
from tacbench.faults.kinds import Fault, describe
from tacbench.faults.requirements import Unmet
from tacbench.gate.changes import Change
from tacbench.gate.history import Trend
from tacbench.gate.means import Mean, Paired
from tacbench.model import OVERALL, Corpus, Key

_MOST_REASONS = 2
_LONGEST_QUOTATION = 100  # characters
_TOTAL = (Fault.EMPTY, Fault.REFUSAL)  # faults that leave nothing else worth saying


def reasons_for(faults: Sequence[Finding], *others: str) -> str:
    """Says what is wrong with a summary, in one clause."""
    total = [fault for fault in faults if fault.kind in _TOTAL]
    firsts = {fault.kind: fault for fault in reversed(total or faults)}
    return _joined([*map(_reason, reversed(firsts.values())), *(() if total else others)])


def _reason(fault: Finding) -> str:
    if fault.kind != Kind.OMISSION:
        return describe(fault)
    return f'leaves out "{fault.source[:_LONGEST_QUOTATION]}{"…" * (len(fault.source) > _LONGEST_QUOTATION)}"'


def _joined(reasons: Iterable[str]) -> str:
    return ", and ".join(list(dict.fromkeys(filter(None, reasons)))[:_MOST_REASONS])


class Review(NamedTuple):
    """A summary that is worse in some way.

    Of its new `faults`, those `failing` fail the run by themselves. So does its `fall` in score, if `broken` says so.
    """

    change: Change
    faults: Sequence[Finding]
    failing: Sequence[Finding]
    fall: float
    broken: str

    @property
    def key(self) -> Key:
        return self.change.key

    @property
    def failure(self) -> str:
        """What fails the run, if anything."""
        return reasons_for(self.failing, self.broken)


class Rate(NamedTuple):
    """How many of the changed summaries gained a kind of fault, and how many lost it."""

    name: str
    gained: int
    lost: int
    p_value: float = 1.0
    fails: bool = False

    @property
    def failure(self) -> str:
        return f"are new in {self.gained:,} summaries and gone from {self.lost:,}, which is beyond noise" * self.fails


class Case(NamedTuple):
    """One thing that was checked. `failure` is empty if it passed."""

    name: str
    failure: str
    key: Key | None = None


@dataclass(frozen=True, repr=False)
class Verdict:
    """Whether a run passed, and why not. It is true if it passed.

    `unmet` has the requirements that each summary fails, and is None if there are none to meet. Of the `compared`
    summaries that have an accepted one, `changed` differ from it. If `is_sampled`, so many were reworded that their
    faults were judged by rate. `reviews` has the worst first. `accepted` is the verdict on what was just accepted.
    `since_first` has each mean at the first accept and now, by docset and metric.
    """

    corpus: Corpus
    unmet: Mapping[Key, Sequence[Unmet]] | None = None
    checked: int = 0
    compared: int = 0
    changed: int = 0
    is_sampled: bool = False
    new_keys: Sequence[Key] = ()
    scores: Mapping[str, Paired] = field(default_factory=dict)
    means: Sequence[Mean] = ()
    rates: Sequence[Rate] = ()
    drift: str = ""
    reviews: Sequence[Review] = ()
    missing_docsets: Sequence[str] = ()
    accepted: "Verdict | None" = None
    since_first: Mapping[tuple[str, str], Trend] = field(default_factory=dict)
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
        """Each failure, in a line."""
        return [f"{case.name} {case.failure}" for case in self.cases() if case.failure]

    def cases(self) -> Iterator[Case]:
        """Lists what was checked: the requirements, the run as a whole, and then each summary that fails."""
        if self.unmet is not None and not self.unmet:
            yield Case("requirements", "")
        for key, unmet in (self.unmet or {}).items():
            reasons = ", and ".join(f"{each.reason} ({each.name})" for each in unmet)
            yield Case(f"summary {self.corpus.name_of(key)}", reasons, key)
        for docset in self.missing_docsets:
            yield Case(f"docset {docset}", "is in the baseline, and missing from the run")
        yield from self._group_cases()
        yield from (Case(f"faults of {rate.name}", rate.failure) for rate in self.rates)
        if self.compared:
            yield Case("the summaries' length", self.drift)
        for review in filter(lambda review: review.failure, self.reviews):
            yield Case(f"summary {self.corpus.name_of(review.key)}", review.failure, review.key)

    def group_name(self, mean: Mean) -> str:
        """Names the topics that a mean is over."""
        if self.corpus.has_several_docsets:
            return f"docset {mean.docset}, {'overall' if mean.category == OVERALL else mean.category}"
        return "the overall score" if mean.category == OVERALL else f"category {mean.category}"

    def _group_cases(self) -> Iterator[Case]:
        """Gives one for each group, however many of its metrics failed."""
        failures: dict[str, list[str]] = {}
        for each in self.means:
            failures.setdefault(self.group_name(each), []).extend(
                [f"{each.failure} ({each.metric})"] * bool(each.failure)
            )
        return (Case(name, "; ".join(found)) for name, found in failures.items())
