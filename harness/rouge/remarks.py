"""What a reader should know about a summary whose ROUGE score is not what it seems."""

import re
import string
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, filterfalse

from tacbench.rouge.settings import Settings
from tacbench.rouge.words import tokenize
from tacbench.text.words import unicode_pattern, words

_NO_WORDS = "have no words; each scores 0 and stays in the mean"
_ONLY_STOP_WORDS = "have only stop words; each scores 0 and stays in the mean"

_REASONING = re.compile(r"</?(think|thinking|reasoning|thought)>", re.IGNORECASE)
_SUBWORDS = {
    "@@": re.compile(r"@@(?<=\w@@) \w"),
    "##": re.compile(r"##(?<=\w ##)[^\W_]"),
    "▁": re.compile(r"▁\w"),
    "Ġ": re.compile(r"Ġ(?<= Ġ)\w+ Ġ\w+ Ġ"),
}
_SPACED_INTO_WORDS = re.compile(r"[\u3040-\u30ff\u3400-\u9fff] (?=[\u3040-\u30ff\u3400-\u9fff])")
_LETTER_PAST_ASCII = r"[[\p{L}\p{M}\p{Nd}]--\p{ASCII}--[\ufe00-\ufe0f]]"


def remarks(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: Settings) -> dict[int, str]:
    """For each item that deserves one, a phrase that completes "3 of 50 summaries ..."."""
    found = {}
    if odd := dict(_oddities(set(chain.from_iterable(references)), settings.profile)):
        pairs = ((item, text) for item, texts in enumerate(references) for text in texts)
        found = {item: f"have a reference with {odd[text]}" for item, text in pairs if text in odd}
    found |= _empty_summaries(summaries, settings)
    if odd := dict(_oddities(summaries, settings.profile)):
        found |= {item: f"have {odd[text]}" for item, text in enumerate(summaries) if text in odd}
    return dict(sorted(found.items()))


def _empty_summaries(summaries: Sequence[str], settings: Settings) -> dict[int, str]:
    # The opening nearly always settles it, which spares tokenizing every summary again.
    word_starts = frozenset("" if settings.remove_stop_words else string.ascii_letters + string.digits)
    doubtful = [item for item, summary in enumerate(summaries) if summary[:1] not in word_starts]
    empty = [item for item in doubtful if not _has_tokens(summaries[item], settings)]
    return {
        item: _ONLY_STOP_WORDS if settings.remove_stop_words and words(summaries[item]) else _NO_WORDS for item in empty
    }


def _has_tokens(text: str, settings: Settings) -> bool:
    opening = text[:30].rpartition(" ")[0]
    return bool(tokenize(opening, settings) or tokenize(text, settings))


def _oddities(texts: Collection[str], profile: str) -> Iterator[tuple[str, str]]:
    """Texts that have something that misleads, and what it is. Of several for one text, the last matters most.

    A pattern is tried only on a text that has its first character, which `in` finds at the speed of memory.
    """
    past_ascii = list(filterfalse(str.isascii, texts))
    # A few characters from along a text tell curly quotes from another script.
    for text in [text for text in past_ascii if not text[:: len(text) // 7 + 1].isascii()]:
        if len(_SPACED_INTO_WORDS.findall(text)) * 8 > len(text):
            yield text, "Chinese or Japanese that is spaced into words; CJK is scored by character all the same"
    if profile != "default" and past_ascii:
        left_out = f"letters that are left out: profile {profile} counts only ASCII, and default counts every script"
        # One accented name in an English text is not worth a note.
        find_letters = unicode_pattern(_LETTER_PAST_ASCII).findall
        yield from ((text, left_out) for text in past_ascii if len(find_letters(text)) * 100 > len(text))
    for marker, pattern in _SUBWORDS.items():
        first, possible = marker[0], texts if marker.isascii() else past_ascii
        for text in filter(pattern.search, [text for text in possible if first in text]):
            yield text, f"subword pieces marked {marker}, each scored as a word; join them first"
    for tag in filter(None, [_REASONING.search(text) for text in texts if "<" in text]):
        yield tag.string, f"a <{tag[1].lower()}> tag; the reasoning is scored as written, so remove it first"
