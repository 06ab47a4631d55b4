"""A corpus as JSONL or CSV, with a row for each docset."""

import datetime
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tacbench.corpus.documents import checked_docset, find_date, plain_document
from tacbench.corpus.records import ID_NAMES, REFERENCE_NAMES, Record, choose_columns, parse_number, read_records
from tacbench.errors import Problems
from tacbench.limits import MAX_DOCSET_DOCUMENTS, refuse_over
from tacbench.model import Document, Entry, Key, digest

_COLUMNS = {
    "topic": ID_NAMES,
    "documents": ("documents", "document", "articles", "article", "sources"),
    "references": REFERENCE_NAMES,
}
_Source = tuple[str, str, str, datetime.date | None]  # id, text, headline, date


class _Shelf:
    """Keeps documents in a private temporary file, so that memory does not grow with them."""

    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(max_size=8 << 20)  # noqa: SIM115
        self._lock = threading.Lock()
        weakref.finalize(self, self._file.close)

    def put(self, sources: list[_Source], place: str) -> int:
        offset = self._file.seek(0, 2)
        pickle.dump((sources, place), self._file)
        return offset

    def read(self, offset: int) -> tuple[Document, ...]:
        with self._lock:
            self._file.seek(offset)
            sources, place = pickle.load(self._file)
        return checked_docset([plain_document(*source) for source in sources], place)


def read_tabular(path: Path, columns: Mapping[str, str] | None, problems: Problems) -> Iterator[Entry]:
    shelf = _Shelf()
    entries: dict[Key, Entry] = {}
    for record in read_records(path, choose_columns(_COLUMNS, columns), problems):
        with problems.noted():
            entry = _entry(record, shelf)
            if earlier := entries.get(entry.key):
                # SacreROUGE repeats a topic's references beside each summary.
                if "summarizer_id" not in record.fields:
                    raise record.error(f"{entry.key} appears twice")
                entry = replace(entry, references=tuple(dict.fromkeys(earlier.references + entry.references)))
            entries[entry.key] = entry
    yield from entries.values()


def _entry(record: Record, shelf: _Shelf) -> Entry:
    key = record.key()
    documents = record.items("documents")
    # Beside documents and nothing else, as in XSum or Multi-News, a "summary" is the reference.
    given = record.items("references") or (record.items("summary") if documents else [])
    references = tuple(record.as_text(reference, "reference") for reference in given)
    if "" in references:
        raise record.error(f"a reference for {key} is empty")
    if not documents and not references:
        record.require("references")
        raise record.error(f"{key} has no documents and no references")
    refuse_over(MAX_DOCSET_DOCUMENTS, len(documents), "documents in a docset", record.place)
    sources = [_source(record, document, f"{key}-{number}") for number, document in enumerate(documents, 1)]
    statement = record.fields.get("topic")
    described = replace(record, fields=statement) if isinstance(statement, dict) else record
    return Entry(
        key,
        references,
        partial(shelf.read, shelf.put(sources, record.place)) if sources else None,
        described.label("title"),
        described.label("narrative"),
        described.label("category"),
        tuple(filter(None, (record.as_label(aspect, "aspect") for aspect in record.items("aspects")))),
        _word_limit(record),
        digest([sources]),
    )


def _source(record: Record, document: Any, default_id: str) -> _Source:
    if not isinstance(document, dict):
        return default_id, record.as_text(document, "document"), "", None
    fields = {name.lower(): value for name, value in document.items()}
    fields.setdefault("id", fields.get("filename"))
    id, headline, written = (record.as_label(fields.get(name), name) for name in ("id", "headline", "date"))
    date = find_date(written)
    if written and not date:
        raise record.error(f"the date {written!r} is not written as YYYY-MM-DD")
    return id or default_id, record.as_text(fields, "document's text"), headline, date


def _word_limit(record: Record) -> int | None:
    if not (written := record.label("word_limit")):
        return None
    limit = parse_number(written)
    if limit is None or limit < 1 or not limit.is_integer():
        raise record.error(f"word_limit must be a whole number above 0, not {written!r}")
    return int(limit)
