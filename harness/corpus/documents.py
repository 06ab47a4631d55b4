"""Making documents from text."""

import datetime
import re
from collections.abc import Iterable, Sequence

from tacbench.corpus.wire import strip_dateline
from tacbench.errors import InputError
from tacbench.limits import MAX_DOCSET_DOCUMENTS, MAX_DOCSET_SENTENCES, refuse_over
from tacbench.model import Document
from tacbench.text.sentences import split_paragraphs, split_sentences

_YEAR_FIRST = re.compile(r"(?<!\d)(?P<year>(?:19|20)\d\d)[-/]?(?P<month>\d\d)[-/]?(?P<day>\d\d)(?!\d)")


def plain_document(id: str, text: str, headline: str = "", date: datetime.date | None = None) -> Document:
    """A user's own text. Only an opening dateline is removed."""
    paragraphs = split_paragraphs(text)
    paragraphs[:1] = map(strip_dateline, paragraphs[:1])
    return make_document(id, map(split_sentences, paragraphs), headline, date)


def make_document(id: str, paragraphs: Iterable[list[str]], headline: str, date: datetime.date | None) -> Document:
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
