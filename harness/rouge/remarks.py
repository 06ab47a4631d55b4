"""What a reader should know about a summary whose ROUGE score is not what it seems."""

import re
import string
from collections.abc import Iterable, Sequence
from itertools import chain

from tacbench.rouge.settings import Settings
from tacbench.rouge.words import tokenize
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
_LETTER_PAST_ASCII = r"[[\p{L}\p{M}\p{Nd}]--\p{ASCII}--[\ufe00-\ufe0f]]"


def remarks(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: Settings) -> dict[int, str]:
    """For each item that deserves one, a phrase that completes "3 of 50 summaries ..."."""
    found = {}
    if odd := _oddities(set(chain.from_iterable(references)), settings.profile):
        pairs = ((item, text) for item, texts in enumerate(references) for text in texts)
        found = {item: f"have a reference with {odd[text]}" for item, text in pairs if text in odd}
    found |= _empty_summaries(summaries, settings)
    if odd := _oddities(summaries, settings.profile):
        found |= {item: f"have {odd[text]}" for item, text in enumerate(summaries) if text in odd}
    return dict(sorted(found.items()))


def _empty_summaries(summaries: Sequence[str], settings: Settings) -> dict[int, str]:
    # The opening nearly always settles it, which spares tokenizing every summary again.
    word_starts = frozenset("" if settings.remove_stop_words else string.ascii_letters + string.digits)
    doubtful = [item for item, summary in enumerate(summaries) if summary[:1] not in word_starts]
    empty = [item for item in doubtful if not _has_tokens(summaries[item], settings)]
    return {
        item: _ONLY_STOP_WORDS if settings.remove_stop_words and words(summaries[item]) else NO_WORDS for item in empty
    }


def _has_tokens(text: str, settings: Settings) -> bool:
    is_counted = settings.profile == "default" and not settings.remove_stop_words
    opening = text[:1] if is_counted and text[:1].isalpha() else text[:30].rpartition(" ")[0]
    return bool(tokenize(opening, settings) or tokenize(text, settings))


def _oddities(texts: Iterable[str], profile: str) -> dict[str, str]:
    """The texts that have something that misleads, and what it is. Of several, the last below matters most.

    A pattern is tried only on a text that has its first character, which `in` finds at the speed of memory.
    """
    suspects = [text for text in texts if not text.isascii() or "<" in text or "@" in text or "#" in text]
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
