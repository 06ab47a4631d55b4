"""What a token is. A text splits into words at ASCII punctuation, and each word gives tokens: nearly always one."""

import re
import string
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from tacbench.rouge.settings import Settings
from tacbench.text.markers import without_markers
from tacbench.text.stemming import nltk_stem, stem
from tacbench.text.words import stop_words, words

_ALPHANUMERIC = (string.ascii_letters + string.digits).encode()
WORD_BYTES = bytes(byte if byte in _ALPHANUMERIC or byte > 127 else ord(" ") for byte in range(256)).lower()
"""A table for `bytes.translate` that leaves words in lower case, between spaces."""

_ASCII_RUN = re.compile("[a-z0-9]+")


class WordRules(NamedTuple):
    """The settings that decide a word's tokens."""

    profile: str
    stem: bool
    remove_stop_words: bool

    @classmethod
    def of(cls, settings: Settings) -> "WordRules":
        return cls(settings.profile, bool(settings.stem), settings.remove_stop_words)

    def tokens(self, word: bytes) -> list[str]:
        text = word.decode(errors="replace")
        if text.isascii():
            tokens = [text]
        elif self.profile == "default":
            tokens = words(text)
        else:
            tokens = _ASCII_RUN.findall(text if self.profile == "nist" else text.lower())
        if self.remove_stop_words:
            tokens = [token for token in tokens if token not in stop_words()]
        if self.stem:
            tokens = list(map(_google_stem if self.profile == "rouge-score" else stem, tokens))
        return tokens


def tokenize(text: str, settings: Settings) -> list[str]:
    """The tokens that a text is scored by, limits aside."""
    rules = WordRules.of(settings)
    if settings.profile == "default":
        text = without_markers(text)
    spaced = text.encode(errors="replace").translate(WORD_BYTES)
    return [token for word in spaced.split() for token in _remembered_tokens(rules, word)]


_remembered_tokens = lru_cache(maxsize=1 << 16)(WordRules.tokens)


def bags_as_texts(bags: Iterable[Iterable[Hashable]]) -> list[str]:
    """Spells each distinct item as a number, so that ROUGE-1 scores bags of anything."""
    numbers: dict[Hashable, int] = {}
    return [" ".join([str(numbers.setdefault(item, len(numbers))) for item in bag]) for bag in bags]


def _google_stem(word: str) -> str:
    return word if len(word) <= 3 else nltk_stem(word)
