"""Whether a baseline fits a check: it must have been made with the same settings, of the same topics."""

import json
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from tacbench.errors import InputError, listing
from tacbench.faults.draft import Original
from tacbench.gate.baseline import UNKNOWN, Accepted, Baseline, fingerprint_documents, read_baseline, refuse_replacing
from tacbench.gate.comparing import Comparison
from tacbench.model import Corpus, Entry, Key, digest

Accept = bool | Collection[str]
"""Whether to accept the whole run, or else the topics to accept."""

_STRANGE, _RELATED = 0.3, 0.6  # shares of a summary's content that some documents have
_FEWEST_STRANGERS = 2


def is_accepted(key: Key, accept: Accept) -> bool:
    return accept if isinstance(accept, bool) else key.topic in accept


def open_baseline(path: Path | None, corpus: Corpus, settings: Mapping[str, Any], accept: Accept) -> Baseline:
    """Reads the baseline, less each summary that is to be accepted anew and no longer fits. Others must fit."""
    baseline = Baseline("", settings, {}, [], {})
    if path and accept is True:
        refuse_replacing(path)
        with suppress(InputError):  # accepting is the way to mend a damaged one
            baseline = read_baseline(path)
    elif path:
        baseline = read_baseline(path)
    known = corpus.topics.keys() | {key.topic for key in baseline.docsets}
    if not isinstance(accept, bool) and (unknown := sorted(set(accept) - known)):
        raise InputError(f"cannot accept {listing(unknown)}: no such topic in {corpus.name} or {path}")
    misfits: dict[str, list[str]] = {}
    docsets = dict(baseline.docsets)
    for key, accepted in baseline.docsets.items():
        for difference in _other_topic(accepted, corpus.entries.get(key)):
            docsets.pop(key, None)
            if not is_accepted(key, accept):
                misfits.setdefault(difference, []).append(corpus.name_of(key))
    causes = [*_other_settings(baseline.settings, settings), *(f"{each} {listing(misfits[each])}" for each in misfits)]
    if causes and accept is not True:
        raise _refusal(path, "; ".join(causes))
    return baseline._replace(settings=settings, docsets=docsets, signatures={} if causes else baseline.signatures)


def refuse_strangers(path: Path, baseline: Baseline, comparison: Comparison) -> None:
    """Refuses a baseline with no fingerprints of its documents, if many of its summaries are plainly of other ones."""
    strangers = []
    for change in comparison.changes:
        if change.old and baseline.docsets[change.key].documents in ("", UNKNOWN):
            original = Original.of(comparison.corpus, change.key)
            if (
                original.has_documents
                and original.share_of(change.old) < _STRANGE
                and original.share_of(change.new) > _RELATED
            ):
                strangers.append(comparison.corpus.name_of(change.key))
    if len(strangers) >= max(_FEWEST_STRANGERS, len(comparison.changes) / 2):
        raise _refusal(path, f"the accepted summaries are not of these documents, for {listing(strangers)}")


def _refusal(path: Path | None, cause: str) -> InputError:
    return InputError(f"{path}: cannot be compared: {cause}. If that is meant, accept again")


def _other_settings(accepted: Mapping[str, Any], settings: Mapping[str, Any]) -> Iterator[str]:
    """A setting or a metric that the baseline predates is no obstacle, since its summaries are scored again."""
    for name, now in settings.items():
        was = accepted.get(name, now)
        if not (set(was) <= set(now) if name == "metrics" else was == now):
            yield f"{name.replace('_', ' ')} was {json.dumps(was)} and is now {json.dumps(now)}"


def _other_topic(accepted: Accepted, entry: Entry | None) -> Iterator[str]:
    """Says how a topic is no longer the one that was summarized, in words that its name completes."""
    if entry is None:
        yield "the corpus no longer has"
        return
    if accepted.references != digest(entry.canonical_references):
        yield "the references differ for"
    if accepted.documents and not entry.read_documents:
        yield "the documents are gone for"
    elif accepted.documents not in ("", UNKNOWN) and accepted.documents != fingerprint_documents(entry):
        yield "the documents differ for"
    if accepted.word_limit != entry.word_limit:
        yield "the word limit differs for"
