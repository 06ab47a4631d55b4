"""Reading a corpus: from NIST's folders, or from a table with a row for each docset or for each summary."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from tacbench.corpus.cells import CellError, loosely, parse_number
from tacbench.corpus.opening import Opener, Source, as_path, is_folder_of_files, opening_in_python
from tacbench.corpus.records import OtherCells
from tacbench.corpus.roles import NO_COLUMN, ColumnNames, advice
from tacbench.corpus.text_columns import WaitingDocuments
from tacbench.corpus.topic_records import TopicRecords
from tacbench.errors import InputError, Problems
from tacbench.files import PathLike, natural_order, read_toml, stem_of
from tacbench.model import OVERALL, Corpus, Entry, Key, digest

DEMO = Path(__file__).with_name("demo.jsonl")
_LABELS = ("title", "narrative", "category")
_PHRASES = ("aspects", "must_say", "must_not_say")
CORPUS_ROLES = ("docset", "references", "documents", "word_limit", *_LABELS, *_PHRASES)

_TAC_ASPECTS = Path(__file__).with_name("aspects.toml")
_DEMO_NOTE = "The demo corpus is fictional and model-written; its scores are no evidence of quality."
_MOST_DOCSETS_KEPT = 500  # a corpus this small is read once, however many systems run on it


def load_corpus(
    path: Source | None = None,
    *,
    word_limit: int | None = None,
    aspects: PathLike | None = None,
    columns: ColumnNames | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Reads topics, with their documents and references.

    Args:
        path: A table with a row for each docset or for each summary: a file, a DataFrame, a list of dicts or a
            Hugging Face dataset. Or a folder in NIST's layout. Without it, the bundled demo.
        word_limit: Overrides the corpus's own, and 0 removes it.
        aspects: A TOML file of each category's aspects.
        columns: The column that plays a role, as in {"references": "abstract"} or {"documents": "vars.article"}.
        encoding: That of a text file which is not UTF-8 and has no byte order mark.
    """
    with opening_in_python(columns, encoding, ("topic", *CORPUS_ROLES)) as opener:
        return adjusted(read_corpus(path, opener), word_limit, aspects)


def read_corpus(source: Source | None, opener: Opener) -> Corpus:
    if source is None:
        return replace(read_corpus(DEMO, Opener(problems=opener.problems)), note=_DEMO_NOTE)
    if (path := as_path(source)) and is_folder_of_files(path):
        from tacbench.corpus.nist import read_nist_folder

        # Documents are read later, when a user's system may have changed the working folder.
        entries = list(read_nist_folder(path.absolute(), opener.problems))
        return _corpus(stem_of(path), str(path), entries, opener.problems)
    records = opener.open(source)
    _check_columns(records)
    topics = _rows_by_key(records)
    entries = list(_entries(records, topics))
    while records.table.kind == "lines" and entries and not (entries[-1].references or entries[-1].read_documents):
        topics.pop(entries.pop().key)
    corpus = _corpus(records.name, records.place, entries, records.problems, is_numbered=not records.id_column)
    rows = records.source_rows_as_topics
    marks = rows.texts.get("documents") or rows.texts.get("references") or records.keys
    return replace(corpus, rows=rows.taking([max(each, key=lambda row: bool(marks[row])) for each in topics.values()]))


def _check_columns(records: TopicRecords) -> None:
    if records.is_bare or not len(records):
        return
    if not (records.has("documents") or records.has("references") or records.has_runs or records.has("run")):
        raise records.lacking("documents", "references")
    if records.has("summary") and (system := records.column_of_several_systems):
        records.note(f"if {system!r} names the system that wrote each summary, add {advice('run', system)}")
    given = {"documents": records.has("documents"), "references": records.has("references") or records.has_lone_summary}
    if any(given.values()):
        records.note_unread_prose([role for role, is_given in given.items() if not is_given])
    elif records.roles.unread:
        logging.getLogger("tacbench").warning("%s.", records.lacking("documents", "references"))


def _rows_by_key(records: TopicRecords) -> dict[Key, list[int]]:
    """Groups a table's rows by topic, which only a long table may repeat."""
    topics: dict[Key, list[int]] = {}
    for row, key in enumerate(records.keys):
        if key in topics and not records.is_long:
            records.report(row, f"{records.name_of(row)} appears twice{records.remedy_for_ids}")
        elif key.topic:
            topics.setdefault(key, []).append(row)
    return topics


def _entries(records: TopicRecords, topics: Mapping[Key, list[int]]) -> Iterator[Entry]:
    fields = {name: _of_topics(records, topics, name, cells) for name, cells in _details(records).items()}
    if records.has("references") or records.has_lone_summary or (records.is_bare and not records.has("documents")):
        fields["references"] = _references(records, topics)
    if marks := records.text_marks.get("documents"):
        columns, rows = records.text_columns("documents"), _rows_to_read(records, topics, "documents", marks)

        def waiting(row: int) -> WaitingDocuments:
            return WaitingDocuments(columns, (row,), records.keys[row], records.table)

        digests = records.each(lambda row: digest([found]) if (found := waiting(row).unsplit()) else "", "", rows)
        fields["read_documents"] = [
            waiting(row) if has_any else None for row, has_any in zip(rows, digests, strict=True)
        ]
        fields["documents_digest"] = digests
    for place, (key, of_topic) in enumerate(topics.items()):
        row = OtherCells(records.other_columns, tuple(of_topic))
        yield Entry(key, row=row, **{name: values[place] for name, values in fields.items()})


def _details(records: TopicRecords) -> dict[str, Sequence[Any]]:
    """Reads what each row says of its topic, by the name of the entry's field."""
    details: dict[str, Sequence[Any]] = {role: records.labels(role) for role in _LABELS if records.has(role)}
    details |= {role: records.phrases(role) for role in _PHRASES if records.has(role)}
    if categories := details.get("category"):
        spellings: dict[str, str] = {}  # a category keeps its first spelling, however later rows type it
        details["category"] = [spellings.setdefault(loosely(typed), typed) for typed in categories]
    if records.has("word_limit"):
        limits = records.labels("word_limit")
        details["word_limit"] = records.each(lambda row: _word_limit(limits[row]), None)
    return details


def _word_limit(written: str) -> int | None:
    limit = parse_number(written)
    if written and (limit is None or limit < 1 or not limit.is_integer()):
        raise CellError(f"word_limit must be a whole number above 0, not {written!r}")
    return int(limit) if limit else None


def _of_topics(records: TopicRecords, topics: Mapping[Key, list[int]], role: str, cells: Sequence[Any]) -> list[Any]:
    return [cells[row] for row in _rows_to_read(records, topics, role, cells)]


def _rows_to_read(records: TopicRecords, topics: Mapping[Key, list[int]], role: str, cells: Sequence[Any]) -> list[int]:
    """Finds each topic's first row that has a value. Its other rows may repeat that value, or leave it blank."""
    found = []
    for rows in topics.values():
        first, *others = [row for row in rows if cells[row]] or rows
        if (other := next((row for row in others if cells[row] != cells[first]), None)) is not None:
            is_text = role in {"documents", "references"}
            remedy = records.remedy_for_ids if is_text else f"; to read none, add {advice(role, NO_COLUMN)}"
            what = f"other {role}" if role.endswith("s") else f"another {role}"
            records.report(other, f"{records.name_of(other)} has {what} than in its first row{remedy}")
        found.append(first)
    return found


def _references(records: TopicRecords, topics: Mapping[Key, list[int]]) -> list[tuple[str, ...]]:
    groups = records.references("summary" if records.has_lone_summary else "references", records)
    if len(topics) == len(records):
        return groups
    if records.named("summarizer_type", "summarizer_id"):
        # SacreROUGE leaves each human's own summary out of the references beside it.
        return [tuple(dict.fromkeys(text for row in rows for text in groups[row])) for rows in topics.values()]
    canonical = {group: Entry(Key(""), group).canonical_references for group in set(groups)}
    return [groups[row] for row in _rows_to_read(records, topics, "references", [canonical[each] for each in groups])]


def _corpus(name: str, place: str, entries: Sequence[Entry], problems: Problems, is_numbered: bool = False) -> Corpus:
    if not entries and not problems.found:
        problems.add(f"{place}: the corpus has no topics")
    for entry in entries:
        if entry.category == OVERALL:
            problems.add(f"{place}: {entry.key} has the category {OVERALL!r}, which names the overall rows")
    if not is_numbered:
        entries = sorted(entries, key=lambda entry: (entry.key.topic, natural_order(entry.key.docset)))
    if len(entries) <= _MOST_DOCSETS_KEPT:
        entries = [replace(each, read_documents=each.read_documents and cache(each.read_documents)) for each in entries]
    return Corpus(name, {entry.key: entry for entry in entries})


def adjusted(corpus: Corpus, word_limit: int | None, aspects: PathLike | None) -> Corpus:
    """Gives the corpus the user's word limit, and each entry the aspects of its category."""
    if word_limit is not None and word_limit < 0:
        raise InputError(f"the word limit cannot be {word_limit}")
    known_aspects = load_aspects(aspects)

    def adjust(entry: Entry) -> Entry:
        terms = entry.aspects or known_aspects.get(entry.category.casefold(), ())
        limit = entry.word_limit if word_limit is None else word_limit or None
        is_same = terms == entry.aspects and limit == entry.word_limit
        return entry if is_same else replace(entry, aspects=terms, word_limit=limit)

    return replace(corpus, entries={key: adjust(entry) for key, entry in corpus.entries.items()})


def load_aspects(path: PathLike | None = None) -> Mapping[str, tuple[str, ...]]:
    """Reads what a summary of each case-folded category should cover: TAC's aspects, and over them the user's."""
    aspects = {}
    for source in [_TAC_ASPECTS, *([Path(path)] if path else [])]:
        for category, terms in read_toml(source).items():
            if not isinstance(terms, list) or not all(isinstance(term, str) for term in terms):
                raise InputError(f"{source}: the aspects of {category!r} must be a list of strings")
            aspects[category.casefold()] = tuple(terms)
    return aspects
