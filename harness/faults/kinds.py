"""The names of the faults of form, and putting any finding into words."""

from enum import StrEnum

from tacbench.claims.findings import Finding, Kind


class Fault(StrEnum):
    """A fault of form. Its finding's `source` holds the particulars, if there are any."""

    EMPTY = "empty"
    REFUSAL = "refusal"
    STRUCTURE = "structure"
    REASONING = "reasoning"
    TALK = "talk"
    SLOT = "slot"
    MARKUP = "markup"
    LANGUAGE = "language"
    REPETITION = "repetition"
    JUNK = "junk"
    CUT_OFF = "cut-off"
    LENGTH = "length"

    @property
    def reason(self) -> str:
        """Completes "the summary ..."."""
        return _REASONS[self]


FORM = frozenset(Fault)

_REASONS: dict[str, str] = {
    Fault.EMPTY: "is empty",
    Fault.REFUSAL: "is a refusal",
    Fault.STRUCTURE: "breaks the format",
    Fault.REASONING: "leaks reasoning",
    Fault.TALK: "talks to the user",
    Fault.SLOT: "has an unfilled slot",
    Fault.MARKUP: "has stray markup",
    Fault.LANGUAGE: "has text in another language",
    Fault.REPETITION: "repeats itself",
    Fault.JUNK: "has text that is unrelated to its sources",
    Fault.CUT_OFF: "is cut off",
    Fault.LENGTH: "has changed in length",
    Kind.NEGATION: "says the opposite of its sources",
    Kind.OMISSION: "leaves something out",
}


def describe(finding: Finding) -> str:
    """Says what is wrong, in words that complete "the summary ...". The gate gives a mere doubt only for an edit."""
    if not finding.is_likely:
        return "reverses what it said" if finding.kind == Kind.NEGATION else f"has another {finding.kind} than it had"
    reason = _REASONS.get(finding.kind, f"has a {finding.kind} that its sources do not support")
    return f"{reason} ({finding.source})" if finding.kind in FORM and finding.source else reason
