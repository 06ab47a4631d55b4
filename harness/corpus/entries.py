"""A corpus's entries, from a table with a row for each docset, or for each run's summary of it."""

from dataclasses import replace
from typing import Any

from tacbench.corpus.cells import parse_number, transcribed
from tacbench.corpus.columns import BARE, NO_COLUMN
from tacbench.corpus.documents import find_date, split_documents
from tacbench.corpus.hints import note_systems, note_unread_texts
from tacbench.corpus.ids import loosely
from tacbench.corpus.records import Record, advice
from tacbench.corpus.shelf import Shelf, Unsplit
from tacbench.corpus.tables import Table
from tacbench.limits import MAX_DOCSET_DOCUMENTS, refuse_over
from tacbench.model import Entry, Key, digest


class EntryReader:
    """Gathers the entries of the records that it is given."""

    def __init__(self, table: Table) -> None:
        self._table, self._shelf = table, Shelf()
        self._entries: dict[Key, Entry] = {}
        self._document_hashes: dict[Key, int] = {}
        self._categories: dict[str, str] = {}
        self._reference_role = "summary" if table.has_lone_summary else "references"
        self._is_bare = table.layout.is_bare and not table.has("documents")
        self._check_columns()

    @property
    def entries(self) -> list[Entry]:
        """In the order of their rows. Blank lines at the end of a text file are no topics."""
        entries = list(self._entries.values())
        while self._table.are_lines and entries and not (entries[-1].references or entries[-1].read_documents):
            entries.pop()
        return entries

    def add(self, key: Key, record: Record) -> None:
        references, documents = self._references(record), documents_in(record, key)
        if key in self._entries:
            self._add_again(key, record, references, documents)
            return
        described = record.within("topic")
        self._entries[key] = Entry(
            key,
            references,
            self._shelf.put(documents, record.place) if documents else None,
            described.label("title"),
            described.label("narrative"),
            self._category(described),
            record.phrases("aspects"),
            _word_limit(record),
            digest([documents]),
            record.other_cells,
            record.phrases("must_say"),
            record.phrases("must_not_say"),
        )
        self._document_hashes[key] = _hash_of_texts(documents)

    def _references(self, record: Record) -> tuple[str, ...]:
        if self._is_bare:
            return record.bare_texts(BARE)
        if self._reference_role == "summary" and record.layout.columns("references"):
            raise record.error("has references, but the first row has only a summary; give that row `references` too")
        return record.references(self._reference_role)

    def _category(self, record: Record) -> str:
        """A category keeps its first spelling, however later rows type it."""
        typed = record.label("category")
        return typed and self._categories.setdefault(loosely(typed), typed)

    def _add_again(self, key: Key, record: Record, references: tuple[str, ...], documents: list[Unsplit]) -> None:
        """A topic's later rows may repeat what its first row has, or leave it blank."""
        if not self._table.has("run"):
            raise self._table.repeated(f"{key} appears twice", record)
        entry = self._entries[key]
        row = {name: cell for name, cell in entry.row.items() if record.fields.get(name) in (cell, None, "")}
        entry = replace(entry, row=row)
        if documents and not entry.read_documents:
            read = self._shelf.put(documents, record.place)
            entry = replace(entry, read_documents=read, documents_digest=digest([documents]))
            self._document_hashes[key] = _hash_of_texts(documents)
        elif documents and self._document_hashes[key] != _hash_of_texts(documents):
            raise self._table.repeated(f"{key} has other documents than in its first row", record)
        if references and references != entry.references:
            # SacreROUGE leaves each human's own summary out of the references beside it.
            is_partial = record.layout.named("summarizer_type", "summarizer_id") or not entry.references
            if is_partial:
                entry = replace(entry, references=tuple(dict.fromkeys(entry.references + references)))
            elif Entry(key, references).canonical_references != entry.canonical_references:
                raise self._table.repeated(f"{key} has other references than in its first row", record)
        if (category := self._category(record)) and category != entry.category:
            if entry.category:
                none = advice("category", NO_COLUMN)
                raise record.error(f"{key} has another category than in its first row; to read none, add {none}")
            entry = replace(entry, category=category)
        self._entries[key] = entry

    def _check_columns(self) -> None:
        table, first = self._table, self._table.first
        if first is None or self._is_bare:
            return
        if not (table.has("documents") or table.has("references") or table.has_runs or table.has("run")):
            raise first.lacking("documents", "references")
        note_systems(table)
        given = {"documents": table.has("documents"), "references": table.has(self._reference_role)}
        note_unread_texts(table, [role for role, is_given in given.items() if not is_given])


def documents_in(record: Record, key: Key) -> list[Unsplit]:
    """A row's documents. One that has no id of its own is named for its docset and place."""
    documents: list[Unsplit] = []
    for value in record.values("documents"):
        id, text, headline, date = _document(record, transcribed(value))
        for part in split_documents(text):
            documents.append(Unsplit(id or f"{key}-{len(documents) + 1}", part, headline, date))
        if len(documents) > MAX_DOCSET_DOCUMENTS:
            refuse_over(MAX_DOCSET_DOCUMENTS, len(documents), "documents in a docset", record.place)
    return documents


def _document(record: Record, value: Any) -> Unsplit:
    if not isinstance(value, dict):
        return Unsplit("", record.as_text(value, "document"))
    fields = {str(name).lower(): part for name, part in value.items()}
    fields.setdefault("id", fields.get("filename"))
    id, headline, written = (record.as_label(fields.get(name), name) for name in ("id", "headline", "date"))
    date = find_date(written)
    if written and not date:
        raise record.error(f"the date {written!r} is not written as YYYY-MM-DD")
    return Unsplit(id, record.as_text(fields, "document's text"), headline, date)


def _hash_of_texts(documents: list[Unsplit]) -> int:
    return hash(tuple(document.text for document in documents))


def _word_limit(record: Record) -> int | None:
    if not (written := record.label("word_limit")):
        return None
    limit = parse_number(written)
    if limit is None or limit < 1 or not limit.is_integer():
        raise record.error(f"word_limit must be a whole number above 0, not {written!r}")
    return int(limit)
