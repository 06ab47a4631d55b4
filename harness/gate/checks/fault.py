"""The names of the checks, and what a check finds."""

from enum import StrEnum
from typing import NamedTuple

SURE = 50.0
"""The odds of a fault that no model weighs, and the highest of any."""
_TELLING = 10


class Check(StrEnum):
    """Each can be tuned by this name in pyproject.toml."""

    EMPTY = "empty"
    REFUSAL = "refusal"
    TALK = "talk"
    REASONING = "reasoning"
    MARKUP = "markup"
    SLOT = "slot"
    CUT_OFF = "cut-off"
    REPETITION = "repetition"
    LANGUAGE = "language"
    JUNK = "junk"
    LENGTH = "length"
    NUMBER = "number"
    NAME = "name"
    NEGATION = "negation"
    SENTENCE = "sentence"

    @property
    def is_fact(self) -> bool:
        return self in (Check.NUMBER, Check.NAME, Check.NEGATION, Check.SENTENCE)


class Fault(NamedTuple):
    """What is wrong at `summary[start:end]`. The reason completes "the summary ...", and is the same for its kind.

    A plain fault is one that a sound summarizer all but never shows, so that sampling does not excuse it.
    A doubtful one may be a paraphrase, and says something only by its rate.
    `source` is the source's sentence that a fault of fact is held against.
    `odds` is how much more often a faulty summary shows such evidence than a sound one.
    """

    check: Check
    reason: str
    start: int
    end: int
    is_plain: bool = True
    source: str = ""
    is_doubtful: bool = False
    odds: float = SURE

    @property
    def is_faint(self) -> bool:
        """Whether it is too slight a doubt to fail a summary, even under a strict check."""
        return self.is_doubtful and self.odds < _TELLING

    def lies_within(self, other: "Fault") -> bool:
        return other.start <= self.start and self.end <= other.end
