"""What a summary's claims got wrong or left out, beside those of the accepted one.

The metrics hold each claim against the sources. This only compares what they found in the two versions.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tacbench.claims.findings import LIKELY, Finding, Kind
from tacbench.claims.languages import NOT
from tacbench.claims.swaps import find_swaps
from tacbench.claims.terms import is_number
from tacbench.gate.pairing import Edit, Pairing, Said, content_of
from tacbench.gate.versions import Fails, Regression, Version

_SURE = 0.8  # confidence
_BETTER = 0.01  # how much more support an edit must win, to count as a correction
_ALIEN = 0.15  # the share of its words from the sources, up to which a claim is no paraphrase
_GONE = 0.7  # the share of a claim's content that must be nowhere in the new wording, for it to be cut
_FEWEST_TRIMMED = 3  # terms of content
_MUCH_LESS = 0.5
_FLAG = re.compile(r'"([^"\\]+)"\s*:\s*(true|false)\b')


def wrong_edits(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the slight edits that went wrong. In a rewritten summary, claims may be alike by chance."""
    for edit in pairing.slight_edits:
        is_edit = pairing.is_mostly_kept or edit.is_tiny
        marked = [each for metric in new.findings for each in _marked(edit, old, new, metric)]
        yield from (Regression(each, Fails.ALWAYS) if is_edit else _in_new_claim(each) for each in marked)
        if is_edit and not pairing.is_regrouped(edit):
            kinds = {each.kind for each in marked}
            yield from (each for each in _swapped(edit, old, new) if each.finding.kind not in kinds)


def _marked(edit: Edit, old: Version, new: Version, metric: str) -> Iterator[Finding]:
    """Finds what a metric marks in the edited claim, and did not in the old."""
    had = set(map(old.identity, old.likely_in(edit.old, metric)))
    for finding in new.likely_in(edit.new, metric):
        if finding.kind != Kind.SENTENCE and new.identity(finding) not in had:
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
        # A rare word tells only if it is the sources' own that went, and one that they lack here that came.
        if swap.kind != Kind.WORD or (doubts and swap.replaced in old.original.content):
            finding = Finding(swap.kind, start, end, max(doubts, default=0), evidence.source)
            yield Regression(finding, Fails.IF_FEW_CHANGED if swap.may_be_synonym else Fails.ALWAYS)
    if edit.old.content == edit.new.content:
        labels = ("".join(said.claim.context[-1:]) for said in (edit.old, edit.new))
        for swap in find_swaps(next(labels), next(labels), edit.language):
            if swap.kind in (Kind.NAME, Kind.NEGATION):  # as when "Mara:" or "Left knee:" gives way to another
                yield Regression(Finding(swap.kind, evidence.start, evidence.end, 0, evidence.source), Fails.ALWAYS)


def wrong_backed_edits(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the wrong edits of claims that the references bore out. They say too little to tell against any other."""
    backed = [edit for edit in pairing.edits if old.support and old.supports(edit.old)]
    return (each for each in wrong_edits(old, new, replace(pairing, edits=backed)) if each.finding.kind != Kind.WORD)


def flipped_flags(old: Version, new: Version, _: Pairing) -> Iterator[Regression]:
    """Finds where JSON's true and false changed places. No metric reads them, so the accepted value stands."""
    was, now = (Counter(_FLAG.findall(version.text)) for version in (old, new))
    lost = {key for key, _ in was - now}
    flipped = (each for each in _FLAG.finditer(new.text) if each[1] in lost and now[each.groups()] > was[each.groups()])
    return (Regression(Finding(Kind.NEGATION, *each.span(), 0)) for each in flipped)


def wrong_new_claims(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds what is likely to be wrong in the claims that are new or rewritten, unless the old version said it too."""
    rewritten = [*(edit.new for edit in pairing.edits if not edit.is_slight), *pairing.new]
    if not rewritten:
        return
    had = {(name, old.identity(each)) for name, found in old.findings.items() for each in found if each.is_likely}
    replaced = content_of(pairing.changed_from)
    extended = {id(edit.new): edit.old.content for edit in pairing.edits if edit.old.content <= edit.new.content}
    for said in rewritten:
        if new.invents(said, replaced, extended.get(id(said), frozenset()) if pairing.is_mostly_kept else frozenset()):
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


def omissions(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    """Finds the supported claims that were cut from a summary that is otherwise kept, or that now says much less."""
    cut = [said for said in unsaid_claims(pairing) if old.supports(said)]
    was, now = (
        content_of([*pairing.kept, *filter(version.supports, changed)])
        for version, changed in [(old, pairing.changed_from), (new, pairing.changed_to)]
    )
    if pairing.is_mostly_kept or len(now) < _MUCH_LESS * len(was):
        yield from (Regression(Finding(Kind.OMISSION, 0, 0, source=said.claim.text)) for said in cut)


def unsaid_claims(pairing: Pairing) -> list[Said]:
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
