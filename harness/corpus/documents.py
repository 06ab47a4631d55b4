"""Making documents from text."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from tacbench.corpus.datelines import agency_dateline
from tacbench.errors import InputError
from tacbench.limits import MAX_DOCSET_DOCUMENTS, MAX_DOCSET_SENTENCES, refuse_over
from tacbench.model import Document
from tacbench.text.sentences import split_paragraphs, split_sentences

_SEPARATORS = ("|||||", "story_separator_special_tag", "<doc-sep>")
_LINE_MARKER = re.compile(r"\bNEWLINE_CHAR\b")
_YEAR_FIRST = re.compile(r"(?<!\d)(?P<year>(?:19|20)\d\d)[-/]?(?P<month>\d\d)[-/]?(?P<day>\d\d)(?!\d)")


def plain_document(id: str, text: str, headline: str = "", date: datetime.date | None = None) -> Document:
    """A user's own text, whose words all stay, but for an opening dateline that names a news agency."""
    dateline, paragraphs, lines = _split(text)
    return replace(make_document(id, paragraphs, headline, date), dateline=dateline, lines=lines)


@lru_cache(maxsize=256)  # tables repeat a document under many topics
def _split(text: str) -> tuple[str, tuple[tuple[str, ...], ...], str]:
    text = _LINE_MARKER.sub("\n", text) if "NEWLINE_CHAR" in text else text
    first, *rest = split_paragraphs(text) or [""]
    dateline = agency_dateline(first)
    paragraphs = [first.removeprefix(dateline), *rest]
    lines = "\n".join(map(str.rstrip, text.strip().removeprefix(dateline).splitlines()))
    return dateline.strip(), tuple(tuple(split_sentences(paragraph)) for paragraph in paragraphs), lines


def split_documents(text: str) -> list[str]:
    """The documents of a text in which Multi-News, or a tool made for it, has joined several."""
    if not any(separator in text for separator in _SEPARATORS):
        return [text]
    parts = re.split("|".join(map(re.escape, _SEPARATORS)), text)
    return [part.strip() for part in parts if _LINE_MARKER.sub("", part).strip()]


def make_document(id: str, paragraphs: Iterable[Sequence[str]], headline: str, date: datetime.date | None) -> Document:
    sentences = tuple(tuple(paragraph) for paragraph in paragraphs if paragraph)
    return Document(id, sentences, " ".join(headline.split()), date or find_date(id))


def find_date(text: str) -> datetime.date | None:
    """The first date that is written year first, as in 1999-04-21 or APW19990421.0284."""
    found = _YEAR_FIRST.search(text)
    try:
        return datetime.date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def checked_docset(documents: Sequence[Document], place: object) -> tuple[Document, ...]:
    """The documents, if together they have some text and are within the limits."""
    refuse_over(MAX_DOCSET_DOCUMENTS, len(documents), "documents in a docset", place)
    sentences = sum(len(document.sentences) for document in documents)
    refuse_over(MAX_DOCSET_SENTENCES, sentences, "sentences in a docset", place)
    if not sentences:
        raise InputError(f"{place}: the documents have no text")
    return tuple(documents)
