"""Numbers a docset's concepts, which are its stemmed words and bigrams, and finds where each occurs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tacbench.numeric import Flags, Floats, Ints
from tacbench.rouge.arrays import owners, ranges
from tacbench.text.stemming import stem
from tacbench.text.vectors import Matrix
from tacbench.text.words import WORD

_AROUND_WORDS = re.compile(f"({WORD.pattern})")
_UNKNOWN = -1
_NO_KEY = np.iinfo(np.int64).max


@lru_cache(maxsize=1 << 17)
def stem_of(word: str) -> str:
    return stem(word.lower())


class Stream(NamedTuple):
    """Some texts' tokens, end to end: for each token, the number of its stem and of its text."""

    stems: Ints
    texts: Ints
    text_count: int

    def grams(self, order: int) -> tuple[Ints, Ints]:
        """Returns where each word (order 1) or bigram (2) starts, and its key, which is negative if unknown."""
        if order == 1:
            return np.arange(len(self.stems)), self.stems
        starts = np.flatnonzero(self.texts[:-1] == self.texts[1:])
        return starts, self.stems[starts] << 32 | self.stems[starts + 1]


@dataclass(frozen=True)
class Occurrences:
    """The concepts of `order` words. Each occurrence has its first token, and its concept's number in `keys`."""

    order: int
    keys: Ints
    tokens: Ints
    numbers: Ints

    def __len__(self) -> int:
        return len(self.keys)

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.numbers)

    @cached_property
    def examples(self) -> Ints:
        """Finds the token at which each concept first occurs."""
        first = np.full(len(self), self.tokens.max(initial=0))
        np.minimum.at(first, self.numbers, self.tokens)
        return first

    def spread_over(self, owner_of_token: Ints, owner_count: int) -> Matrix:
        """Counts the concepts in each sentence or document, as (owners, concepts)."""
        return self._counted(owner_of_token[self.tokens], self.numbers, owner_count)

    def counts_in(self, stream: Stream) -> Matrix:
        """Counts the concepts in other texts, as (texts, concepts)."""
        return self._counted(*self._find(stream), stream.text_count)

    def share_with(self, stream: Stream) -> Floats:
        """Returns, for each concept, the share of some other texts that have it."""
        texts, numbers = self._find(stream)
        return count_distinct(numbers, texts, len(self)) / max(stream.text_count, 1)

    def mean_of(self, by_token: Floats | Ints | Flags) -> Floats:
        """Averages a value of tokens over each concept's occurrences."""
        return np.bincount(self.numbers, by_token[self.tokens].astype(float)) / self.counts

    def highest_of(self, by_token: Floats) -> Floats:
        highest = np.zeros(len(self))
        np.maximum.at(highest, self.numbers, by_token[self.tokens])
        return highest

    def _find(self, stream: Stream) -> tuple[Ints, Ints]:
        """Returns the text and the concept's number for each occurrence in the stream."""
        starts, keys = stream.grams(self.order)
        numbers = np.searchsorted(self.keys, keys)
        is_known = np.append(self.keys, _NO_KEY)[numbers] == keys
        return stream.texts[starts[is_known]], numbers[is_known]

    def _counted(self, rows: Ints, numbers: Ints, row_count: int) -> Matrix:
        return csr_array((np.ones(len(rows)), (rows, numbers)), (row_count, len(self)))


def count_distinct(groups: Ints, values: Ints, group_count: int) -> Ints:
    """Counts the different values in each group."""
    pairs = np.sort(groups << 32 | values)
    is_new = np.diff(pairs, prepend=-1) > 0
    return np.bincount(pairs[is_new] >> 32, minlength=group_count)


class TokenStream:
    """A docset's tokens, end to end: each one's sentence, its place there, its spelling and the gap after it."""

    def __init__(self, sentences: Sequence[str]) -> None:
        pieces = list(map(_AROUND_WORDS.split, sentences))
        written = list(chain.from_iterable(each[1::2] for each in pieces))
        self.gaps = list(chain.from_iterable(each[2::2] for each in pieces))
        self.lengths = np.array([len(each) // 2 for each in pieces], int)
        self.sentences, self.places = owners(self.lengths), ranges(0, self.lengths)
        self.spellings = _numbered(written)
        self.spelling_of_token = _look_up(self.spellings, written)
        stems = list(map(stem_of, self.spellings))
        self.stems = _numbered(stems)
        self._stream = Stream(_look_up(self.stems, stems)[self.spelling_of_token], self.sentences, len(sentences))

    def occurrences(self, order: int) -> Occurrences:
        starts, keys = self._stream.grams(order)
        distinct, numbers = np.unique(keys, return_inverse=True)
        return Occurrences(order, distinct, starts, numbers)

    def bigram_stems(self, bigrams: Occurrences) -> Iterator[tuple[str, str]]:
        stems = np.array(list(self.stems), object)
        firsts, seconds = np.divmod(bigrams.keys, 1 << 32)
        return zip(stems[firsts], stems[seconds], strict=True)

    def read(self, texts: Sequence[str]) -> Stream:
        """Tokenizes other texts, and numbers their stems as here."""
        found = list(map(WORD.findall, texts))
        stems = _look_up(self.stems, list(map(stem_of, chain.from_iterable(found))))
        return Stream(stems, owners(np.array(list(map(len, found)), int)), len(texts))


def _numbered(words: Sequence[str]) -> dict[str, int]:
    return {word: number for number, word in enumerate(dict.fromkeys(words))}


def _look_up(numbers: dict[str, int], words: Sequence[str]) -> Ints:
    return np.fromiter(map(numbers.get, words, repeat(_UNKNOWN)), np.int64, len(words))
