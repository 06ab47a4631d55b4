"""Opening a corpus, whatever its format."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from tacbench.corpus.aspects import load_aspects
from tacbench.corpus.columns import ColumnNames
from tacbench.corpus.entries import EntryReader
from tacbench.corpus.sources.opening import Opener, Source, as_path, opening_in_python
from tacbench.corpus.tables import Table
from tacbench.errors import InputError, Problems
from tacbench.files import PathLike, is_folder, natural_order, stem_of
from tacbench.model import OVERALL, Corpus, Entry

DEMO = Path(__file__).with_name("demo.jsonl")
CORPUS_ROLES = ("docset", "references", "documents", "category", "title", "narrative", "aspects", "word_limit")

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
        columns: The column that plays a role, as in {"references": "abstract"}.
        encoding: That of a text file which is not UTF-8 and has no byte order mark.
    """
    with opening_in_python(columns, encoding, ("topic", *CORPUS_ROLES)) as opener:
        return adjusted(read_corpus(path, opener), word_limit, aspects)


def read_corpus(source: Source | None, opener: Opener) -> Corpus:
    if source is None:
        return replace(read_corpus(DEMO, Opener(problems=opener.problems)), note=_DEMO_NOTE)
    if (path := as_path(source)) and is_folder(path):
        from tacbench.corpus.nist import read_nist_folder

        # Documents are read later, when a user's system may have changed the working folder.
        entries = list(read_nist_folder(path.absolute(), opener.problems))
        return _corpus(stem_of(path), str(path), entries, opener.problems)
    with opener.open(source) as table:
        reader = EntryReader(table)
        table.feed([reader.add])
        return table_corpus(table, reader)


def table_corpus(table: Table, reader: EntryReader) -> Corpus:
    entries = reader.entries
    corpus = _corpus(table.name, table.place, entries, table.problems, is_numbered=not table.id_columns)
    return replace(corpus, rows=table.rows)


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
    """The corpus with the user's word limit, and with the aspects of each entry's category."""
    if word_limit is not None and word_limit < 0:
        raise InputError(f"the word limit cannot be {word_limit}")
    known_aspects = load_aspects(aspects)

    def adjust(entry: Entry) -> Entry:
        terms = entry.aspects or known_aspects.get(entry.category.casefold(), ())
        limit = entry.word_limit if word_limit is None else word_limit or None
        is_same = terms == entry.aspects and limit == entry.word_limit
        return entry if is_same else replace(entry, aspects=terms, word_limit=limit)

    return replace(corpus, entries={key: adjust(entry) for key, entry in corpus.entries.items()})
