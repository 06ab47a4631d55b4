"""Each topic's texts, with the evidence and faults that point into them. A page without text has none of this."""

import math
from collections.abc import Callable, Iterator
from typing import Any

from tacbench.gate.checks.fault import Fault
from tacbench.gate.survey import Survey
from tacbench.metrics.metric import Evidence
from tacbench.model import Entry, Key
from tacbench.results.evaluation import Evaluation

TOPICS_IN_A_BLOCK = 50
"""The script parses a block only when one of its topics is read, so a large page opens as fast as it loads."""

_Sources = dict[str, int]
"""A topic's source sentences, numbered, since many runs lean on the same ones."""


def text_blocks(evaluation: Evaluation, faults: Survey) -> Iterator[list[dict[str, Any]]]:
    entries = list(evaluation.corpus.entries.values())
    for first in range(0, len(entries), TOPICS_IN_A_BLOCK):
        yield [_topic(evaluation, entry, faults) for entry in entries[first : first + TOPICS_IN_A_BLOCK]]


def _topic(evaluation: Evaluation, entry: Entry, faults: Survey) -> dict[str, Any]:
    sources: _Sources = {"": 0}
    summaries = [_summary(evaluation, run, entry.key, faults, sources) for run in evaluation.run_names]
    return {"narrative": entry.narrative, "references": entry.references, "summaries": summaries, "sources": [*sources]}


def _summary(evaluation: Evaluation, run: str, key: Key, faults: Survey, sources: _Sources) -> dict[str, Any] | None:
    """Every offset counts code points in the whole summary, and `limit` is where the word limit falls."""
    if run not in evaluation.runs or key not in evaluation.runs[run].summaries:
        return None
    whole, cut = evaluation.whole_runs[run].summaries[key], evaluation.runs[run].summaries[key]
    summary: dict[str, Any] = {"text": whole}
    if cut != whole:
        summary["limit"] = _placing(cut, whole)(len(cut))
    if (run, key) in faults:
        summary["faults"] = [_fault(fault, sources) for fault in faults[run, key]]
    for place, metric in enumerate(evaluation.metrics):
        if evidence := evaluation.explanations.get((metric, run, key)):
            placing = _placing(evaluation.summary(metric, run, key), whole)
            summary.setdefault("evidence", {})[place] = [_evidence(each, placing, sources) for each in evidence]
    return summary


def _placing(seen: str, whole: str) -> Callable[[int], int]:
    """From an offset in a summary as a metric saw it to one in the whole. Cutting also tidies the spaces."""
    if whole.startswith(seen):
        return int
    places, place = [], 0
    for character in seen:
        if not character.isspace():
            place = whole.index(character, place)
        places.append(place)
        place += not character.isspace()
    return [*places, place].__getitem__


def _evidence(evidence: Evidence, placing: Callable[[int], int], sources: _Sources) -> list[object]:
    score = evidence.score if math.isfinite(evidence.score) else None
    unsupported = [(placing(start), placing(end)) for start, end in evidence.unsupported]
    source = sources.setdefault(evidence.source, len(sources))
    return [placing(evidence.start), placing(evidence.end), score, source, unsupported, evidence.reason]


def _fault(fault: Fault, sources: _Sources) -> list[object]:
    source = sources.setdefault(fault.source, len(sources))
    return [fault.start, fault.end, fault.check, source, fault.is_plain, fault.reason]
