"""The faults that a summary gained on the accepted one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tacbench.claims.findings import Finding
from tacbench.claims.languages import language_of
from tacbench.claims.outline import read_outline
from tacbench.faults.kinds import Fault
from tacbench.faults.requirements import count_said
from tacbench.faults.style import ends_with_stop
from tacbench.gate.facts import (
    flipped_flags,
    omissions,
    unsaid_claims,
    wrong_backed_edits,
    wrong_edits,
    wrong_new_claims,
)
from tacbench.gate.pairing import Pairing, pair_claims
from tacbench.gate.versions import Regression, Version
from tacbench.model import Key


@dataclass(frozen=True)
class Change:
    """A summary that is not the accepted one. `old` is None for a new topic.

    `gained` points into the new text. `mended` is what the old text would have gained on the new, which tells
    noise from a trend. `unsaid` quotes each accepted claim that is no longer made, whether or not that is a fault.
    `had` names the certain faults of form in the old text.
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
        return Change(key, None, new.text, list(map(Regression, [*new.form, *facts])))
    pairing = pair_claims(old.text, new.text)
    of_claims = [wrong_edits, wrong_new_claims, omissions] if new.original.has_documents else [wrong_backed_edits]
    checks = [_broken_form, flipped_flags, *of_claims]
    return Change(
        key,
        old.text,
        new.text,
        gained=[each for check in checks for each in check(old, new, pairing)],
        mended=[each for check in checks for each in check(new, old, pairing.reversed())],
        is_reworded=pairing.is_reworded,
        unsaid=[said.claim.text for said in unsaid_claims(pairing)],
        lengths=(count_said(old.text), count_said(new.text)),
        had=certain_kinds(old.form),
    )


def certain_kinds(faults: Sequence[Finding]) -> frozenset[str]:
    return frozenset(fault.kind for fault in faults if fault.is_certain)


def _broken_form(old: Version, new: Version, pairing: Pairing) -> Iterator[Regression]:
    had = {_cause(fault) for fault in old.form}
    yield from (Regression(fault) for fault in new.form if _cause(fault) not in had)
    was = language_of(read_outline(old.text).text)
    if not pairing.is_mostly_kept and (now := language_of(read_outline(new.text).text, was)) is not was:
        yield Regression(Finding(Fault.LANGUAGE, 0, len(new.text), source=now.name.title()))
    may_be_cut = pairing.changed_to and (old.original.has_documents or ends_with_stop(old.text))
    if may_be_cut and _is_cut_short(old.text, new.text):
        end = len(new.text.rstrip())
        yield Regression(Finding(Fault.CUT_OFF, new.text.rfind(" ", 0, end) + 1, end))


def _is_cut_short(old: str, new: str) -> bool:
    """Whether the new summary is the start of the old, up to a place where that had no pause."""
    kept, whole = " ".join(new.split()).rstrip(".…"), " ".join(old.split())
    return whole.startswith(kept) and whole[len(kept) :].lstrip(" |")[:1].isalnum()


def _cause(fault: Finding) -> tuple[str, str]:
    """Gives what is the same about a fault wherever it is: its kind, and its particulars up to any colon."""
    return fault.kind, fault.source.partition(":")[0]
