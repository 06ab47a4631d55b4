"""Pairing summaries with references and documents, with no corpus: for `score`, from files or from Python."""

from collections import ChainMap
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

from tacbench.corpus.cells import is_blank
from tacbench.corpus.frames import table_of_texts
from tacbench.corpus.join import are_unique, is_counting, join
from tacbench.corpus.opening import Opener, Source, as_path, is_folder_of_files, opening_in_python
from tacbench.corpus.raw_table import BARE, INDEX
from tacbench.corpus.records import OtherCells
from tacbench.corpus.roles import ColumnNames, advice
from tacbench.corpus.stored_runs import rows_by_run
from tacbench.corpus.text_columns import WaitingDocuments
from tacbench.corpus.topic_records import TopicRecords
from tacbench.errors import InputError, listing
from tacbench.model import Corpus, Entry, Key, Run

_Owned = Sequence[Sequence[int]] | None
"""For each summary, its rows in a table. None where the table has one row for each, in their order."""


@dataclass(frozen=True)
class Pairs:
    """Parallel lists, with an item for each summary. `references` and `documents` are empty if there are none."""

    own: TopicRecords
    tables: Mapping[TopicRecords, _Owned]
    summaries: list[str]
    references: list[tuple[str, ...]]
    documents: list[WaitingDocuments | None]

    @property
    def items(self) -> Sequence[Hashable]:
        """What a Python program calls each summary: its id, its label or its position."""
        own = self.own
        if own.table.kind in {"texts", "keyed"}:
            return own.table.numbers
        has_ids = own.id_column in own.roles["topic"] and are_unique(own.keys)
        return own.columns.get(str(own.id_column) if has_ids else INDEX) or range(len(own))

    @property
    def document_texts(self) -> list[tuple[str, ...]]:
        return [tuple(text for _, text, *_ in each.unsplit()) if each else () for each in self.documents]

    @property
    def rows(self) -> list[Mapping[str, Any]]:
        """The other columns of each summary's rows."""
        found: list[list[Any]] = [
            [OtherCells(records.other_columns, rows) for rows in owned or zip(range(len(self.summaries)))]
            for records, owned in self.tables.items()
            if records.other_columns
        ]
        return list(map(ChainMap, *found)) if found[1:] else found[0] if found else [{}] * len(self.summaries)


def pair_texts(
    summaries: Any, references: Any = None, documents: Any = None, columns: ColumnNames | None = None
) -> Pairs:
    """Pairs what a Python program holds. A string is a text here, and no path."""
    given = {"summaries": summaries, "references": references, "documents": documents}
    if isinstance(summaries, str):  # all that is given is that one summary's
        given = {what: [each] for what, each in given.items() if each is not None}
        given = {
            what: each[0] if isinstance(each[0], list) and len(each[0]) == 1 else each for what, each in given.items()
        }
    tables = {
        what: table_of_texts(each, what) for what, each in given.items() if each is not None or what == "summaries"
    }
    with opening_in_python(columns, None, ()) as opener:
        sources = [tables["references"]] if references is not None else []
        return _read_pairs(tables["summaries"], sources, tables.get("documents"), opener, wants_documents=True)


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
    """Reads the pairs as a corpus and its one run. `may_be_alone` is for metrics that may need only the summaries."""
    pairs = _read_pairs(summaries, references, documents, opener or Opener(), wants_documents)
    own, count = pairs.own, len(pairs.summaries)
    if len(runs := rows_by_run(own)) > 1:
        raise InputError(f"{own.place} holds {len(runs)} runs; `tacbench leaderboard` ranks them")
    if system := own.column_of_several_systems:
        own.note(f"all its rows are scored as one run; `tacbench leaderboard` with {advice('run', system)} ranks them")
    if not (may_be_alone or pairs.references or pairs.documents):
        options = f"{advice('references', 'NAME')} or {advice('documents', 'NAME')}"
        columns = "" if own.is_bare else f"; or name their column, among {own.names_to_choose()}, with {options}"
        raise InputError(f"{own.place}: give the references with -r, or the documents with -d{columns}")
    keys = _keys(own)[:count]
    parts = zip(keys, pairs.references or [()] * count, pairs.documents or [None] * count, pairs.rows, strict=True)
    entries = {key: Entry(key, texts, read, word_limit=word_limit or None, row=row) for key, texts, read, row in parts}
    return Corpus([*pairs.tables][:2][-1].name, entries), Run(own.name, dict(zip(keys, pairs.summaries, strict=True)))


def _keys(own: TopicRecords) -> list[Key]:
    """Gives the summaries' ids or, if they have none, their numbers."""
    for name, keys in own.ids.items():
        if are_unique(keys) and not (name == INDEX and is_counting(keys, 0)):
            return keys
        if name in own.roles["topic"] and name != INDEX:
            seen: dict[Key, int] = {}
            row = next(row for row, key in enumerate(keys) if seen.setdefault(key, row) != row)
            raise own.error(row, f"a second summary for {own.name_of(row)}{own.remedy_for_ids}")
    return [Key(str(number)) for number in range(1, len(own) + 1)]


def _read_pairs(
    summaries: Source, references: Sequence[Source], documents: Source | None, opener: Opener, wants_documents: bool
) -> Pairs:
    """With no source for a role, takes a column beside the summaries or the references.

    Documents are taken so only if they are wanted, or if a summary has no references.
    """
    own = _open(summaries, opener, "summary")
    of_references = [_open(source, opener, "references") for source in references] or [own] * own.has("references")
    of_documents = [] if documents is None else [_open(documents, opener, "documents")]
    opener.refuse_unseen()
    column, *others = own.summary_columns()
    if others:
        raise InputError(f"{own.place}: `score` takes one column of summaries; `leaderboard` ranks several")
    if not references and len(own):
        own.note_unread_prose(["references"] * (own.has("documents") and not own.has("references")))
    if _filled_length(own) == 1:
        of_documents = [_as_one_row(each) if each.table.kind == "lines" else each for each in of_documents]
    roles = dict.fromkeys([own, *of_references], "reference") | dict.fromkeys(of_documents, "document")
    longest = max(map(_filled_length, roles))
    texts = own.summaries(column)[:longest]
    owned = {records: _owned_rows(own, records, longest, role) for records, role in roles.items()}

    groups = [_references(records, owned[records], own, texts) for records in of_references]
    merged = groups[0] if len(groups) == 1 else [tuple(chain(*each)) for each in zip(*groups, strict=True)]
    if not of_documents and (wants_documents or not (merged and all(merged))):
        of_documents = [records for records in owned if records.has("documents")][:1]
    waiting = _documents(of_documents[0], owned[of_documents[0]], len(texts)) if of_documents else []
    pairs = Pairs(own, owned, texts, merged if references or any(merged) else [], waiting)
    _refuse_bare_summaries(pairs, of_references if pairs.references else of_documents)
    return pairs


def _open(source: Source, opener: Opener, role: str) -> TopicRecords:
    path = as_path(source)
    records = opener.open_folder(path, role) if path and is_folder_of_files(path) else opener.open(source)
    if not len(records) and not records.is_bare:
        raise InputError(f"{records.place}: no {'summaries' if role == 'summary' else role}")
    return records


def _as_one_row(lines: TopicRecords) -> TopicRecords:
    """Makes a whole text file one document."""
    cell = {"id": lines.place, "text": "".join(lines.columns[BARE])}
    table = replace(lines.table, kind="files", numbers=[1], columns={BARE: [cell]})
    return TopicRecords(lines.name, table, lines.choices, lines.problems)


def _filled_length(records: TopicRecords) -> int:
    """Counts a table's rows. A blank line is one, but not at the end of a file, where it may have no partner."""
    length = len(records)
    while records.table.kind == "lines" and length > 1 and is_blank(records.columns[BARE][length - 1]):
        length -= 1
    return length


def _owned_rows(own: TopicRecords, other: TopicRecords, longest: int, role: str) -> _Owned:
    """Joins another table to the summaries, each of which must have a row in it, and no row be left over."""
    labels, other_labels = ({**records.columns, BARE: len(records)} for records in (own, other))
    if other is own or (own.is_bare and other.is_bare and labels == other_labels):
        return None
    kinds = {own.table.kind, other.table.kind}
    if "keyed" in kinds and not (own.roles.ids and other.roles.ids) and not own.choices.is_off("topic"):
        raise InputError(f"only one of {own.place} and {other.place} has keys; give two lists, or two dicts")
    if kinds == {"texts"} and len(own) != len(other) and not (own.ids and other.ids):
        raise InputError(f"{len(own):,} summaries, but {role}s for {len(other):,}")
    summaries = own.source_rows.taking(range(min(len(own), longest)))
    rows = other.source_rows_as_topics.taking(range(min(len(other), longest)))
    if kinds == {"texts"} and set(own.ids.get(INDEX, ())) ^ set(other.ids.get(INDEX, ())) and own.ids and other.ids:
        rows = replace(rows, is_chosen=True)  # of two Series with other labels, one has lost some
    owned: list[list[int]] = [[] for _ in summaries.keys]
    if len(rows) <= len(summaries):
        match = join(rows, summaries)
        owned = [[] if row is None else [row] for row in match.owners]
    else:  # a summary may have a row for each reference or document
        match = join(replace(summaries, texts={**summaries.texts, "summary": own.summary_marks}), rows)
        for row, item in enumerate(match.owners):
            if item is not None:
                owned[item].append(row)
    lacking = {
        "summary": [other.name_of(row) for row in sorted(set(range(len(rows))).difference(*owned))],
        role: [own.name_of(item) for item, each in enumerate(owned) if not each],
    }
    if faults := [f"no {what} for {listing(names)}" for what, names in lacking.items() if names]:
        raise InputError(f"{own.place} and {other.place}: {'; and '.join(faults)}{match.remedy}")
    return owned


def _references(records: TopicRecords, owned: _Owned, own: TopicRecords, summaries: list[str]) -> list[tuple[str, ...]]:
    source = "references" if records.has("references") else "summary"  # in a file of references, a summary is one
    if not (columns := records.text_columns("references", source)):
        raise records.lacking("references")
    texts = records.references(source, own)
    if columns[0].has_word_lists and any(len(each) > 1 for each in texts) and " " in "".join(summaries):
        records.note("each list holds single words, and is read as several references; if they are tokens, join them")
    return [tuple(chain(*(texts[row] for row in rows))) for rows in owned] if owned else texts[: len(summaries)]


def _documents(records: TopicRecords, owned: _Owned, count: int) -> list[WaitingDocuments | None]:
    """Checks each summary's documents, and leaves them waiting."""
    if not (columns := records.text_columns("documents")):
        raise records.lacking("documents")
    waiting = partial(WaitingDocuments, columns, name="document", table=records.table)
    has_any = records.each(lambda row: bool(waiting((row,)).unsplit()), False)
    marks = records.fingerprints("documents") if owned and len(records) > count else range(len(records))
    # Rows that each have a reference of one summary repeat its documents.
    distinct = (
        tuple({marks[row]: row for row in rows if has_any[row]}.values()) for rows in owned or zip(range(count))
    )
    return [waiting(rows) if rows else None for rows in distinct]


def _refuse_bare_summaries(pairs: Pairs, given: Sequence[TopicRecords]) -> None:
    """Refuses a summary that has neither references nor documents, where others have."""
    sides = [side for side in (pairs.references, pairs.documents) if side]
    if sides and not any(map(all, sides)):
        what, places = "reference" if pairs.references else "document", listing(each.place for each in given)
        cause = f"no {what}s" if given[0].table.is_in_memory else f"its {what} in {places} is empty"
        for item, texts in enumerate(zip(*sides, strict=True)):
            if not any(texts):
                raise pairs.own.error(item, cause)
