"""A docset's words and bigrams, as ROUGE stems them, and where each occurs."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from tacbench.numeric import Floats, Ints
from tacbench.rouge import stem
from tacbench.rouge.arrays import Flags, owners, ranges
from tacbench.text.vectors import Matrix
from tacbench.text.words import WORD

Concept = tuple[str, ...]


@lru_cache(maxsize=1 << 17)
def _stem_of(word: str) -> str:
    return stem(word.lower())


@lru_cache(maxsize=1 << 7)
def _stems(text: str) -> list[str]:
    return list(map(_stem_of, WORD.findall(text)))


def concepts_in(text: str, order: int = 2) -> list[Concept]:
    return _grams(_stems(text), order)


def _grams(stems: Sequence[str], order: int) -> list[Concept]:
    return list(zip(*(stems[offset:] for offset in range(order)), strict=False))


@dataclass(frozen=True)
class Occurrences:
    """Each occurrence of a concept of `order` words: its first token, and its number among `concepts`."""

    order: int
    concepts: Sequence[Concept]
    tokens: Ints
    numbers: Ints

    @cached_property
    def counts(self) -> Ints:
        return np.bincount(self.numbers)

    @cached_property
    def examples(self) -> Ints:
        """The first token of each concept's first occurrence."""
        return self.tokens[np.unique(self.numbers, return_index=True)[1]]

    def spread_over(self, owner_of_token: Ints, owner_count: int) -> Matrix:
        """Counts (owners, concepts), where the owners are sentences or documents."""
        places = owner_of_token[self.tokens], self.numbers
        return csr_array((np.ones(len(self.tokens)), places), (owner_count, len(self.concepts)))

    def mean_of(self, by_token: Floats | Ints | Flags) -> Floats:
        return np.bincount(self.numbers, by_token[self.tokens].astype(float)) / self.counts

    def highest_of(self, by_token: Floats) -> Floats:
        highest = np.zeros(len(self.concepts))
        np.maximum.at(highest, self.numbers, by_token[self.tokens])
        return highest

    def share_with(self, texts: Sequence[str]) -> Floats:
        """The share of these texts, blank ones aside, that have each concept."""
        having = Counter[Concept]()
        for text in texts:
            having.update(set(concepts_in(text, self.order)))
        total = max(1, sum(map(bool, texts)))
        return np.array([having.get(concept, 0) / total for concept in self.concepts])


class Tokens:
    """Sentences as one stream: each token's sentence, its place there, its spelling and the gap after it."""

    def __init__(self, sentences: Sequence[str]) -> None:
        found = list(map(WORD.findall, sentences))
        self.lengths = np.array(list(map(len, found)), int)
        self.sentences, self.places = owners(self.lengths), ranges(0, self.lengths)
        self.gaps = [gap for sentence in sentences for gap in WORD.split(sentence)[1:]]
        self.spellings: dict[str, int] = {}
        written = [word for words in found for word in words]
        self._spelled = np.array([self.spellings.setdefault(word, len(self.spellings)) for word in written], int)
        self._stems = list(map(_stem_of, written))

    def spelled(self, measure: Callable[[str], float]) -> Floats:
        """A measure of each token's spelling."""
        return np.array(list(map(measure, self.spellings)), float).take(self._spelled)

    def occurrences(self, order: int) -> Occurrences:
        starts = np.flatnonzero(self.places + order <= self.lengths[self.sentences])
        grams, numbers = _grams(self._stems, order), dict[Concept, int]()
        found = [numbers.setdefault(grams[start], len(numbers)) for start in starts.tolist()]
        return Occurrences(order, list(numbers), starts, np.array(found, int))
