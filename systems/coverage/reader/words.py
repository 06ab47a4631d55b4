"""Sentences as the reader sees them: words and marks, each with the space before it."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeVar

import numpy as np

from tacbench.numeric import Floats
from tacbench.rouge.arrays import bounds_of, owners, ranges
from tacbench.systems.coverage.english import AUXILIARIES, IRREGULAR_PASTS, PREPOSITIONS, capitalized, either
from tacbench.systems.coverage.reader.lexicon import lexicon, look_up
from tacbench.text.calendar import MONTHS

# A day and its year are a word each, so that their commas are not taken for the end of a phrase.
_MONTH = "|".join([*MONTHS, *(rf"{month[:3]}t?\." for month in MONTHS)])
_GOES_ON = either(f"{PREPOSITIONS} {AUXILIARIES} {IRREGULAR_PASTS} that when as [a-z]+ed")
_WORD = re.compile(
    rf"(?<=\d), \d{{4}}\b(?:,(?= {_GOES_ON}))?| ?(?:(?:{_MONTH}) \d\d?\b|\w+day (?:morning|afternoon|evening|night)\b"
    r"|(?:[A-Za-z]\.){2,}(?:-\w+)*|[A-Z][a-z]{0,4}\.(?=.)(?![\"”)])"
    r"|[$£€]?\w+(?:(?:[-/&]|['’](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*%?|['’]s\b|--|\S)"
)
_VECTOR_LENGTH = 6  # which gives its parts the size of the other inputs

Item = TypeVar("Item")
Sentence = tuple[str, ...]
Span = tuple[int, int]
"""The place of some words' first, and the place after their last."""


def split(text: str) -> Sentence:
    """The last word is always a stop, even where the text's own is within an abbreviation or a quotation."""
    words = tuple(_WORD.findall(text))
    return words if words[-1:] == (".",) else (*words, ".")


def joined(words: Sequence[str]) -> str:
    text = capitalized("".join(words[:-1]).lstrip()).removesuffix(",")
    return text if text.endswith((".", '."', ".”")) else text + "."


def without(sentence: Sequence[Item], spans: Iterable[Span]) -> tuple[Item, ...]:
    """The spans are in order, and do not overlap."""
    edges = [0, *chain.from_iterable(spans), len(sentence)]
    return tuple(chain.from_iterable(sentence[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)))


class Words:
    """Sentences end to end. `bounds` and `lengths` are by sentence, and the rest by word."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.lengths = np.array(list(map(len, sentences)), int)
        self.bounds, self.owners, self.places = bounds_of(self.lengths), owners(self.lengths), ranges(0, self.lengths)
        self.written = list(chain.from_iterable(sentences))
        described = np.array(list(map(_described, self.written)), np.int32)
        self.inputs: Floats = np.hstack(
            [_VECTOR_LENGTH * lexicon().vectors[described[:, 0]], described[:, 1:]], dtype=np.float32
        )


@lru_cache(maxsize=1 << 16)
def _described(spaced: str) -> tuple[int, ...]:
    """Its row in the lexicon, whether it is known there, whether a space comes before it, and its shape."""
    word = spaced.lstrip()
    marks = [mark in word for mark in "-. "]
    shape = word[0].isupper(), word.isupper(), word.lstrip("$£€")[:1].isdigit(), word.endswith(",")
    return *look_up(word), spaced != word, *shape, *marks, "'" in word or "’" in word
