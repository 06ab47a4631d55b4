"""What a token is. A text splits into words at ASCII punctuation, and each word gives tokens: nearly always one."""

import re
import string
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from tacbench.rouge.settings import Settings
from tacbench.text.markers import without_markers
from tacbench.text.stemming import LONGEST_UNSTEMMED, base_form, nltk_stem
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
        """Tokenizes what lies between two of ASCII's spaces or marks."""
        text = word.decode("utf-8", "replace")
        if self.profile == "default":
            parts = words(text)
        else:
            parts = _ASCII_RUN.findall(text if self.profile == "nist" else text.lower())
        return list(filter(None, map(self.token, parts)))

    def token(self, word: str) -> str:
        """Stems one folded word, or returns an empty token if the word is left out."""
        if self.remove_stop_words and word in stop_words():
            return ""
        if not self.stem or len(word) <= LONGEST_UNSTEMMED:
            return word
        return nltk_stem(word) if self.profile == "rouge-score" else base_form(word)


def tokenize(text: str, settings: Settings) -> list[str]:
    """Returns the tokens that a text is scored by, limits aside."""
    rules = WordRules.of(settings)
    if settings.profile == "default":
        text = without_markers(text)
    spaced = text.encode("utf-8", "replace").translate(WORD_BYTES)
    return [token for word in spaced.split() for token in _remembered_tokens(rules, word)]


_remembered_tokens = lru_cache(maxsize=1 << 16)(WordRules.tokens)


def bags_as_texts(bags: Iterable[Iterable[Hashable]]) -> list[str]:
    """Spells each distinct item as a number, so that ROUGE-1 scores bags of anything."""
    numbers: dict[Hashable, int] = {}
    return [" ".join([str(numbers.setdefault(item, len(numbers))) for item in bag]) for bag in bags]
