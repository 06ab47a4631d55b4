"""Matching ids, and joining a run to a corpus by them."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace

from tacbench.errors import InputError, Problems, listing
from tacbench.model import Corpus, Key, RowMarks, Run

_LEAST_DISTINCT = 0.9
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
    keys = list(corpus.rows or corpus.entries)
    numbers = sorted(run.summaries, key=lambda key: (len(key.topic), key.topic))
    while len(numbers) > len(keys) and not run.summaries[numbers[-1]]:
        numbers.pop()
    if len(numbers) != len(keys):
        counts = f"{len(numbers):,} summaries, but {corpus.name} has {len(keys):,} docsets"
        problems.add(f"run {run.name} has no ids and {counts}")
        return replace(run, summaries=dict.fromkeys(keys, ""), is_numbered=False)
    if moved := _order_by_texts(run, numbers, corpus):
        keys = [keys[row] for row in moved]
    elif not is_counting(keys):
        note = "Run %s has no ids, so its summaries are paired in order with the rows of %s."
        logging.getLogger("tacbench").warning(note, run.name, corpus.name)
    summaries = {key: run.summaries[number] for key, number in zip(keys, numbers, strict=True)}
    return replace(run, summaries=summaries, is_numbered=False, rows={})


def _order_by_texts(run: Run, numbers: Sequence[Key], corpus: Corpus) -> list[int] | None:
    if not (run.rows and corpus.rows):
        return None
    ours = zip(*corpus.rows.values(), strict=True)
    theirs = zip(*(run.rows[number] for number in numbers), strict=True)
    return reordering(dict(zip(RowMarks._fields, zip(ours, theirs, strict=True), strict=True)), corpus.name, run.name)


def reordering(shared: Mapping[str, tuple[Sequence[int], Sequence[int]]], place: str, other: str) -> list[int] | None:
    """For each row of `other`, its row in `place`, where a column that they share shows two different orders.

    `shared` has, by column, the fingerprints of its cells on each side.
    """
    moved = [name for name, (ours, theirs) in shared.items() if ours != theirs and Counter(ours) == Counter(theirs)]
    if not moved:
        return None
    name = max(moved, key=lambda name: len(set(shared[name][0])))
    ours, theirs = shared[name]
    # Data sets repeat a few articles, and such rows are alike. A column of a few categories tells no rows apart.
    if len(set(ours)) < _LEAST_DISTINCT * len(ours):
        raise InputError(f"{place} and {other}: by {name!r} their rows are in different orders; give both an id column")
    rows: dict[int, list[int]] = {}
    for row, fingerprint in reversed(list(enumerate(ours))):
        rows.setdefault(fingerprint, []).append(row)
    logging.getLogger("tacbench").warning(
        "%s and %s are in different orders, and are joined by %r.", place, other, name
    )
    return [rows[fingerprint].pop() for fingerprint in theirs]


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
