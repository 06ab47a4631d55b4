"""A metric's evidence as rows of a frame."""

from collections.abc import Iterable, Iterator

from tacbench.metrics.metric import Evidence

EVIDENCE_COLUMNS = ["sentence", "score", "source", "unsupported", "reason", "start", "end"]


def evidence_rows(summary: str, evidence: Iterable[Evidence]) -> Iterator[tuple[object, ...]]:
    for each in evidence:
        sentence, source, reason = map(_storable, (summary[each.start : each.end], each.source, each.reason))
        unsupported = [summary[start:end] for start, end in each.unsupported]
        yield sentence, each.score, source, unsupported, reason, each.start, each.end


def _storable(text: str) -> str:
    """The text without any half of a character, which a cut reply can end in and pandas cannot hold."""
    return text.encode(errors="replace").decode()
