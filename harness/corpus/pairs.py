"""Pairing summaries with references and documents that come from other files, with no corpus."""

import logging
from collections.abc import Hashable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tacbench.corpus.columns import NO_COLUMN, is_index, plain_name
from tacbench.corpus.ids import is_counting, reordering, resolve_keys, unmatched
from tacbench.corpus.records import advice
from tacbench.corpus.shelf import Shelf, Unsplit
from tacbench.corpus.sides import FILE_NAMES, Side, read_side
from tacbench.corpus.sources.opening import Opener, Source, as_path
from tacbench.errors import InputError, listing
from tacbench.files import is_same_file
from tacbench.model import Corpus, Entry, Key, Run


class Pairs(NamedTuple):
    """The summaries, with a list of references and a list of documents for each. `name` is the references' source's."""

    name: str
    summaries: Side
    references: list[tuple[str, ...]]
    documents: list[list[Unsplit]]


def load_pairs(
    summaries: Source,
    references: Sequence[Source] = (),
    documents: Source | None = None,
    opener: Opener | None = None,
    *,
    word_limit: int | None = None,
    wants_documents: bool = False,
    may_be_alone: bool = False,
) -> tuple[Corpus, Run]:
    """The pairs as a corpus and its one run. `may_be_alone` is for metrics that may need only the summaries."""
    pairs = read_pairs(summaries, references, documents, opener or Opener(), wants_documents)
    side, shelf = pairs.summaries, Shelf()
    if len(side.runs) > 1:
        raise InputError(
            f"{side.place} holds {len(side.runs)} runs; `tacbench leaderboard` ranks them, and `score` takes one"
        )
    if side.system_advice:
        _note(f"{side.place}: all its rows are scored as one run; `leaderboard` with {side.system_advice} ranks them.")
    if not (may_be_alone or any(pairs.references) or any(pairs.documents)):
        raise InputError(f"{side.place}: give the references with -r, or the documents with -d{side.remedy_for_lack}")
    keys = _keys(side)
    entries = {}
    for item, (key, group, sources) in enumerate(zip(keys, pairs.references, pairs.documents, strict=True)):
        read_documents = shelf.put(sources, side.place_of(item)) if sources else None
        entries[key] = Entry(key, group, read_documents, word_limit=word_limit or None)
    return Corpus(pairs.name, entries), Run(side.name, dict(zip(keys, side.summaries, strict=True)))


def read_pairs(
    summaries: Source, references: Sequence[Source], documents: Source | None, opener: Opener, wants_documents: bool
) -> Pairs:
    """With no source given for a role, it is a column beside the summaries or the references.

    Documents are taken so only if they are wanted, or if there are no references.
    """
    apart = [source for source in references if not _is_same(source, summaries)]
    has_own_references = len(apart) < len(references) or not references
    has_documents_apart = documents is not None and not any(_is_same(documents, each) for each in (summaries, *apart))
    seeks_documents = not has_documents_apart and (documents is not None or wants_documents or not references)
    sought = ["documents"] * seeks_documents
    own = read_side(summaries, opener, "summary", ["references"] * has_own_references + sought)
    others = [read_side(source, opener, "references", sought, own.has_sentence_lists) for source in apart]
    if len(apart) < len(references) and not own.references:
        own.references = [(text,) if text else () for text in own.summaries]
    if documents is not None and not has_documents_apart and not any(side.documents for side in (own, *others)):
        has_documents_apart = True
    if documents is not None and has_documents_apart:
        others.append(read_side(documents, opener, "documents", ()))
    opener.columns.refuse_unseen()
    longest = max(side.filled_length for side in (own, *others))
    for side in (own, *others):
        side.drop_lines_after(longest)

    pairs = Pairs(
        (others[0] if others else own).name,
        own,
        own.references or [()] * len(own),
        own.documents or [[] for _ in range(len(own))],
    )
    for side in others:
        _gather(pairs, side)
    _refuse_bare_summaries(pairs, [own, *others])
    return pairs


def _is_same(source: Source, other: Source) -> bool:
    path, other_path = as_path(source), as_path(other)
    return is_same_file(path, other_path) if path and other_path else source is other


def _gather(pairs: Pairs, side: Side) -> None:
    """Adds each of the side's references and documents to its summary's."""
    own = pairs.summaries
    if side.are_lines and side.documents and len(own) == 1:
        lines = ("\n".join(part.text for part in line) for line in side.documents)
        pairs.documents[0].append(Unsplit(side.place, "\n".join(lines)))
        return
    takes_documents = bool(side.documents) and not any(pairs.documents)
    for item, owner in enumerate(_owners(own, side)):
        if side.references:
            pairs.references[owner] += side.references[item]
        if takes_documents:
            pairs.documents[owner] += [each for each in side.documents[item] if each not in pairs.documents[owner]]


def _owners(own: Side, other: Side) -> Sequence[int]:
    """For each of the other side's items, the summary that it belongs to."""
    for name, other_name in _id_columns(own, other):
        return _by_id(own, name, other, other_name)
    shared = {
        name: (own.fingerprints[name], other.fingerprints[other_name])
        for name, other_name in product(own.fingerprints, other.fingerprints)
        if plain_name(name) == plain_name(other_name)
    }
    if moved := reordering(shared, own.place, other.place):
        return moved
    if len(own) != len(other):
        raise InputError(f"{own.place} has {len(own):,} items, but {other.place} has {len(other):,}")
    for with_ids, without in [(own, other), (other, own)]:
        if names := _telling_ids(with_ids):
            order = "the order of their names" if names == [FILE_NAMES] else "order"
            _note(f"{without.place} has no ids, so it is paired with the items of {with_ids.place} in {order}.")
    return range(len(own))


def _id_columns(own: Side, other: Side) -> Iterator[tuple[str, str]]:
    """The pairs of columns that could join two sides, the best first."""
    if own.plain_id and other.plain_id:
        yield own.plain_id, other.plain_id
    pairs = [(name, other_name) for name in own.ids if _are_unique(own.ids[name]) for other_name in other.ids]
    named = [pair for pair in pairs if not any(map(is_index, pair))]
    yield from (pair for pair in named if plain_name(pair[0]) == plain_name(pair[1]))
    yield from (pair for pair in named if set(own.ids[pair[0]]) == set(other.ids[pair[1]]))
    indexes = [pair for pair in pairs if all(map(is_index, pair))]
    yield from (pair for pair in indexes if pair[0] in _telling_ids(own) or pair[1] in _telling_ids(other))
    # Each side has something that could be an id, and they differ: joining by them says how.
    yield from product(_telling_ids(own), _telling_ids(other))


def _telling_ids(side: Side) -> list[str]:
    """Its columns of ids, but for an index that only counts the rows, and for any whose values repeat."""
    could = [name for name, keys in side.ids.items() if name == side.plain_id or _are_unique(keys)]
    return [name for name in could if not (is_index(name) and is_counting(side.ids[name], start=0))]


def _by_id(own: Side, name: str, other: Side, other_name: str) -> list[int]:
    items = {key: item for item, key in enumerate(_unique_keys(own, name))}
    theirs = other.ids[other_name]
    resolved = resolve_keys(theirs, items)
    found = dict.fromkeys(key or written for written, key in resolved.items())
    are_plain = (name, other_name) == (own.plain_id, other.plain_id)
    columns = " and ".join(dict.fromkeys(map(repr, (name, other_name))))
    if faults := unmatched(items, found, "reference" if other.references else "document"):
        remedy = f"; name the id with {advice('topic', 'NAME')}, or pair by order with {advice('topic', NO_COLUMN)}"
        how = "" if are_plain else f", joined by {columns}"
        raise InputError(f"{own.place} and {other.place}{how}: {faults}{'' if are_plain else remedy}")
    if not are_plain and own.ids[name] != theirs:
        _note(f"{own.place} and {other.place} are joined by {columns}.")
    return [items[resolved[written] or written] for written in theirs]


def _are_unique(values: Sequence[Hashable]) -> bool:
    return len(set(values)) == len(values)


def _unique_keys(side: Side, name: str) -> list[Key]:
    keys, seen = side.ids[name], set()
    if not _are_unique(keys):
        for item, key in enumerate(keys):
            if key in seen:
                raise InputError(f"{side.place_of(item)}: a second summary for {key}{side.remedy_for_repeats}")
            seen.add(key)
    return keys


def _keys(side: Side) -> list[Key]:
    """The summaries' ids or, if they have none, their numbers."""
    if names := _telling_ids(side):
        return _unique_keys(side, names[0])
    return [Key(str(number)) for number in range(1, len(side) + 1)]


def _refuse_bare_summaries(pairs: Pairs, sides: Sequence[Side]) -> None:
    """Some summaries may lack references, if they have documents to be scored by."""
    given = [side for side in sides if side.references] or [side for side in sides if side.documents]
    if not given or all(pairs.references):
        return
    for item, (references, documents) in enumerate(zip(pairs.references, pairs.documents, strict=True)):
        if not references and not documents:
            what = "reference" if given[0].references else "document"
            places = listing(side.place for side in given)
            raise InputError(f"{pairs.summaries.place_of(item)}: its {what} in {places} is empty")


def _note(message: str) -> None:
    logging.getLogger("tacbench").warning("%s", message)
