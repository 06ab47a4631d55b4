"""The faults that a summary gained on the accepted one. Facts are judged by the metrics, and only compared here."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple

from tacbench.claims.findings import Finding, Kind
from tacbench.claims.languages import NOT, language_of
from tacbench.claims.outline import read_outline
from tacbench.claims.terms import is_number, terms_of
from tacbench.faults.kinds import Fault
from tacbench.faults.requirements import count_said
from tacbench.faults.style import ends_with_stop
from tacbench.gate.pairing import Edit, Pairing, Said, Span, content_of, pair_claims
from tacbench.model import Key

SUPPORT = "grounding"
"""The metric whose findings the gate always has."""

SURE = 0.8
"""The confidence from which a whole claim is unsupported, and not just said in other words."""

_TELLING = {Kind.NUMBER: 0.1, Kind.NAME: 0.1, Kind.NEGATION: 0.1, Kind.WORD: 0.3}  # the least doubt that counts
_GONE = 0.7  # the share of a claim's content that must be nowhere in the new wording, for it to be cut
_FEWEST_TRIMMED = 3  # terms of content
_MUCH_LESS = 0.5


@dataclass(frozen=True)
class Version:
    """A summary with its faults of `form`, and each metric's `findings` and doubts in the summary's order."""

    text: str
    form: Sequence[Finding]
    findings: Mapping[str, Sequence[Finding]]

    def findings_in(self, said: Said, metric: str) -> Sequence[Finding]:
        """Gives a metric's findings in one claim."""
        every = self.findings.get(metric, ())
        first, last = (bisect_left(every, at, key=lambda each: each.start) for at in (said.claim.start, said.claim.end))
        return every[first:last]

    def wording(self, finding: Finding) -> tuple[str, ...]:
        """Gives the terms that a finding marks."""
        return tuple(terms_of(self.text[finding.start : finding.end]))

    def supports(self, said: Said) -> bool:
        """Whether the sources were found to bear a claim out."""
        return SUPPORT in self.findings and not any(each.confidence >= SURE for each in self.findings_in(said, SUPPORT))


class Regression(NamedTuple):
    """A finding that the accepted summary did not have. If `is_edit`, it came with an edit of an accepted claim."""

    finding: Finding
    is_edit: bool = False


@dataclass(frozen=True)
class Change:
    """A summary that is not the accepted one. `old` is None for a new topic.

    `gained` points into the new text. `mended` is what the old text would have gained on the new, which tells
    noise from a trend. `unsaid` quotes each accepted claim that is no longer made, whether or not that is a fault.
    `had` names the faults of form in the old text.
    """

    key: Key
    old: str | None
    new: str
    gained: Sequence[Regression]
    mended: Sequence[Regression] = ()
    is_reworded: bool = False
    unsaid: Sequence[str] = ()
    lengths: tuple[int, int] = (0, 0)
    had: frozenset[str] = frozenset()


def compare_versions(key: Key, old: Version | None, new: Version, has_documents: bool) -> Change:
    """Compares two versions claim by claim. Without documents, the findings are against the references."""
    if old is None:
        facts = (each for findings in new.findings.values() for each in findings if each.is_likely)
        return Change(key, None, new.text, [*map(Regression, [*new.form, *facts])])
    pairing = pair_claims(old.text, new.text)
    checks = [_of_form, _of_edits, _of_new_claims, _of_omissions] if has_documents else [_of_form, _of_backed_edits]
    return Change(
        key,
        old.text,
        new.text,
        gained=[each for check in checks for each in check(old, new, pairing)],
        mended=[each for check in checks for each in check(new, old, pairing.reversed())],
        is_reworded=pairing.is_reworded,
        unsaid=[said.claim.text for said in _unsaid(pairing)],
        lengths=(count_said(old.text), count_said(new.text)),
        had=frozenset(fault.kind for fault in old.form),
    )


def _of_form(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    had = {_cause(fault) for fault in old.form}
    yield from (Regression(fault) for fault in new.form if _cause(fault) not in had)
    was = language_of(read_outline(old.text).text)
    if not pairing.is_mostly_kept and (now := language_of(read_outline(new.text).text, was)) is not was:
        yield Regression(Finding(Fault.LANGUAGE, 0, len(new.text), source=now.name.title()))
    if pairing.edits and _is_cut_short(old.text, new.text):
        end = len(new.text.rstrip())
        yield Regression(Finding(Fault.CUT_OFF, new.text.rfind(" ", 0, end) + 1, end))


def _is_cut_short(old: str, new: str) -> bool:
    """Whether the new summary is the start of the old, up to a place where that had no pause."""
    kept, whole = " ".join(new.split()).rstrip(".…"), " ".join(old.split())
    return ends_with_stop(old) and whole.startswith(kept) and whole[len(kept) :].lstrip()[:1].isalnum()


def _cause(fault: Finding) -> tuple[str, str]:
    """Gives what is the same about a fault wherever it is: its kind, and its particulars up to any colon."""
    return fault.kind, fault.source.partition(":")[0]


def _of_edits(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the slight edits that went wrong. In a rewritten summary, where claims pair by chance, no doubt counts."""
    for edit, metric in product(pairing.slight_edits, new.findings):
        for finding in _edited_in(edit, old, new, metric):
            if finding.is_likely or pairing.is_mostly_kept:
                yield Regression(finding, is_edit=True)


def _of_backed_edits(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the wrong edits of claims that the references bore out. They say too little to tell against any other."""
    backed = [edit for edit in pairing.edits if not any(each.is_likely for each in old.findings_in(edit.old, SUPPORT))]
    found = _of_edits(old, new, replace(pairing, edits=backed))
    return (each for each in found if each.finding.kind != Kind.WORD)


def _of_new_claims(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds what is likely to be wrong in the claims that are new or rewritten, unless the old version said it too."""
    rewritten = [*(edit.new for edit in pairing.edits if not edit.is_slight), *pairing.new]
    doubted = content_of([said for said in pairing.changed_from if not old.supports(said)])
    for metric in new.findings if rewritten else ():
        had = {(each.kind, old.wording(each)) for each in old.findings.get(metric, ()) if each.is_likely}
        for said in rewritten:
            for finding in filter(lambda each: each.is_likely, new.findings_in(said, metric)):
                is_said_again = finding.kind == Kind.SENTENCE and 2 * len(said.content & doubted) > len(said.content)
                if (finding.kind, new.wording(finding)) not in had and not is_said_again:
                    yield Regression(finding)


def _edited_in(edit: Edit, old: Version, new: Version, metric: str) -> Iterator[Finding]:
    """Finds what is likely to be wrong in an edit's new words, or more in doubt than the words that they replace."""
    had = [each for each in old.findings_in(edit.old, metric) if each.kind != Kind.SENTENCE]
    for finding in new.findings_in(edit.new, metric):
        if finding.kind == Kind.SENTENCE:
            continue
        is_negation = finding.kind == Kind.NEGATION
        replaced = [was for was, now in edit.replacements if is_negation or _touches(finding, now)]
        alike = (each for each in had if each.kind == finding.kind and old.wording(each) == new.wording(finding))
        if not replaced or any(each.is_likely >= finding.is_likely for each in alike):
            continue
        is_swap = is_negation or bool(edit.old.content - edit.new.content)
        before = max((each.confidence for each in had for span in replaced if _touches(each, span)), default=0)
        if finding.is_likely or (
            is_swap and finding.confidence > before and finding.confidence >= _TELLING[Kind(finding.kind)]
        ):
            yield finding


def _touches(finding: Finding, span: Span) -> bool:
    return finding.start <= span[1] and span[0] <= finding.end


def _of_omissions(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the supported claims that were cut from a summary that is otherwise kept, or that now says much less."""
    cut = [said for said in _unsaid(pairing) if old.supports(said)]
    was, now = (
        content_of([*pairing.kept, *filter(version.supports, changed)])
        for version, changed in [(old, pairing.changed_from), (new, pairing.changed_to)]
    )
    if pairing.is_mostly_kept or len(now) < _MUCH_LESS * len(was):
        yield from (Regression(Finding(Kind.OMISSION, 0, 0, source=said.claim.text)) for said in cut)


def _unsaid(pairing: Pairing) -> list[Said]:
    """Finds the old claims that the new wording does not make, and those that lost a number or a clause."""
    fresh = content_of(pairing.changed_to)
    trimmed = {id(edit.old) for edit in pairing.edits if edit.new.content < edit.old.content}
    lost, kept = set(map(id, pairing.lost)), {said.content for said in pairing.kept}
    unsaid = []
    for said in sorted(pairing.changed_from, key=lambda said: said.claim.start):
        missing = said.content - fresh - {NOT}
        if id(said) in trimmed:
            is_gone = len(missing) >= _FEWEST_TRIMMED or any(map(is_number, missing))
        else:
            is_gone = id(said) in lost and len(missing) > _GONE * len(said.content)
        if is_gone and said.content not in kept and not any(said.content <= each for each in kept):
            unsaid.append(said)
    return unsaid
