"""A summary much longer or shorter than the accepted one."""

import math
from collections.abc import Sequence

from tacbench.gate.checks.fault import Check, Fault
from tacbench.text.length import count_words

SHORTER, LONGER = "is much shorter than it was", "is much longer than it was"

_SLACK = 5  # words added to both lengths, so that a headline of 3 words may become one of 8


def length_change(old: str, new: str, references: Sequence[str] = ()) -> float:
    """The logarithm of the ratio of their lengths. A move towards the references' length is no change."""
    was, now = count_words(old), count_words(new)
    if references:
        lengths = list(map(count_words, references))
        if was <= now <= max(lengths) + _SLACK or min(lengths) - _SLACK <= now <= was:
            return 0.0
    return math.log((now + _SLACK) / (was + _SLACK))


def length_fault(change: float, summary: str, most_ratio: float) -> Fault | None:
    """It marks no text, since the fault is in no one place."""
    if abs(change) < math.log(most_ratio):
        return None
    return Fault(Check.LENGTH, LONGER if change > 0 else SHORTER, len(summary), len(summary), is_plain=False)
