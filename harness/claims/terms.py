"""Text as terms: forms in which a word or number compares equal however it is inflected, cased or spelt."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, repeat
from typing import TYPE_CHECKING

from tacbench.claims.languages import Language, language_of
from tacbench.claims.quantities import CURRENCY_SYMBOLS, NumberReader
from tacbench.claims.quantities import Word as Word
from tacbench.claims.values import (
    NUMERAL,
)
from tacbench.text.words import CHARACTER, unicode_pattern

if TYPE_CHECKING:
    import regex

_DOTTED = r"(?:[a-z]\.){2,6}|[a-z]\.[a-z]\b|(?:united states|united kingdom|per cent)\b"
_SYMBOL = f"[%{''.join(CURRENCY_SYMBOLS)}]"
_LATIN_WORD = r"[^\W\d_][^\W_]*(?:['’]t\b)?"
_PLAIN_WORD = r"(?!united |per )[a-z]++(?=[ ,])"  # most are, and need no other test
_LATIN_TOKEN = re.compile(rf"(?! )({_PLAIN_WORD}|{_DOTTED}|{_LATIN_WORD}|(?=[\d.])(?:{NUMERAL})|{_SYMBOL})")
_ANY_WORD = rf"(?=\p{{L}})(?:(?!{CHARACTER})[\p{{L}}\p{{M}}\d\u00ad])+(?:['’]t\b)?"
_ANY_TOKEN = rf"({NUMERAL}|{_DOTTED}|{CHARACTER}|{_ANY_WORD}|{_SYMBOL}|％)"
_BEYOND_LATIN = re.compile(r"[^\x00-\xac\xae-\u02af\u2000-\u2bff]")
_DIGIT = re.compile(r"[0-9]")


def terms_of(text: str, language: Language | None = None) -> list[str]:
    """Reads a text's terms, in order. To compare two texts, read both in one language."""
    language = language or language_of(text)
    # Most passages have no number, and then no word needs its place.
    if not _DIGIT.search(text):
        terms = list(map(language.term_of, _tokens(text).findall(_lowered(text))))
        if "#" not in "".join(terms):
            return terms
    return [word.term for word in read_words(text, language)]


@lru_cache(maxsize=64)  # a passage with a number is read for its terms, and often again for its values
def read_words(text: str, language: Language) -> Sequence[Word]:
    """Reads the same terms with their places. A unit or currency comes after its number, wherever it is written."""
    # This is most of the cost of a score, so no step runs Python for each word.
    pieces = _tokens(text).split(_lowered(text))
    bounds = list(accumulate(map(len, pieces)))
    terms, starts, ends = list(map(language.term_of, pieces[1::2])), bounds[:-1:2], bounds[1::2]
    fields = zip(terms, map(text.__getitem__, map(slice, starts, ends)), starts, ends, repeat(()), repeat(False))
    tokens: list[Word] = list(map(tuple.__new__, repeat(Word), fields))
    if "#" not in "".join(terms):
        return tokens
    numbers, read = NumberReader(text, tokens, language, []), 0
    for index in [index for index, term in enumerate(terms) if term[0] == "#"]:
        if index >= read:
            numbers.words.extend(tokens[read:index])
            read = numbers.read(index)
    return numbers.words + tokens[read:]


def is_number(term: str) -> bool:
    return term[0] == "#"


def is_content(term: str) -> bool:
    """Tells whether a term says something that a source could support, as a function word does not."""
    return term[0] != "_"


def _lowered(text: str) -> str:
    """Puts a text in lower case, with every word in its place. Only İ would grow."""
    return text.replace("İ", "i").lower()


def _tokens(text: str) -> "re.Pattern[str] | regex.Pattern[str]":
    is_latin = text.isascii() or not _BEYOND_LATIN.search(text)
    return _LATIN_TOKEN if is_latin else unicode_pattern(_ANY_TOKEN)
