"""A docset's words and bigrams, as ROUGE sees them, and where each occurs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from tacbench.rouge import stem
from tacbench.rouge.arrays import Ints, owners
from tacbench.text.vectors import Matrix

_WORD_AND_GAP = re.compile(r"([^\W_]+)([\W_]*)")

Concept = tuple[str, ...]


@lru_cache(maxsize=1 << 17)
def _stem_of(word: str) -> str:
    return stem(word.lower())


def stems(text: str) -> list[str]:
    return [_stem_of(word) for word, _ in _WORD_AND_GAP.findall(text)]


def concepts_in(text: str, order: int) -> list[Concept]:
    words = stems(text)
    return list(zip(*(words[offset:] for offset in range(order)), strict=False))


@dataclass(frozen=True)
class Occurrences:
    """Each occurrence of a concept: its first token, and its number among `concepts`."""

    concepts: Sequence[Concept]
    tokens: Ints
    numbers: Ints

    def spread_over(self, owner_of_token: Ints, owner_count: int) -> Matrix:
        """Counts (owners, concepts), where the owners are sentences or documents."""
        places = owner_of_token[self.tokens], self.numbers
        return csr_array((np.ones(len(self.tokens)), places), (owner_count, len(self.concepts)))

    def mean_of(self, by_token: np.typing.NDArray[np.generic]) -> np.typing.NDArray[np.float64]:
        size = len(self.concepts)
        return np.bincount(self.numbers, by_token[self.tokens].astype(float), size) / np.bincount(self.numbers, None, size)

    @cached_property
    def examples(self) -> Ints:
        """The first token of each concept's first occurrence."""
        return self.tokens[np.unique(self.numbers, return_index=True)[1]]


class Tokens:
    """Sentences as one stream: each token as written, what follows it, and its sentence."""

    def __init__(self, sentences: Sequence[str]) -> None:
        found = list(map(_WORD_AND_GAP.findall, sentences))
        self.lengths = np.array(list(map(len, found)), int)
        self.sentences = owners(self.lengths)
        self.written: list[str] = [word for pairs in found for word, _ in pairs]
        self.gaps: list[str] = [gap for pairs in found for _, gap in pairs]
        self._stems = list(map(_stem_of, self.written))

    def occurrences(self, order: int) -> Occurrences:
        starts = np.flatnonzero(self.sentences[order - 1 :] == self.sentences[: len(self.sentences) - order + 1])
        numbers: dict[Concept, int] = {}
        found = [numbers.setdefault(tuple(self._stems[i : i + order]), len(numbers)) for i in starts.tolist()]
        return Occurrences(list(numbers), starts, np.array(found, int))
