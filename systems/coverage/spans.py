"""Splits a sentence into words and marks, each with the space before it, cuts spans out, and joins the rest."""

import re
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TypeVar

from tacbench.systems.coverage.word_classes import AUXILIARIES, IRREGULAR_PASTS, PREPOSITIONS, capitalized, either
from tacbench.text.calendar import MONTHS

# A day and its year are a word each, so that their commas are not taken for the end of a phrase.
_MONTH = "|".join([*MONTHS, *(rf"{month[:3]}t?\." for month in MONTHS)])
_GOES_ON = either(f"{PREPOSITIONS} {AUXILIARIES} {IRREGULAR_PASTS} that when as [a-z]+ed")
_WORD = re.compile(
    rf"(?<=\d), \d{{4}}\b(?:,(?= {_GOES_ON}))?| ?(?:(?:{_MONTH}) \d\d?\b|\w+day (?:morning|afternoon|evening|night)\b"
    r"|(?:[A-Za-z]\.){2,}(?:-\w+)*|[A-Z][a-z]{0,4}\.(?=.)(?![\"”)])"
    r"|[$£€]?\w+(?:(?:[-/&]|['’](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*%?|['’]s\b|--|\S)"
)
# The comma that closes a year is part of its word, so a cut can leave it before another mark, or at the end.
_STRANDED_COMMA = re.compile(r",(?=[,;:)]| --| ?—|$)")

Item = TypeVar("Item")
Sentence = tuple[str, ...]
Span = tuple[int, int]
"""A run of a sentence's words, as the start and the end of a slice."""


def split(text: str) -> Sentence:
    """Splits a sentence so that its last word is a stop, even where its own is in an abbreviation or a quotation."""
    words = tuple(_WORD.findall(text))
    return words if words[-1:] == (".",) else (*words, ".")


def joined(words: Sequence[str]) -> str:
    """Joins words into a sentence that opens with a capital and ends in one stop."""
    text = capitalized(_STRANDED_COMMA.sub("", "".join(words[:-1]).lstrip()))
    return text if text.endswith((".", '."', ".”")) else text + "."


def without(sentence: Sequence[Item], spans: Iterable[Span]) -> tuple[Item, ...]:
    """Returns the words outside the spans, which must be in order and must not overlap."""
    edges = [0, *chain.from_iterable(spans), len(sentence)]
    return tuple(chain.from_iterable(sentence[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))
