"""Joining summaries to a corpus by id."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import replace

from tacbench.errors import InputError, Problems, listing
from tacbench.model import Corpus, Key, Run

_NIST_TOPIC = re.compile(r"(d\d{4})[a-z]?")


def resolve_keys(keys: Iterable[Key], corpus: Corpus) -> Mapping[Key, Key | None]:
    """The corpus's key for each key, or None. Letter case and NIST's selector (D1001A, D1001) may differ."""
    resolved: dict[Key, Key | None] = {key: key if key in corpus.entries else None for key in keys}
    if None in resolved.values():
        spellings: dict[Key, Key | None] = {}
        for key in corpus.entries:
            for spelling in {_loose(key), _loose(Key(str(key)))}:
                spellings[spelling] = None if spelling in spellings else key
        resolved = {key: exact or spellings.get(_loose(key)) for key, exact in resolved.items()}
    return resolved


def _loose(key: Key) -> Key:
    topic = key.topic.casefold()
    nist = _NIST_TOPIC.fullmatch(topic)
    return Key(nist[1] if nist else topic, key.docset.casefold())


def join_run(run: Run, corpus: Corpus, problems: Problems | None = None) -> Run:
    """The run under the corpus's keys. It may leave out a whole docset (all of B), and nothing else."""
    resolved = resolve_keys(run.summaries, corpus)
    summaries = {key: run.summaries[written] for written, key in resolved.items() if key}
    docsets = {key.docset for key in summaries}
    missing = [key for key in corpus.entries if key not in summaries and (key.docset in docsets or not docsets)]
    unknown = [written for written, key in resolved.items() if not key]
    faults = [
        *([f"has no summary for {listing(missing)}"] if missing else []),
        *([f"has summaries for {listing(unknown)}, which {corpus.name} lacks"] if unknown else []),
        *(["has one topic under two spellings"] if len(summaries) + len(unknown) < len(resolved) else []),
    ]
    if faults:
        (problems or Problems()).add(f"run {run.name} {'; and '.join(faults)}")
    uncut = {key: text for written, text in run.uncut.items() if (key := resolved.get(written))}
    return replace(run, summaries={key: summaries[key] for key in corpus.entries if key in summaries}, uncut=uncut)


def refuse_unmatched(
    summaries: Collection[Hashable], others: Collection[Hashable], role: str = "reference", place: str = ""
) -> None:
    faults = [
        f"no {lacking} for {listing(unmatched)}"
        for lacking, have, need in [("summary", summaries, others), (role, others, summaries)]
        if (unmatched := [item for item in need if item not in have])
    ]
    if faults:
        raise InputError(place + "; and ".join(faults))
