"""Newswire in the LDC's SGML: AQUAINT, AQUAINT-2 and the TAC 2011 source collection.

The files are not XML (bare ampersands, unclosed tags, no root), so elements are found by pattern.
"""

import datetime
import html
import re
from collections.abc import Iterator
from pathlib import Path

from tacbench.corpus.documents import find_date, make_document, plain_document, split_documents
from tacbench.corpus.wire import clean_story
from tacbench.errors import InputError
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over
from tacbench.model import Document

_STORY_START = re.compile(r"(?=<DOC(?:\s[^<>]*)?>)", re.IGNORECASE)
_ID_ATTRIBUTE = re.compile(r"""<DOC\s[^<>]*?\bid\s*=\s*["']?([^\s"'<>]+)""", re.IGNORECASE)
_PARAGRAPH_TAG = re.compile(r"</?P(?:\s[^<>]*)?>", re.IGNORECASE)
_UNTAGGED_BREAK = re.compile(r"\n\s*\n|\n\t")
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
_ANNOTATION = re.compile(r"<ANNOTATION>[^<]*</ANNOTATION>", re.IGNORECASE)
_TYPESETTING = re.compile(r"&(?:HT|Q[LRC]|[LU]R|Cx\w\w);")
_MONTH_FIRST = re.compile(r"(\d\d)/(\d\d)/(\d{4})")


def read_documents(text: str, path: Path) -> list[Document]:
    """The stories in an SGML file's text, or the document of a text file."""
    if stories := [parse_story(id or path.name, story, path) for id, story in split_stories(text)]:
        return stories
    refuse_over(MAX_TEXT_CHARACTERS, len(text), "characters in a document", path)
    if not text.strip():
        raise InputError(f"{path}: the document is empty")
    return [plain_document(path.name, part) for part in split_documents(text)]


def split_stories(text: str) -> Iterator[tuple[str, str]]:
    """The id and markup of each <DOC>."""
    for story in _STORY_START.split(text)[1:]:
        attribute = _ID_ATTRIBUTE.match(story)
        yield attribute[1] if attribute else element(story, "DOCNO|DOCID").strip(), story


def parse_story(id: str, story: str, path: Path) -> Document:
    refuse_over(MAX_TEXT_CHARACTERS, len(story), "characters in a document", f"{path}: {id}")
    if not re.search("</(?:TEXT|DOC)>", story, re.IGNORECASE):
        raise InputError(f"{path}: document {id} is cut short; it has no </TEXT>")
    # A few of DUC 2005's stories are only a picture's caption.
    body = _ANNOTATION.sub("", element(story, "TEXT") or element(story, "GRAPHIC"))
    paragraphs = (_PARAGRAPH_TAG if _PARAGRAPH_TAG.search(body) else _UNTAGGED_BREAK).split(body)
    headline = _plain(element(story, "HEADLINE"))
    return make_document(id, clean_story(map(_plain, paragraphs)), headline, _date(story))


def element(markup: str, names: str) -> str:
    """What the first element with one of these names holds; the rest of the markup if it is not closed."""
    start = re.search(rf"<({names})(?:\s[^<>]*)?>", markup, re.IGNORECASE)
    if not start:
        return ""
    return re.split(rf"</{start[1]}\s*>", markup[start.end() :], maxsplit=1, flags=re.IGNORECASE)[0]


def _plain(markup: str) -> str:
    return html.unescape(_TYPESETTING.sub(" ", _TAG.sub(" ", markup)))


def _date(story: str) -> datetime.date | None:
    return find_date(_MONTH_FIRST.sub(r"\3-\1-\2", element(story, "DATE_?TIME")))
