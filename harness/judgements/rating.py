"""One judgement of one summary."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from tacbench.corpus.cells import whole
from tacbench.model import Key, SourceRows

PYRAMID, LINGUISTIC_QUALITY, RESPONSIVENESS = "pyramid", "linguistic-quality", "responsiveness"

_TIME_OR_COST = re.compile(r"latency|duration|elapsed|\b(time|ms|s|secs?|seconds|minutes|cost|price|usd|tokens|usage)$")


@dataclass(frozen=True, slots=True)
class Origin:
    """A rating's row, among those that its table has for its run. It is only for joining."""

    rows: SourceRows = field(compare=False, repr=False)
    row: int = field(compare=False)


class Rating(NamedTuple):
    """`run` is a run's name or NIST's id for it, and `place` the file and line, for messages."""

    key: Key
    run: str
    metric: str
    value: float
    annotator: str = ""
    place: str = ""
    is_human: bool = False
    origin: Origin | None = None


def run_id(written: str) -> str:
    """NIST's tables write run 1 as 1 or 01."""
    return (whole(written).lstrip("0") or "0") if whole(written).isdecimal() else written


@cache
def metric_key(name: str) -> str:
    """Gives what is the same for a rating's name however it is spelt, as "Overall Quality" and "overall-quality"."""
    return "-".join(name.lower().replace("_", " ").split())


def is_time_or_cost(name: str) -> bool:
    """Tells a name such as "latency_ms", "totalCost" or "usage.input", of which more may be better or worse."""
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[^\w.]|_", " ", name).lower()
    return any(_TIME_OR_COST.search(part.strip()) for part in words.split("."))


def text_mark(summary: str) -> int:
    """Hashes a summary alike however a spreadsheet spaced it."""
    return hash(" ".join(summary.split()))
