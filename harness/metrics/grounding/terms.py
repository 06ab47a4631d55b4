"""Text as terms: forms in which a word or number compares equal however it is inflected, cased or tokenized."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.numbers import NUMBER, read_number
from tacbench.text.calendar import MONTHS, WEEKDAYS
from tacbench.text.markers import without_markers
from tacbench.text.stemming import base_form
from tacbench.text.words import CHARACTER, unicode_pattern, words

if TYPE_CHECKING:
    import regex

NOT = "not"
"""The term of every negation."""

_ONE_NAME = r"(?:[a-z]\.){2,6}|[a-z]\.[a-z]\b|united (?:states|kingdom)\b"
_LATIN_TOKEN = re.compile(rf"(?=\w)(?:{NUMBER}|{_ONE_NAME}|[^\W\d_]+(?:['’]t\b)?)")
_ANY_TOKEN = rf"{NUMBER}|{_ONE_NAME}|{CHARACTER}|(?:(?!{CHARACTER})[\p{{L}}\p{{M}}\u00ad])+(?:['’]t\b)?"
_BEYOND_LATIN = re.compile(r"[^\x00-\xac\xae-\u02af\u2000-\u2bff]")
_FOREIGN_STEM = 5  # letters; a rough way to drop the endings of any language
_ACCENTS = re.compile(r"[\u0300-\u036f]")

_SAME_WORDS = {
    **{name: group[0] for group in english.SAME_NAMES for name in group},
    **{month[:3].lower(): month.lower() for month in MONTHS},
    **{day[:3].lower(): day.lower() for day in WEEKDAYS if day[:3] not in ("Wed", "Sat", "Sun")},
}


class Word(NamedTuple):
    """A word or number as it is written, and where. `gap` is the space and punctuation before it."""

    term: str
    text: str
    start: int
    end: int
    gap: str


def read_terms(text: str) -> list[str]:
    """The terms of a text, in order."""
    return list(map(term_of, _tokens(text).findall(_lowered(text))))


def read_words(text: str, offset: int = 0) -> list[Word]:
    """The same, with their places, for a text that starts at `offset` in a longer one."""
    found = []
    last_end = 0
    for token in _tokens(text).finditer(_lowered(text)):
        start, end = token.span()
        found.append((term_of(token[0]), text[start:end], offset + start, offset + end, text[last_end:start]))
        last_end = end
    return list(map(Word._make, found))


def _lowered(text: str) -> str:
    """In lower case, with every word in its place. Only İ would grow."""
    return without_markers(text).replace("İ", "i").lower()


def is_number(term: str) -> bool:
    return term.startswith("#")


def is_content(term: str) -> bool:
    """Whether the term says something that a source could support."""
    return term not in _EMPTY_TERMS


@lru_cache(maxsize=1 << 18)
def term_of(token: str) -> str:
    if number := read_number(token):
        return number.term
    word = token.lower().replace(".", "").replace(" ", "")
    if word in english.NEGATIONS or word.endswith(("n't", "n’t")):
        return NOT
    if not word.isascii():
        word = _ACCENTS.sub("", unicodedata.normalize("NFD", "".join(words(word))))
    word = _SAME_WORDS.get(word, word)
    if word in english.FUNCTION_WORDS:
        return word
    if not word.isascii():
        return word[:_FOREIGN_STEM]
    return base_form(base_form(word))  # an irregular form's base is stemmed by the second call


@cache
def terms_of(tokens: frozenset[str]) -> frozenset[str]:
    return frozenset(map(term_of, tokens))


_EMPTY_TERMS = english.FUNCTION_WORDS | terms_of(english.ABOUT_THE_TEXT) | {NOT, ""}


def _tokens(text: str) -> "re.Pattern[str] | regex.Pattern[str]":
    is_latin = text.isascii() or not _BEYOND_LATIN.search(text)
    return _LATIN_TOKEN if is_latin else unicode_pattern(_ANY_TOKEN)
