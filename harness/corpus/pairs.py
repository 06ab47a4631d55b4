"""Pairing summaries with references and documents that come from other files, with no corpus."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

from tacbench.corpus.records import advice
from tacbench.corpus.shelf import Shelf, Unsplit
from tacbench.corpus.sides.folders import folder_side
from tacbench.corpus.sides.matching import keys_of, owners
from tacbench.corpus.sides.rows import table_side
from tacbench.corpus.sides.side import Side
from tacbench.corpus.sources.opening import Opener, Source, as_path
from tacbench.errors import InputError, listing
from tacbench.files import is_folder, is_same_file
from tacbench.model import Corpus, Entry, Run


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
    _refuse_several_runs(side)
    if not (may_be_alone or any(pairs.references) or any(pairs.documents)):
        raise InputError(f"{side.place}: give the references with -r, or the documents with -d{_own_columns(side)}")
    keys = keys_of(side)
    entries = {}
    for item, (key, group, sources) in enumerate(zip(keys, pairs.references, pairs.documents, strict=True)):
        read_documents = shelf.put(sources, side.place_of(item)) if sources else None
        entries[key] = Entry(key, group, read_documents, word_limit=word_limit or None)
    return Corpus(pairs.name, entries), Run(side.name, dict(zip(keys, side.summaries, strict=True)))


def _refuse_several_runs(side: Side) -> None:
    if len(side.runs) > 1:
        raise InputError(f"{side.place} holds {len(side.runs)} runs; `tacbench leaderboard` ranks them")
    if side.system_column and side.has_several_systems:
        note = "%s: all its rows are scored as one run; `tacbench leaderboard` with %s ranks them."
        logging.getLogger("tacbench").warning(note, side.place, advice("run", side.system_column))


def _own_columns(side: Side) -> str:
    options = f"{advice('references', 'NAME')} or {advice('documents', 'NAME')}"
    return f"; or name their column, among {listing(map(repr, side.unread), 12)}, with {options}" if side.unread else ""


def read_pairs(
    summaries: Source, references: Sequence[Source], documents: Source | None, opener: Opener, wants_documents: bool
) -> Pairs:
    """With no source given for a role, it is a column beside the summaries or the references.

    Documents are taken so only if they are wanted, or if there are no references.
    """
    own, *others = _read_sides(summaries, references, documents, opener, wants_documents)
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


def _read_sides(
    summaries: Source, references: Sequence[Source], documents: Source | None, opener: Opener, wants_documents: bool
) -> list[Side]:
    """The summaries' side, and then the others. A table that is given for two roles is read once."""

    def read(source: Source, role: str, beside: list[str], beside_sentences: bool = False) -> Side:
        if (path := as_path(source)) and is_folder(path):
            return folder_side(path, opener, role)
        with opener.open(source) as table:
            is_needed = wants_documents or not (references or table.has("references"))
            has_documents = is_needed if documents is None else _is_same(source, documents)
            return table_side(table, role, [*beside, "documents"] if has_documents else beside, beside_sentences)

    apart = [source for source in references if not _is_same(source, summaries)]
    is_given_twice = len(apart) < len(references)
    own = read(summaries, "summary", ["references"] if is_given_twice or not references else [])
    if is_given_twice and not own.references:
        own.references = [(text,) if text else () for text in own.summaries]
    sides = [own, *(read(source, "references", [], own.has_sentence_lists) for source in apart)]
    if documents is not None and not any(side.documents for side in sides):
        sides.append(read(documents, "documents", []))
    return sides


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
    for item, owner in enumerate(owners(own, side)):
        if side.references:
            pairs.references[owner] += side.references[item]
        if takes_documents:
            pairs.documents[owner] += [each for each in side.documents[item] if each not in pairs.documents[owner]]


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
