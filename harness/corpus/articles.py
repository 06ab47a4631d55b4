"""A user's own articles, as a corpus of one topic."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from tacbench.corpus.corpora import load_aspects
from tacbench.corpus.documents import checked_docset
from tacbench.corpus.opening import Opener
from tacbench.corpus.sgml import read_documents
from tacbench.errors import listing
from tacbench.files import is_folder, read_text, visible_files
from tacbench.limits import MAX_DOCSET_DOCUMENTS, refuse_over
from tacbench.model import CATEGORIES, Corpus, Document, Entry, Key

_TOPIC = "articles"


def load_articles(
    paths: Sequence[Path],
    previous: Sequence[Path],
    title: str,
    category: str,
    word_limit: int,
    aspects: Path | None,
    opener: Opener,
) -> Corpus:
    """The articles are docset A or, after `previous` ones, docset B."""
    category = CATEGORIES.get(category, category)
    terms = load_aspects(aspects).get(category.casefold(), ())
    entries = [
        Entry(Key(_TOPIC, name), (), partial(tuple, _read(files, opener)), title, "", category, terms, word_limit)
        for name, files in zip("AB", filter(None, [previous, paths]), strict=False)
    ]
    return Corpus("the input", {entry.key: entry for entry in entries})


def _read(paths: Sequence[Path], opener: Opener) -> tuple[Document, ...]:
    files = [file for path in paths for file in (visible_files(path) if is_folder(path) else [path])]
    refuse_over(MAX_DOCSET_DOCUMENTS, len(files), "documents in a docset", listing(paths))
    documents = [
        replace(document, id=str(file)) if document.id == file.name else document
        for file in files
        for document in read_documents(read_text(file, opener.encoding_of(file)), file)
    ]
    return checked_docset(documents, listing(paths))
