"""A check's verdict, as a review: what failed, what could not be checked, the figures, and the worst summaries."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tacbench.claims.findings import Finding, Kind
from tacbench.errors import listing
from tacbench.faults.kinds import FORM, describe
from tacbench.faults.survey import distinct
from tacbench.gate.history import WORDS
from tacbench.gate.means import Mean
from tacbench.gate.overlap import lost_phrases
from tacbench.gate.verdict import Case, Rate, Review, Verdict, reasons_for
from tacbench.model import OVERALL
from tacbench.reports.layouts.diffs import shortened, versions
from tacbench.reports.layouts.scales import Scale, counted, p_value, scale_of
from tacbench.reports.table import Cell, Column, Report, Section, Table

# A comment on a pull request holds 65,536 characters.
_MOST_LINES = 20
_MOST_REVIEWS = 5
_MOST_FAULTS = 4
_MOST_PHRASES = 12
_MOST_MEANS = 60
_LONGEST_LINE = 300

_TEXT = Column("", is_label=True)


def gate_report(verdict: Verdict) -> Report:
    """Lays out the verdict, and after it what was accepted, if anything was."""
    taken, tables = verdict.accepted, []
    if taken is None or verdict.changed or verdict.new_keys:
        tables += [_headline(verdict), *_details(verdict, " (this does not fail the check)")]
    elif not verdict.passed:
        tables.append(_headline(verdict))
    if taken is not None:
        tables += [_acceptance(taken), *_details(taken, "")]
    if verdict.since_first:
        tables.append(_since_first(verdict))
    legend = ["Faults are marked »so«, and edits as removed and added words."] * any(
        cell.pieces for table in tables for row in table.rows for cell in row
    )
    if verdict.changed or (taken is not None and taken.changed):
        legend.append("change: a share of the larger score, below 0 if worse. p: one-sided, for that test alone.")
    rows = [_mean_row(mean) for mean in verdict.means]
    return Report(tables, rows, verdict.signature, legend, verdict.notes, verdict.corpus.note, _extras(verdict))


def case_report(verdict: Verdict, case: Case) -> Report:
    """Lays out one failure, with the summaries that show it."""
    reviews = [each for each in verdict.reviews if each.key == case.key] if case.key else _shown_reviews(verdict)
    tables = [Table(f"{case.name} {case.failure}", [_TEXT], []), *(_review(each, verdict, "") for each in reviews)]
    return Report(tables, [], "")


def _headline(verdict: Verdict) -> Table:
    title = "PASSED" if verdict.passed else f"FAILED: {counted(len(verdict.failures), 'failure')}"
    lines = []
    if verdict.unmet is not None:
        lines.append(
            f"{verdict.checked - len(verdict.unmet):,} of {verdict.checked:,} summaries meet the requirements."
        )
    if verdict.changed or (verdict.compared and verdict.accepted is None):
        by_rate = ", so faults that may be chance are judged by their rate" * verdict.is_sampled
        lines.append(f"{verdict.changed:,} of {verdict.compared:,} summaries changed{by_rate}.")
    if new := list(map(verdict.corpus.name_of, verdict.new_keys)):
        lines.append(f"New, with no accepted summary to compare their facts with: {listing(new, _MOST_LINES)}.")
    return Table(title, [_TEXT], [_lines(each) for each in (verdict.failures, lines) if each])


def _acceptance(taken: Verdict) -> Table:
    title = "ACCEPTED" + f", with {counted(len(taken.failures), 'regression')}" * (not taken.passed)
    lines = [f"{taken.changed:,} of {taken.compared:,} accepted summaries were replaced."] * bool(taken.compared)
    if taken.new_keys:
        faulty = sum(review.change.old is None for review in taken.reviews)
        lines.append(f"{len(taken.new_keys):,} are new, and {faulty:,} of those have findings.")
    return Table(title, [_TEXT], [_lines(each) for each in (taken.failures, lines) if each])


def _lines(lines: Sequence[str]) -> Section:
    more = [f"and {len(lines) - _MOST_LINES:,} more"] if len(lines) > _MOST_LINES else []
    return Section([[Cell(shortened(line, 2 * _LONGEST_LINE))] for line in [*lines[:_MOST_LINES], *more]])


def _details(verdict: Verdict, harmless: str) -> list[Table]:
    """Gives the summaries and the figures. A table of figures that has a failure comes first."""
    reviews = [_review(each, verdict, harmless * verdict.passed) for each in _shown_reviews(verdict)]
    figures = []
    if any(rate.fails for rate in verdict.rates) or (verdict.is_sampled and verdict.rates):
        figures.append((any(rate.fails for rate in verdict.rates), _rates(verdict.rates)))
    if verdict.means:
        figures.append((any(mean.failure for mean in verdict.means), _scores(verdict)))
    return [*(table for fails, table in figures if fails), *reviews, *(table for fails, table in figures if not fails)]


def _shown_reviews(verdict: Verdict) -> list[Review]:
    """Chooses what failed, or explains a failure of the whole run. Else it is findings that are not lost in noise."""
    if verdict.drift or any(mean.failure for mean in verdict.means) or any(rate.fails for rate in verdict.rates):
        return list(verdict.reviews[:_MOST_REVIEWS])
    failing = [review for review in verdict.reviews if review.failure]
    faulty = [review for review in verdict.reviews if review.faults and not review.failure]
    new = [review for review in faulty if review.change.old is None]
    return [*failing, *(new if failing or verdict.is_sampled else faulty)][:_MOST_REVIEWS]


def _review(review: Review, verdict: Verdict, remark: str) -> Table:
    change = review.change
    faults = distinct(sorted(review.faults, key=lambda fault: (fault not in review.failing, fault.kind in FORM)))
    texts = versions(change.old, change.new, [(fault.start, fault.end) for fault in faults])
    sections = [_labelled(label, lines) for label, lines in texts.items()]
    for fault in [each for each in faults if each.kind != Kind.OMISSION][:_MOST_FAULTS]:
        marked = shortened(change.new[fault.start : fault.end], _LONGEST_LINE)
        rows = [[Cell(fault.kind), _brief(describe(fault) + f": »{marked}«" * bool(marked))]]
        sections.append(Section(rows + [[Cell("source"), _brief(fault.source)]] * _has_source(fault)))
    omitted = [fault.source for fault in faults if fault.kind == Kind.OMISSION]
    if lost := omitted if review.failing else omitted or change.unsaid:
        more = [Cell(f"and {len(lost) - _MOST_FAULTS:,} more")] * (len(lost) > _MOST_FAULTS)
        sections.append(_labelled("lost", [*(_brief(f'"{each}"') for each in lost[:_MOST_FAULTS]), *more]))
    if phrases := _lost_phrases(review, verdict):
        sections.append(_labelled("unmatched", [_brief(listing(map('"{}"'.format, phrases), _MOST_PHRASES))]))
    reasons = review.failure or reasons_for(faults) or f"scores {review.fall:.0%} worse"
    title = shortened(f"{verdict.corpus.name_of(review.key)} {reasons}", _LONGEST_LINE) + remark
    return Table(title, [_TEXT, _TEXT], sections)


def _has_source(fault: Finding) -> bool:
    return bool(fault.source) and fault.kind not in FORM


def _brief(text: str) -> Cell:
    return Cell(shortened(text, 2 * _LONGEST_LINE))


def _labelled(label: str, lines: Sequence[Cell]) -> Section:
    return Section([[Cell("" if index else label), line] for index, line in enumerate(lines)])


def _lost_phrases(review: Review, verdict: Verdict) -> list[str]:
    """Finds what it no longer shares with the references, by the leading metric that can say."""
    metrics = sorted((each.metric for each in verdict.scores.values()), key=lambda metric: not metric.is_leading)
    overlap = next((metric.overlap for metric in metrics if metric.overlap), None)
    if overlap is None or review.change.old is None or (review.failing and not review.broken):
        return []
    return lost_phrases(review.change.old, review.change.new, verdict.corpus.entries[review.key].references, overlap)


def _rates(rates: Sequence[Rate]) -> Table:
    rows = [
        [Cell(rate.name), Cell(f"{rate.gained:,}"), Cell(f"{rate.lost:,}"), p_value(rate.p_value), _result(rate.fails)]
        for rate in sorted(rates, key=lambda rate: not rate.fails)
    ]
    columns = [Column("fault", is_label=True), *map(Column, ["new in", "gone from", "p", "result"])]
    return Table("Faults in the changed summaries", columns, [Section(rows)])


def _units(verdict: Verdict) -> dict[str, Scale]:
    return {
        name: scale_of(name, each.metric, each.measure, np.concatenate([each.old, each.new]))
        for name, each in verdict.scores.items()
    }


def _scores(verdict: Verdict) -> Table:
    """Shows every metric overall. A category is shown only if it fails, and JSON and CSV have them all."""
    units = _units(verdict)
    sections: dict[str, list[list[Cell]]] = {}
    for mean in [each for each in verdict.means if each.failure or each.category == OVERALL][:_MOST_MEANS]:
        parts = [
            f"Docset {mean.docset}" * verdict.corpus.has_several_docsets,
            mean.category * (mean.category != OVERALL),
        ]
        scale = units[mean.metric]
        figures = [Cell(f"{mean.n:,}"), Cell(scale.text(mean.old)), Cell(scale.text(mean.new))]
        outcome = [Cell(f"{mean.change:+z.1%}", mean.change), p_value(mean.p_value), _result(bool(mean.failure))]
        heading = shortened(", ".join(filter(None, parts)), _LONGEST_LINE)
        sections.setdefault(heading, []).append([Cell(scale.title), *figures, *outcome])
    return Table(
        "Scores against the accepted run",
        [Column("metric", is_label=True), *map(Column, ["n", "was", "now", "change", "p", "result"])],
        [Section(rows, heading) for heading, rows in sections.items()],
    )


def _since_first(verdict: Verdict) -> Table:
    units = _units(verdict) | {WORDS: Scale(WORDS, WORDS, digits=1)}
    sections: dict[str, list[list[Cell]]] = {}
    for (docset, name), trend in verdict.since_first.items():
        if scale := units.get(name):
            row = [scale.title, scale.text(trend.first), scale.text(trend.now), f"{trend.change:+z.1%}"]
            sections.setdefault(f"Docset {docset}" * verdict.corpus.has_several_docsets, []).append(
                list(map(Cell, row))
            )
    columns = [Column("metric", is_label=True), *map(Column, ["first", "now", "change"])]
    return Table("Since the first accept", columns, [Section(rows, heading) for heading, rows in sections.items()])


def _result(fails: bool) -> Cell:
    return Cell("FAIL", is_best=True) if fails else Cell("ok")


def _mean_row(mean: Mean) -> dict[str, Any]:
    renamed = {"old": "accepted", "new": "current"}
    return {renamed.get(name, name): value for name, value in mean._asdict().items()}


def _extras(verdict: Verdict) -> dict[str, Any]:
    return {
        "passed": verdict.passed,
        "failures": verdict.failures,
        "unmet": [
            {**key._asdict(), "requirement": each.name, "reason": each.reason}
            for key, unmet in (verdict.unmet or {}).items()
            for each in unmet
        ],
        "compared": verdict.compared,
        "changed": verdict.changed,
        "sampled": verdict.is_sampled,
        "new": [key._asdict() for key in verdict.new_keys],
        "rates": [{**rate._asdict(), "failure": rate.failure} for rate in verdict.rates],
        "summaries": [_review_row(review) for review in verdict.reviews if review.faults or review.broken],
        "since_first": [
            {"docset": docset, "metric": name, **trend._asdict()}
            for (docset, name), trend in verdict.since_first.items()
        ],
        **({} if verdict.accepted is None else {"accepted": _extras(verdict.accepted)}),
    }


def _review_row(review: Review) -> dict[str, Any]:
    texts = {"old": review.change.old, "new": review.change.new}
    return {**review.key._asdict(), "failure": review.failure, **texts, "faults": list(_fault_rows(review))}


def _fault_rows(review: Review) -> Iterator[dict[str, Any]]:
    for fault in review.faults:
        figures = {name: value for name, value in fault._asdict().items() if name != "kind"}
        yield {"check": fault.kind, "reason": describe(fault), **figures, "fails": fault in review.failing}
