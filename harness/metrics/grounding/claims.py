"""What is known of one sentence of a summary once it has been held against the sources."""

from enum import StrEnum
from typing import NamedTuple


class Kind(StrEnum):
    """The ways in which a part of a sentence can lack support."""

    NUMBER = "number"
    NAME = "name"
    NEGATION = "negation"
    SENTENCE = "sentence"

    @property
    def reason(self) -> str:
        """The same, for people."""
        if self is Kind.NEGATION:
            return "the sources say otherwise"
        return f"the sources do not support this {self}"


class Finding(NamedTuple):
    """A part that lacks support, `summary[start:end]`."""

    kind: Kind
    start: int
    end: int


class Claim(NamedTuple):
    """A sentence, `summary[start:end]`, with its score from 0 to 1 and the source text that best supports it."""

    start: int
    end: int
    score: float
    source: str
    findings: tuple[Finding, ...]
