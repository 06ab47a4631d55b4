"""What a token is. A text splits into words at ASCII punctuation, and each word gives tokens: nearly always one."""

import re
import string
import unicodedata
from collections.abc import Callable, Hashable, Iterable
from functools import cache, lru_cache
from typing import NamedTuple

from tacbench.rouge.settings import Settings
from tacbench.rouge.stemming import WORD_LISTS, stem

_ALPHANUMERIC = (string.ascii_letters + string.digits).encode()
WORD_BYTES = bytes(byte if byte in _ALPHANUMERIC or byte > 127 else ord(" ") for byte in range(256)).lower()
"""A table for `bytes.translate` that leaves words in lower case, between spaces."""

_ASCII_RUN = re.compile("[a-z0-9]+")
_CJK = re.compile(r"[\u3005-\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\U00020000-\U000323af]")
_INVISIBLE = re.compile(r"[\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\ufeff]")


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
            tokens = _letters_of_any_script(text)
        else:
            tokens = _ASCII_RUN.findall(text if self.profile == "nist" else text.lower())
        if self.remove_stop_words:
            tokens = [token for token in tokens if token not in stop_words()]
        if self.stem:
            tokens = list(map(_google_stemmer() if self.profile == "rouge-score" else stem, tokens))
        return tokens


def tokenize(text: str, settings: Settings) -> list[str]:
    """The tokens that a text is scored by, limits aside."""
    rules = WordRules.of(settings)
    words = text.encode(errors="replace").translate(WORD_BYTES).split()
    return [token for word in words for token in _remembered_tokens(rules, word)]


_remembered_tokens = lru_cache(maxsize=1 << 16)(WordRules.tokens)


@cache
def stop_words() -> frozenset[str]:
    return frozenset((WORD_LISTS / "stop_words.txt").read_text("ascii").split())


def bags_as_texts(bags: Iterable[Iterable[Hashable]]) -> list[str]:
    """Spells each distinct item as a number, so that ROUGE-1 scores bags of anything."""
    numbers: dict[Hashable, int] = {}
    return [" ".join([str(numbers.setdefault(item, len(numbers))) for item in bag]) for bag in bags]


def _letters_of_any_script(word: str) -> list[str]:
    # Symbols go before normalizing, which would turn "Acme™" into "acmetm", and again after it, for "½".
    normal = unicodedata.normalize("NFKC", _without_symbols(_INVISIBLE.sub("", word)))
    folded = unicodedata.normalize("NFKC", normal.replace("İ", "i").casefold())
    return _CJK.sub(r" \g<0> ", _without_symbols(folded)).split()


def _without_symbols(word: str) -> str:
    # The modifier apostrophe counts as a letter in Unicode, and is typed for an ordinary one.
    return "".join(each if unicodedata.category(each)[0] in "LMN" and each != "ʼ" else " " for each in word)


@cache
def _google_stemmer() -> Callable[[str], str]:
    from rouge_score.tokenizers import DefaultTokenizer

    tokenizer = DefaultTokenizer(use_stemmer=True)
    return lambda token: str(tokenizer.tokenize(token)[0])
