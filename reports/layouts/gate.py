"""A check's verdict, as a review: what changed, what failed, the worst summaries, and the figures."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from tacbench.errors import listing
from tacbench.gate.checks.fault import Fault
from tacbench.gate.fault_rules import Rate
from tacbench.gate.overlap import lost_phrases
from tacbench.gate.score_rules import Finding
from tacbench.gate.verdict import Review, Verdict, joined_reasons
from tacbench.model import OVERALL
from tacbench.reports.layouts.diffs import shortened, versions
from tacbench.reports.layouts.scales import Scale, counted, p_value, scale_of
from tacbench.reports.table import Cell, Column, Report, Section, Table

# A comment on a pull request holds 65,536 characters.
_MOST_LINES = 20
_MOST_REVIEWS = 5
_MOST_FAULTS = 4
_MOST_PHRASES = 12
_MOST_FINDINGS = 60
_LONGEST_LINE = 300


def gate_report(verdict: Verdict) -> Report:
    shown = _shown_reviews(verdict)
    tables = [_headline(verdict), *(_review(review, verdict) for review in shown), *_figures(verdict)]
    legend = ["Faults are marked »so«, and edits as removed and added words."] * bool(shown)
    if verdict.changed:
        legend.append("change: a share of the larger score, below 0 if worse. p: one-sided, for that test alone.")
    rows = [_finding_row(finding) for finding in verdict.findings]
    return Report(tables, rows, verdict.signature, legend, verdict.notes, verdict.corpus.note, _extras(verdict))


def _headline(verdict: Verdict) -> Table:
    outcome = "PASSED" if verdict.passed else f"FAILED: {counted(len(verdict.failures), 'regression')}"
    changed = f"{verdict.changed:,} of {verdict.compared:,} summaries changed"
    if verdict.changed:
        changed += ", so faults that may be chance are judged by their rate" * verdict.is_sampled
    lines = [f"{changed}."]
    if new := verdict.new_keys:
        lines.append(f"New, and checked only for form until accepted: {listing(new, _MOST_LINES)}.")
    sections = [_lines(lines), *([_lines(verdict.failures)] if verdict.failures else [])]
    return Table(outcome, [Column("", is_label=True)], sections)


def _lines(lines: Sequence[str]) -> Section:
    more = [f"and {len(lines) - _MOST_LINES:,} more"] if len(lines) > _MOST_LINES else []
    return Section([[Cell(shortened(line, 2 * _LONGEST_LINE))] for line in [*lines[:_MOST_LINES], *more]])


def _shown_reviews(verdict: Verdict) -> list[Review]:
    """Beside what failed, a mere fall in score is noise. A pass with few changes still shows its warnings."""
    failing = [review for review in verdict.reviews if review.failure]
    of_many = [verdict.drift, *(each.failure for each in verdict.findings), *(each.failure for each in verdict.rates)]
    if any(of_many):
        return list(verdict.reviews[:_MOST_REVIEWS])
    warned = [] if verdict.is_sampled else [review for review in verdict.reviews if review.faults]
    return (failing or warned)[:_MOST_REVIEWS]


def _review(review: Review, verdict: Verdict) -> Table:
    faults = sorted(review.faults, key=lambda fault: fault not in review.failing)
    texts = versions(review.old, review.new, [(fault.start, fault.end) for fault in faults])
    sections = [Section([[Cell(label), cell]]) for label, cell in texts.items()]
    first_of_kind: dict[tuple[str, str], Fault] = {}
    for fault in faults:
        first_of_kind.setdefault((fault.reason, fault.source), fault)
    for fault in list(first_of_kind.values())[:_MOST_FAULTS]:
        marked = shortened(review.new[fault.start : fault.end], _LONGEST_LINE)
        rows = {fault.check.value: f"{fault.reason}: »{marked}«" if marked else fault.reason, "source": fault.source}
        sections.append(_labelled(rows))
    if lost := _lost(review, verdict):
        sections.append(_labelled({"lost": listing(map('"{}"'.format, lost), _MOST_PHRASES)}))
    reasons = joined_reasons(fault.reason for fault in faults)
    fall = f"scores {review.fall:.0%} worse"
    title = f"{review.key} {review.failure or reasons or fall}" + " (this does not fail the check)" * verdict.passed
    return Table(shortened(title, _LONGEST_LINE), [Column("", is_label=True)] * 2, sections)


def _labelled(texts: Mapping[str, str]) -> Section:
    return Section([[Cell(label), Cell(shortened(text, 2 * _LONGEST_LINE))] for label, text in texts.items() if text])


def _lost(review: Review, verdict: Verdict) -> list[str]:
    """What it no longer shares with the references, by the leading metric that can say."""
    metrics = sorted((each.metric for each in verdict.scores.values()), key=lambda metric: not metric.is_leading)
    overlap = next((metric.overlap for metric in metrics if metric.overlap), None)
    if overlap is None or review.old is None or (review.failing and not review.broken):
        return []
    return lost_phrases(review.old, review.new, verdict.corpus.entries[review.key].references, overlap)


def _figures(verdict: Verdict) -> Iterator[Table]:
    if verdict.is_sampled and verdict.rates:
        columns = [Column("fault", is_label=True), *map(Column, ["new in", "gone from", "p", "result"])]
        yield Table("Faults in the changed summaries", columns, [Section(list(map(_rate_cells, verdict.rates)))])
    if verdict.findings:
        yield _scores(verdict)


def _rate_cells(rate: Rate) -> list[Cell]:
    counts = Cell(f"{rate.gained:,}"), Cell(f"{rate.lost:,}")
    return [Cell(rate.name), *counts, p_value(rate.p_value), _result(rate.failure)]


def _scores(verdict: Verdict) -> Table:
    """Every metric overall. A category is shown only if it fails, and JSON and CSV have them all."""
    units = {
        name: scale_of(name, each.metric, each.measure, np.concatenate([each.old, each.new]))
        for name, each in verdict.scores.items()
    }
    sections: dict[str, list[list[Cell]]] = {}
    for finding in [each for each in verdict.findings if each.failure or each.category == OVERALL][:_MOST_FINDINGS]:
        heading = f"Docset {finding.docset}" + f", {finding.category}" * (finding.category != OVERALL)
        sections.setdefault(shortened(heading, _LONGEST_LINE), []).append(_score_cells(finding, units[finding.metric]))
    return Table(
        "Scores against the accepted run",
        [Column("metric", is_label=True), *map(Column, ["n", "was", "now", "change", "p", "result"])],
        [Section(rows, heading) for heading, rows in sections.items()],
    )


def _score_cells(finding: Finding, scale: Scale) -> list[Cell]:
    return [
        Cell(scale.title),
        Cell(f"{finding.n:,}"),
        Cell(scale.text(finding.old)),
        Cell(scale.text(finding.new)),
        Cell(f"{finding.change:+z.1%}", finding.change),
        p_value(finding.p_value),
        _result(finding.failure),
    ]


def _result(failure: str) -> Cell:
    return Cell("FAIL", is_best=True) if failure else Cell("ok")


def _finding_row(finding: Finding) -> dict[str, Any]:
    renamed = {"old": "accepted", "new": "current"}
    return {renamed.get(name, name): value for name, value in finding._asdict().items()}


def _extras(verdict: Verdict) -> dict[str, Any]:
    return {
        "passed": verdict.passed,
        "failures": verdict.failures,
        "compared": verdict.compared,
        "changed": verdict.changed,
        "sampled": verdict.is_sampled,
        "new": [key._asdict() for key in verdict.new_keys],
        "rates": [rate._asdict() for rate in verdict.rates],
        "summaries": [_review_row(review) for review in verdict.reviews if review.faults or review.broken],
    }


def _review_row(review: Review) -> dict[str, Any]:
    faults = [{**fault._asdict(), "fails": fault in review.failing} for fault in review.faults]
    return {**review.key._asdict(), "failure": review.failure, "old": review.old, "new": review.new, "faults": faults}
