"""The faults that a summary gained on the accepted one. The metrics hold facts against the sources; this compares."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

from tacbench.claims.findings import LIKELY, Finding, Kind
from tacbench.claims.languages import NOT, language_of
from tacbench.claims.outline import read_outline
from tacbench.claims.swaps import find_swaps
from tacbench.claims.terms import is_number, terms_of
from tacbench.faults.draft import Original
from tacbench.faults.kinds import Fault
from tacbench.faults.requirements import count_said
from tacbench.faults.style import ends_with_stop
from tacbench.gate.pairing import Edit, Pairing, Said, content_of, pair_claims
from tacbench.metrics.metric import Evidence
from tacbench.model import Key

SUPPORT = "grounding"
"""The metric whose evidence the gate always has."""

_SURE = 0.8  # confidence
_BETTER = 0.02  # how much more support an edit must win, to count as a correction
_FEWEST_INVENTED, _INVENTED = 3, 1.3  # words that the sources lack, and times as many as they have
_ALIEN = 0.15  # the share of its words from the sources, up to which a claim is no paraphrase
_GONE = 0.7  # the share of a claim's content that must be nowhere in the new wording, for it to be cut
_FEWEST_TRIMMED = 3  # terms of content
_MUCH_LESS = 0.5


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

    def invents(self, said: Said, known: frozenset[str] = frozenset()) -> bool:
        """Whether most of a claim's words are neither in the sources nor `known`."""
        content = self.original.content_of(said.claim.text)
        novel = len(content - self.original.content - known)
        return said.claim.start in self.support and novel >= max(_FEWEST_INVENTED, _INVENTED * (len(content) - novel))

    def supports(self, said: Said) -> bool:
        """Whether the sources were found to bear a claim out."""
        return bool(self.support) and not self.likely_in(said, SUPPORT) and not self.invents(said)


class Fails(Enum):
    """When a new fault fails the run by itself. Any of them counts towards a rate."""

    ALWAYS = auto()
    IF_FEW_CHANGED = auto()
    NEVER = auto()


class Regression(NamedTuple):
    """A finding that the accepted summary did not have."""

    finding: Finding
    fails: Fails = Fails.IF_FEW_CHANGED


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


def compare_versions(key: Key, old: Version | None, new: Version) -> Change:
    """Compares two versions claim by claim. Without documents, the findings are against the references."""
    if old is None:
        facts = (each for findings in new.findings.values() for each in findings if each.is_likely)
        return Change(key, None, new.text, [*map(Regression, new.form), *map(_in_new_claim, facts)])
    pairing = pair_claims(old.text, new.text)
    checks = (
        [_of_form, _of_edits, _of_new_claims, _of_omissions]
        if new.original.has_documents
        else [_of_form, _of_backed_edits]
    )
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
    if pairing.changed_to and _is_cut_short(old.text, new.text):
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
    """Finds the slight edits that went wrong. In a rewritten summary, claims may be alike by chance."""
    for edit in pairing.slight_edits:
        is_edit = pairing.is_mostly_kept or len(edit.replacements) == 1
        marked = [each for metric in new.findings for each in _marked(edit, old, new, metric)]
        yield from (Regression(each, Fails.ALWAYS) if is_edit else _in_new_claim(each) for each in marked)
        if is_edit and not marked and not pairing.is_regrouped(edit):
            yield from _swapped(edit, old, new)


def _marked(edit: Edit, old: Version, new: Version, metric: str) -> Iterator[Finding]:
    """Finds what a metric newly marks in the words that changed."""
    had = set(map(old.identity, old.likely_in(edit.old, metric)))
    for finding in new.likely_in(edit.new, metric):
        is_changed = any(finding.start <= end and start <= finding.end for start, end in edit.replacements)
        if is_changed and finding.kind != Kind.SENTENCE and new.identity(finding) not in had:
            yield finding


def _swapped(edit: Edit, old: Version, new: Version) -> Iterator[Regression]:
    """Finds the details that contradict the old claim. Both cannot be right, so the new must have more support."""
    evidence = new.evidence(edit.new)
    if evidence.score > old.evidence(edit.old).score + _BETTER:
        return
    details = [each for each in evidence.findings if each.kind != Kind.SENTENCE]
    for swap in find_swaps(edit.old.claim.text, edit.new.claim.text, edit.language):
        start, end = edit.new.claim.span_of(swap.start, swap.end)
        doubts = [each.confidence for each in details if each.start < end and start < each.end]
        if doubts or swap.kind != Kind.WORD:  # a word that the sources have right there is a synonym
            finding = Finding(swap.kind, start, end, max(doubts, default=0), evidence.source)
            yield Regression(finding, Fails.IF_FEW_CHANGED if swap.may_be_synonym else Fails.ALWAYS)


def _of_backed_edits(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the wrong edits of claims that the references bore out. They say too little to tell against any other."""
    found = _of_edits(old, new, replace(pairing, edits=[edit for edit in pairing.edits if old.supports(edit.old)]))
    return (each for each in found if each.finding.kind != Kind.WORD)


def _of_new_claims(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds what is likely to be wrong in the claims that are new or rewritten, unless the old version said it too."""
    rewritten = [*(edit.new for edit in pairing.edits if not edit.is_slight), *pairing.new]
    if not rewritten:
        return
    had = {(name, old.identity(each)) for name, found in old.findings.items() for each in found if each.is_likely}
    replaced = content_of(pairing.changed_from)
    for said in rewritten:
        if new.invents(said, replaced):
            is_sure = pairing.is_mostly_kept or new.original.share_of(said.claim.text) <= _ALIEN
            span = said.claim.start, said.claim.end
            yield _in_new_claim(Finding(Kind.SENTENCE, *span, _SURE if is_sure else LIKELY, new.evidence(said).source))
        is_said_again = 2 * len(said.content & replaced) > len(said.content)
        for metric, finding in ((name, each) for name in new.findings for each in new.likely_in(said, name)):
            if (metric, new.identity(finding)) not in had and not (finding.kind == Kind.SENTENCE and is_said_again):
                yield _in_new_claim(finding)


def _in_new_claim(finding: Finding) -> Regression:
    """Only a number or a name has no other wording, so any other finding that is not sure may be of a paraphrase."""
    is_plain = finding.kind in (Kind.NUMBER, Kind.NAME) or finding.confidence >= _SURE
    return Regression(finding, Fails.IF_FEW_CHANGED if is_plain else Fails.NEVER)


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
