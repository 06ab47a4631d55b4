"""Counting words and keeping to a limit.

Words lie between spaces, as NIST counts them. As in scoring, a tag such as <t> is not one, and in a script
without spaces each character is.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from tacbench.text.markers import without_tags
from tacbench.text.words import CHARACTER, UNSPACED, has_unspaced_script, unicode_pattern

_OTHER = rf"[\S--{UNSPACED}]"
# Among characters, punctuation is no word. Standing alone between spaces it is one, as it is to NIST.
_COUNTED = rf"{CHARACTER}|[[\p{{L}}\p{{N}}]--{UNSPACED}]{_OTHER}*|(?<!\S)[\S--\p{{L}}--\p{{N}}]++(?!\S)"


def count_words(text: str) -> int:
    """The text's length, as a word limit measures it."""
    text = without_tags(text)
    return sum(1 for _ in _word_ends(text)) if has_unspaced_script(text) else len(text.split())


def cut(text: str, word_limit: int | None) -> str:
    """The text's first words, with its line breaks."""
    if word_limit is None or count_words(text) <= word_limit:
        return text
    bare = without_tags(text)
    if has_unspaced_script(bare):
        end = max(islice(_word_ends(bare), word_limit), default=0)
    else:
        end = len(bare) - len(bare.split(maxsplit=word_limit)[-1])
    lines = map(str.split, text[:end].split("\n"))
    return "\n".join(" ".join(words) for words in lines if words)


def take_until_full(sentences: Iterable[str], word_limit: int) -> list[str]:
    """The first sentences that reach the limit. The last may overflow, for the harness to cut."""
    taken = []
    for sentence in sentences:
        taken.append(sentence)
        word_limit -= count_words(sentence)
        if word_limit <= 0:
            break
    return taken


def _word_ends(text: str) -> Iterator[int]:
    return (word.end() for word in unicode_pattern(_COUNTED).finditer(text))
