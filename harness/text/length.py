"""Counting words as NIST does, between spaces, and keeping to a limit."""

from collections.abc import Iterable


def count_words(text: str) -> int:
    return len(text.split())


def cut(text: str, word_limit: int | None) -> str:
    """The text's first words, with its line breaks."""
    if word_limit is None or count_words(text) <= word_limit:
        return text
    kept, room = [], word_limit
    for line in text.split("\n"):
        if words := line.split()[:room]:
            kept.append(" ".join(words))
            room -= len(words)
    return "\n".join(kept)


def take_until_full(sentences: Iterable[str], word_limit: int) -> list[str]:
    """The first sentences that reach the limit. The last may overflow, for the harness to cut."""
    taken = []
    for sentence in sentences:
        taken.append(sentence)
        word_limit -= count_words(sentence)
        if word_limit <= 0:
            break
    return taken
