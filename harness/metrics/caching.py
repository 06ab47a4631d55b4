"""The score cache, for every slow metric: by the texts that it reads, and its signature."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tacbench.cache import Cache, cache_key
from tacbench.claims.findings import Finding
from tacbench.errors import renumbering
from tacbench.metrics.metric import Batch, Evidence, Metric, Scores
from tacbench.model import Docset

_SCORES = Cache("scores")
_LAYOUT = 3  # of an entry; raising it retires those laid out otherwise


def score_with_cache(metric: Metric, batch: Batch, score: Callable[[Batch], Scores]) -> Scores:
    """Scores only the items that the cache lacks, each distinct one once."""
    keys = _keys(metric, batch)
    entries = _SCORES.find(keys)
    if lacking := {key: item for item, key in enumerate(keys) if key not in entries}:
        items = list(lacking.values())
        with renumbering(items):
            scores = score(batch.select(items))
        found = {key: _entry(scores, index) for index, key in enumerate(lacking)}
        _SCORES.store({key: entry for key, entry in found.items() if np.isfinite(entry["values"]).all()})
        entries |= found
    return _scores([entries[key] for key in keys])


def _keys(metric: Metric, batch: Batch) -> list[str]:
    distinct = {id(docset): docset for docset in batch.docsets}
    docset_keys = {identity: cache_key(_content(docset)) for identity, docset in distinct.items()}
    inputs: list[Sequence[object]] = [batch.summaries, batch.references]
    inputs.append([docset_keys[id(docset)] for docset in batch.docsets])
    if metric.reads_topic:
        ids = [[docset.key, [each.id for each in docset.documents]] for docset in batch.docsets]
        inputs += [ids, [json.dumps(row, default=_whole) for row in batch.rows]]
    return [
        cache_key(_LAYOUT, metric.name, metric.signature, *each) for each in zip(*filter(None, inputs), strict=True)
    ]


def _whole(cell: Any) -> object:
    """A cell that JSON has no form for. An array's repr would leave out its middle."""
    return cell.tolist() if isinstance(cell, np.ndarray) else repr(cell)


def _content(docset: Docset) -> object:
    """All of a docset but its ids."""
    documents = [(each.headline, each.dateline, str(each.date), each.text) for each in docset.documents]
    about = docset.title, docset.narrative, docset.category, docset.aspects
    return documents, about, list(map(_content, docset.earlier))


def _entry(scores: Scores, item: int) -> dict[str, Any]:
    evidence = []
    for start, end, score, source, findings, reason in scores.evidence.get(item, ()):
        # JSON does not take NumPy's numbers.
        plain = [(kind, int(first), int(last), float(sure), shown) for kind, first, last, sure, shown in findings]
        evidence.append((int(start), int(end), float(score), source, plain, reason))
    unscored = scores.unscored.get(item)
    values = np.zeros_like(scores.values[item]) if unscored else scores.values[item]
    return {"values": values.tolist(), "evidence": evidence, "remark": scores.remarks.get(item), "unscored": unscored}


def _scores(entries: Sequence[dict[str, Any]]) -> Scores:
    def evidence(start: int, end: int, score: float, source: str, findings: list[Any], reason: str) -> Evidence:
        return Evidence(start, end, score, source, tuple(Finding(*each) for each in findings), reason)

    return Scores(
        np.array([entry["values"] for entry in entries], float),
        {item: [evidence(*each) for each in entry["evidence"]] for item, entry in enumerate(entries)},
        {item: entry["remark"] for item, entry in enumerate(entries) if entry["remark"]},
        {item: entry["unscored"] for item, entry in enumerate(entries) if entry["unscored"]},
    )
