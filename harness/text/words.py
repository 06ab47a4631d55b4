"""What a word is, in every script: a run of letters and digits or, in a script without spaces, one character."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from tacbench.text.markers import MARKER, without_markers
from tacbench.text.stemming import WORD_LISTS, nltk_stem

if TYPE_CHECKING:
    import regex

WORD = re.compile(r"[^\W_]+")
"""A word of a text that has no accents typed apart and no script without spaces."""

# Line_Break=SA is Unicode's class for Thai, Lao, Khmer, Burmese and their kin.
UNSPACED = r"[[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Bopo}\p{Yi}\p{Line_Break=SA}]&&[\p{L}\p{Nl}]]"
_INVISIBLE = r"\u00ad\u200c\u200d\u2060\ufe00-\ufe0f\ufeff"
# A character keeps its accents and vowel signs, and the halfwidth voicing marks and Hangul jamo that complete it.
CHARACTER = rf"{UNSPACED}[\p{{M}}\uff9e\uff9f\u1160-\u11ff{_INVISIBLE}]*"
# The modifier apostrophe is a letter in Unicode, but is typed for an ordinary one.
_LETTER = rf"[[\p{{L}}\p{{N}}]--{UNSPACED}--ʼ]"
_ANY_WORD = rf"{CHARACTER}|{_LETTER}[{_LETTER}\p{{M}}{_INVISIBLE}]*"

_BEYOND_ALPHABETS = re.compile(r"[\u0e00-\u1dff\u2e80-\U0003ffff]")
_HIDDEN = re.compile(f"[{_INVISIBLE}]")


def words(text: str) -> list[str]:
    """The text's words, normalised and case-folded."""
    text = without_markers(text)
    if text.isascii():
        return WORD.findall(text.lower())
    return [word for written in unicode_pattern(_ANY_WORD).findall(text) for word in _folded(written)]


def word_spans(text: str) -> list[tuple[int, int]]:
    """Where each word and each marker starts and ends. Under any profile, a text's tokens are those of these pieces."""
    return [piece.span() for piece in unicode_pattern(f"{MARKER}|{_ANY_WORD}").finditer(text)]


def content_stems(text: str) -> list[str]:
    """The Porter stems of the words that are not stop words."""
    stop = stop_words()
    return [_remembered_stem(word) for word in words(text) if word not in stop]


@cache
def stop_words() -> frozenset[str]:
    """The stop words of ROUGE-1.5.5."""
    return frozenset((WORD_LISTS / "stop_words.txt").read_text("ascii").split())


def has_unspaced_script(text: str) -> bool:
    """Whether any of the text is counted by character."""
    may_have = not text.isascii() and _BEYOND_ALPHABETS.search(text)
    return bool(may_have and unicode_pattern(UNSPACED).search(text))


@cache
def unicode_pattern(pattern: str) -> "regex.Pattern[str]":
    """Compiles a pattern that names Unicode properties, on first use, since English seldom needs one."""
    import regex

    return regex.compile(pattern, regex.VERSION1)


@lru_cache(maxsize=1 << 16)
def _folded(written: str) -> list[str]:
    """Words are found before normalising, which would turn "Acme™" into "acmetm", and again after it, for "½"."""
    normal = unicodedata.normalize("NFKC", _HIDDEN.sub("", written))
    folded = unicodedata.normalize("NFKC", normal.replace("İ", "i").casefold())
    return [folded] if has_unspaced_script(written) else unicode_pattern(_ANY_WORD).findall(folded)


_remembered_stem = lru_cache(maxsize=1 << 18)(nltk_stem)
