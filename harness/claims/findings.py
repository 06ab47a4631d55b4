"""The one kind of finding: something that is wrong with a summary, and the source text that shows it."""

from enum import StrEnum
from typing import NamedTuple

LIKELY = 0.5
"""The confidence from which a finding is shown. One below it is a doubt, which counts only beside other evidence."""


class Kind(StrEnum):
    """What a metric can find."""

    NUMBER = "number"
    NAME = "name"
    NEGATION = "negation"
    WORD = "word"
    SENTENCE = "sentence"
    OMISSION = "omission"

    @property
    def reason(self) -> str:
        """Says what is wrong, for people."""
        special = {Kind.NEGATION: "the sources say otherwise", Kind.OMISSION: "the summary leaves this out"}
        return special.get(self, f"the sources do not support this {self}")


class Finding(NamedTuple):
    """A fault in `summary[start:end]`. An omission has an empty span, and its `source` is what was left out.

    `kind` is a `Kind`, or the name of a fault of form. `confidence` is the chance that the fault is real.
    """

    kind: str
    start: int
    end: int
    confidence: float = 1.0
    source: str = ""

    @property
    def is_likely(self) -> bool:
        return self.confidence >= LIKELY

    @property
    def is_certain(self) -> bool:
        return self.confidence == 1
