"""What a reader should know about a summary whose ROUGE score is not what it seems."""

import re
from collections.abc import Collection, Sequence

import numpy as np

from tacbench.numeric import Flags, Ints
from tacbench.rouge.settings import Settings
from tacbench.text.words import unicode_pattern, words

NO_WORDS = "have no words; each scores 0 and stays in the mean"
_ONLY_STOP_WORDS = "have only stop words; each scores 0 and stays in the mean"
_REASONING = "a <{}> tag; the reasoning is scored as written, so remove it first"
_PIECES = "subword pieces marked {}, each scored as a word; join them first"
_LEFT_OUT = "letters that are left out: profile {} counts only ASCII, and default counts every script"
_SPACED = "Chinese or Japanese that is spaced into words; CJK is scored by character all the same"

_REASONING_TAG = re.compile(r"</?(think|thinking|reasoning|thought)>", re.IGNORECASE)
_SUBWORDS = {
    "@@": re.compile(r"@@(?<=\w@@) \w"),
    "##": re.compile(r"##(?<=\w ##)[^\W_]"),
    "▁": re.compile(r"▁\w"),
}
_SPACED_INTO_WORDS = re.compile(r"[\u3040-\u30ff\u3400-\u9fff] (?=[\u3040-\u30ff\u3400-\u9fff])")
_FIRST_BYTE_OF_CJK = "\u3040".encode()[0]
_TELLING_BYTES = b"<@#" + "▁".encode()[1:2]  # the first byte of ▁ is also that of curly quotes
_LETTER_PAST_ASCII = r"[[\p{L}\p{M}\p{Nd}]--\p{ASCII}--[\ufe00-\ufe0f]]"


def may_be_odd(lines: bytearray, text_starts: Ints, profile: str) -> Flags:
    """Flags each text that has a byte that some remark needs, so that no pattern is tried on the rest."""
    characters = np.frombuffer(lines, np.uint8)
    is_unusual = characters >= (_FIRST_BYTE_OF_CJK if profile == "default" else 128)
    for mark in filter(lines.__contains__, _TELLING_BYTES):
        is_unusual |= characters == mark
    return np.maximum.reduceat(is_unusual.view(np.uint8), text_starts)[:-1] > 0


def remarks(
    summaries: Sequence[str],
    references: Sequence[Sequence[str]],
    empty: Sequence[int],
    unusual: Sequence[int],
    settings: Settings,
) -> dict[int, str]:
    """Gives each item that deserves one a phrase that completes "3 of 50 summaries ...".

    Only the `empty` items, whose summaries have no tokens, and the `unusual` ones, which `may_be_odd`, are looked at.
    """
    found = {}
    if odd := _oddities({text for item in unusual for text in references[item]}, settings.profile):
        pairs = ((item, text) for item in unusual for text in references[item])
        found = {item: f"have a reference with {odd[text]}" for item, text in pairs if text in odd}
    for item in empty:
        found[item] = _ONLY_STOP_WORDS if settings.remove_stop_words and words(summaries[item]) else NO_WORDS
    if odd := _oddities([summaries[item] for item in unusual], settings.profile):
        found |= {item: f"have {odd[summaries[item]]}" for item in unusual if summaries[item] in odd}
    return dict(sorted(found.items()))


def _oddities(suspects: Collection[str], profile: str) -> dict[str, str]:
    """Finds the texts that have something that misleads, and says what. Of several, the last below matters most.

    A pattern is tried only on a text that has its first character, which `in` finds at the speed of memory.
    """
    # A few characters from along a text tell curly quotes from another script.
    foreign = [text for text in suspects if not text[:: len(text) // 7 + 1].isascii()]
    found = {text: _SPACED for text in foreign if len(_SPACED_INTO_WORDS.findall(text)) * 8 > len(text)}
    if profile != "default" and suspects:
        # One accented name in an English text is not worth a note.
        find_letters = unicode_pattern(_LETTER_PAST_ASCII).findall
        found |= {text: _LEFT_OUT.format(profile) for text in suspects if len(find_letters(text)) * 100 > len(text)}
    for marker, pattern in _SUBWORDS.items():
        first = marker[0]
        found |= {text: _PIECES.format(marker) for text in suspects if first in text and pattern.search(text)}
    tags = [_REASONING_TAG.search(text) for text in suspects if "<" in text]
    return found | {tag.string: _REASONING.format(tag[1].lower()) for tag in tags if tag}
