"""What is wrong with each summary, by the metrics' findings and the checks of form, and how often by kind."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.claims.findings import Finding, Kind
from tacbench.faults.kinds import Fault, describe
from tacbench.faults.survey import survey
from tacbench.metrics.catalog import DEFAULT_WITH_DOCUMENTS
from tacbench.metrics.metric import Evidence, Needs
from tacbench.metrics.scorer import Scorer
from tacbench.model import Key
from tacbench.processes import within_cores
from tacbench.results.compliance import Compliance
from tacbench.results.evaluation import Evaluation
from tacbench.results.scoring import evaluate

SUPPORT_METRICS = ("faithfulness", "grounding")
"""The metrics that hold claims against the sources, the better first."""
_MANY_SUMMARIES = 5_000  # take some seconds


class Concern(StrEnum):
    """What a kind of fault is about, in the order that tables show them."""

    FACT = "fact"
    REQUIREMENT = "requirement"
    FORM = "form"
    OTHER = "other"


class FaultKind(NamedTuple):
    name: str
    concern: Concern
    meaning: str


class Flag(NamedTuple):
    """A likely fault in `summary[start:end]`, the reason in words, and the source text that shows it."""

    kind: FaultKind
    start: int
    end: int
    reason: str
    source: str = ""


@dataclass(frozen=True)
class Inspection:
    """Every offset is into a whole summary, though a metric may have seen it cut."""

    evidence: Mapping[tuple[str, Key], Mapping[str, Sequence[Evidence]]]
    """By run and key, and then by metric."""
    flags: Mapping[tuple[str, Key], Sequence[Flag]]
    """By run and key, for the summaries that have any."""
    support: str | None
    """The metric that checked the facts, if any did."""
    is_complete: bool
    """Whether faults were sought, so that they can be counted. If not, there is only what the scores gave."""
    unchecked: int
    """How many summaries' facts were not checked."""
    unasked: Evaluation | None
    """The scores of the metrics that were run only for their findings."""

    def omissions(self, run: str, key: Key) -> list[str]:
        """Lists what a summary leaves out, weightiest first. These are no flags, since every summary has some."""
        claims = (claim for evidence in self.evidence.get((run, key), {}).values() for claim in evidence)
        findings = (finding for claim in claims for finding in claim.findings)
        return list(dict.fromkeys(each.source for each in findings if each.kind == Kind.OMISSION and each.is_likely))

    @cached_property
    def kinds(self) -> list[FaultKind]:
        """The kinds that were found, by concern, and then the commonest first."""
        found = Counter(flag.kind for flags in self.flags.values() for flag in flags)
        return sorted(found, key=lambda kind: (list(Concern).index(kind.concern), -found[kind], kind.name))

    @cached_property
    def counts(self) -> Counter[tuple[str, str, FaultKind]]:
        """How many summaries have a fault, by run, docset and kind."""
        return Counter(
            (run, key.docset, kind) for (run, key), flags in self.flags.items() for kind in {f.kind for f in flags}
        )


def inspect_runs(evaluation: Evaluation, *, form: bool = True, content: bool = False) -> Inspection:
    """Gathers the metrics' findings, and with `form` checks each summary's form.

    With `content`, the default metrics for documents give their findings too, though they were not asked to score.
    """
    count = sum(len(run.summaries) for run in evaluation.runs.values())
    if form and count > _MANY_SUMMARIES:
        message = "Checking %s summaries for faults. --no-faults, or faults=False, skips this."
        logging.getLogger("tacbench").info(message, f"{count:,}")
    unasked = _by_unasked_metrics(evaluation) if content else None
    evaluations = list(filter(None, [evaluation, unasked]))
    evidence: dict[tuple[str, Key], dict[str, Sequence[Evidence]]] = {}
    flags: dict[tuple[str, Key], dict[object, Flag]] = {}
    for each in evaluations:
        for (metric, run, key), given in each.explanations.items():
            placed = _in_whole(given, each.summary(metric, run, key), each.whole_runs[run].summaries[key])
            evidence.setdefault((run, key), {})[metric] = placed
            for flag in _likely_flags(placed, metric):
                # Two metrics may find one fault. Faults of the whole summary differ only in what they say.
                identity = (flag.kind, flag.start, flag.end) if flag.start < flag.end else flag
                flags.setdefault((run, key), {}).setdefault(identity, flag)
    for whose, flag in _flags_of_form(evaluation) if form else ():
        flags.setdefault(whose, {})[flag] = flag
    support, checked = _checking_of_facts(evaluations)
    return Inspection(
        evidence,
        {whose: list(found.values()) for whose, found in flags.items()},
        support,
        is_complete=form and bool(evaluation.runs),
        unchecked=count - checked,
        unasked=unasked,
    )


def is_about_faults(evaluation: Evaluation) -> bool:
    """Tells whether summaries were held against documents or requirements.

    If not, the scores are quick ones such as ROUGE, and the checks of form would take several times as long.
    """
    return any(Needs.DOCUMENTS in each.needs or isinstance(each, Compliance) for each in evaluation.metrics.values())


def support_metric(evaluation: Evaluation) -> str | None:
    """Names the scored metric that best says how far the sources support a summary."""
    scored = {metric.name: name for name, metric in evaluation.metrics.items() if Needs.DOCUMENTS in metric.needs}
    return next((scored[name] for name in SUPPORT_METRICS if name in scored), None)


def _checking_of_facts(evaluations: Sequence[Evaluation]) -> tuple[str | None, int]:
    """Names the metric that checked the facts, and counts the summaries that it could score."""
    for each in evaluations:
        if name := support_metric(each):
            columns = [each.run_names.index(run) for run in each.runs]
            return name, int(np.isfinite(each.headline_scores(name)[:, columns]).sum())
    return None, 0


def _by_unasked_metrics(evaluation: Evaluation) -> Evaluation | None:
    corpus, runs = evaluation.corpus, evaluation.whole_runs.values()
    scored = {metric.name for metric in evaluation.metrics.values() if Needs.DOCUMENTS in metric.needs}
    scored.update(SUPPORT_METRICS if support_metric(evaluation) else ())
    unasked = [name for name in DEFAULT_WITH_DOCUMENTS if name not in scored]
    has_documents = any(corpus.entries[key].read_documents for run in runs for key in run.summaries)
    return evaluate(corpus, runs, Scorer.of(unasked, jobs=evaluation.jobs)) if unasked and has_documents else None


def _likely_flags(evidence: Sequence[Evidence], metric: str) -> Iterator[Flag]:
    for claim in evidence:
        for finding in claim.findings:
            if finding.is_likely and finding.kind != Kind.OMISSION:
                kind = _kind_of(finding, metric)
                reason = f"the summary {claim.reason}" if kind.concern is Concern.REQUIREMENT else kind.meaning
                yield Flag(kind, finding.start, finding.end, reason, finding.source or claim.source)


def _kind_of(finding: Finding, metric: str) -> FaultKind:
    name = str(finding.kind)
    if metric == Compliance.name:
        return FaultKind(name, Concern.REQUIREMENT, "the summary does not meet this requirement")
    if name not in list(Kind):
        return FaultKind(name, Concern.OTHER, f"{metric} finds this")
    return FaultKind(name, Concern.FACT, Kind(name).reason)


def _flags_of_form(evaluation: Evaluation) -> Iterator[tuple[tuple[str, Key], Flag]]:
    with within_cores(evaluation.jobs):
        surveyed = survey(evaluation.corpus, evaluation.whole_runs)
    for whose, findings in surveyed.items():
        for finding in findings:
            kind = FaultKind(str(finding.kind), Concern.FORM, f"the summary {Fault(finding.kind).reason}")
            yield whose, Flag(kind, finding.start, finding.end, f"the summary {describe(finding)}")


def _in_whole(evidence: Sequence[Evidence], seen: str, whole: str) -> Sequence[Evidence]:
    if whole.startswith(seen):
        return evidence
    place = placing(seen, whole)

    def moved(finding: Finding) -> Finding:
        return finding._replace(start=place(finding.start), end=place(finding.end))

    return [
        each._replace(start=place(each.start), end=place(each.end), findings=list(map(moved, each.findings)))
        for each in evidence
    ]


def placing(seen: str, whole: str) -> Callable[[int], int]:
    """Maps an offset in a summary that was cut, which also tidies its spaces, to one in the whole summary."""
    places, place = [], 0
    for character in seen:
        if not character.isspace():
            place = whole.index(character, place)
        places.append(place)
        place += not character.isspace()
    return [*places, place].__getitem__
