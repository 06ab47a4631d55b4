"""One judgement of one summary."""

from typing import NamedTuple

from tacbench.corpus.cells import whole
from tacbench.model import Key

PYRAMID, LINGUISTIC_QUALITY, RESPONSIVENESS = "pyramid", "linguistic-quality", "responsiveness"


class Rating(NamedTuple):
    """`run` is a run's name or NIST's id for it, and `place` the file and line, for messages."""

    key: Key
    run: str
    metric: str
    value: float
    annotator: str = ""
    place: str = ""
    is_human: bool = False


def run_id(written: str) -> str:
    """NIST's tables write run 1 as 1 or 01."""
    return (whole(written).lstrip("0") or "0") if whole(written).isdecimal() else written
