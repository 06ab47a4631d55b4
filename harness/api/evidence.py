"""A metric's evidence as rows of a frame."""

from collections.abc import Iterable, Iterator

from tacbench.metrics.metric import Evidence

EVIDENCE_COLUMNS = ["sentence", "score", "source", "unsupported", "reason", "start", "end"]


def evidence_rows(summary: str, evidence: Iterable[Evidence]) -> Iterator[tuple[object, ...]]:
    for each in evidence:
        unsupported = [summary[start:end] for start, end in each.unsupported]
        yield summary[each.start : each.end], each.score, each.source, unsupported, each.reason, each.start, each.end
