"""Matching ids, and joining a run to a corpus by them."""

import logging
import re
import unicodedata
from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import replace

from tacbench.corpus.columns import is_index
from tacbench.corpus.marks import reordering, shared_marks
from tacbench.errors import InputError, Problems, listing
from tacbench.model import Corpus, Key, Run, SourceRows

_NIST_TOPIC = re.compile(r"(d\d{3,5})[a-z]?")


def resolve_keys(keys: Iterable[Key], known: Collection[Key]) -> Mapping[Key, Key | None]:
    """The known key for each key, or None. Letter case, leading zeros and NIST's selector (D1001A) may differ."""
    resolved: dict[Key, Key | None] = {key: key if key in known else None for key in keys}
    if None in resolved.values():
        spellings: dict[Key, Key | None] = {}
        for key in known:
            for spelling in {_loose(key), _loose(Key(str(key)))}:
                spellings[spelling] = None if spelling in spellings else key
        resolved = {key: exact or spellings.get(_loose(key)) for key, exact in resolved.items()}
    return resolved


def loosely(name: str) -> str:
    """What is the same however a person types a name: in any case or width, and with or without a full stop."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def _loose(key: Key) -> Key:
    topic = loosely(key.topic)
    if nist := _NIST_TOPIC.fullmatch(topic):
        topic = nist[1]
    return Key(topic.lstrip("0") if topic.isdecimal() else topic, key.docset.casefold())


def join_run(run: Run, corpus: Corpus, problems: Problems | None = None) -> Run:
    """The run under the corpus's keys. It may leave out a whole docset (all of B), and nothing else."""
    problems = problems or Problems()
    if run.is_numbered:
        run = _joined_by_order(run, corpus, problems)
    resolved = resolve_keys(run.summaries, corpus.entries)
    if None in resolved.values():
        resolved = _by_other_ids(run, corpus) or resolved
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
        problems.add(f"run {run.name} {'; and '.join(faults)}")
    uncut = {key: text for written, text in run.uncut.items() if (key := resolved.get(written))}
    return replace(run, summaries={key: summaries[key] for key in corpus.entries if key in summaries}, uncut=uncut)


def _joined_by_order(run: Run, corpus: Corpus, problems: Problems) -> Run:
    """Gives a run that has no ids those of the corpus's rows."""
    keys = [key for key in corpus.rows.keys or corpus.entries if key in corpus.entries]
    numbers = sorted(run.summaries, key=lambda key: (len(key.topic), key.topic))
    while len(numbers) > len(keys) and not run.summaries[numbers[-1]]:
        numbers.pop()
    if len(numbers) != len(keys):
        counts = f"{len(numbers):,} summaries, but {corpus.name} has {len(keys):,} docsets"
        problems.add(f"run {run.name} has no ids and {counts}")
        return replace(run, summaries=dict.fromkeys(keys, ""), is_numbered=False)
    ours, theirs = ({**rows.ids, **rows.details} for rows in (corpus.rows, run.rows))
    if _are_whole(run, corpus) and (moved := reordering(ours, theirs, corpus.name, f"run {run.name}")):
        keys = [keys[row] for row in moved]
    elif not (is_counting(keys) or is_counting(keys, start=0)):
        note = "Run %s has no ids, so its summaries are paired in order with the rows of %s."
        logging.getLogger("tacbench").warning(note, run.name, corpus.name)
    summaries = {key: run.summaries[number] for key, number in zip(keys, numbers, strict=True)}
    return replace(run, summaries=summaries, is_numbered=False, rows=SourceRows())


def _by_other_ids(run: Run, corpus: Corpus) -> Mapping[Key, Key | None]:
    """Where the likeliest ids of two tables differ, both may have another, as `doc_id` beside a request's id."""
    shared = shared_marks(corpus.rows.ids, run.rows.ids) if _are_whole(run, corpus) else {}
    for name, (ours, theirs) in shared.items():
        keys = dict(zip(ours, corpus.rows.keys, strict=True))
        could_be_id = not is_index(name) or len(run.rows.ids) == 1
        if could_be_id and len(keys) == len(ours):
            logging.getLogger("tacbench").warning("Run %s is joined to %s by %r.", run.name, corpus.name, name)
            return {key: keys[mark] for key, mark in zip(run.rows.keys, theirs, strict=True)}
    return {}


def _are_whole(run: Run, corpus: Corpus) -> bool:
    """Whether both still have just the rows of their tables."""
    return run.summaries.keys() == set(run.rows.keys) and corpus.entries.keys() == set(corpus.rows.keys)


def without_own_summaries(corpus: Corpus, runs: Iterable[Run]) -> Corpus:
    """The corpus with no references, if they are a lone `summary` column that is also given as a run.

    Such a table has one system's summaries, which would otherwise be scored against themselves.
    """
    if not corpus.rows.has_lone_summary:
        return corpus
    references = sorted("".join(entry.references) for entry in corpus.entries.values())
    if not any(run.rows.has_lone_summary and sorted(run.summaries.values()) == references for run in runs):
        return corpus
    return replace(corpus, entries={key: replace(entry, references=()) for key, entry in corpus.entries.items()})


def is_counting(keys: Iterable[Key], start: int = 1) -> bool:
    """Whether the ids only count the rows."""
    return all(key.topic == str(number) for number, key in enumerate(keys, start))


def unmatched(summaries: Collection[Hashable], others: Collection[Hashable], role: str) -> str:
    """What each side lacks, for a message. Empty if they have the same ids."""
    return "; and ".join(
        f"no {lacking} for {listing(absent)}"
        for lacking, have, need in [("summary", summaries, others), (role, others, summaries)]
        if (absent := [item for item in need if item not in have])
    )


def refuse_unmatched(summaries: Collection[Hashable], others: Collection[Hashable], role: str) -> None:
    if faults := unmatched(summaries, others, role):
        raise InputError(faults)
