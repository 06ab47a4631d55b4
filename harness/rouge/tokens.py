"""Many texts as one array of token numbers."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of, lengths_of, owners, ranges


@dataclass(frozen=True)
class Tokens:
    """Token numbers of many texts. Text i is `numbers[text_bounds[i] : text_bounds[i + 1]]`, and sentences likewise."""

    numbers: Ints
    text_bounds: Ints
    sentence_bounds: Ints

    @cached_property
    def lengths(self) -> Ints:
        return lengths_of(self.text_bounds)

    @cached_property
    def texts(self) -> Ints:
        """The text of each token."""
        return owners(self.lengths)

    @cached_property
    def sentence_lengths(self) -> Ints:
        return lengths_of(self.sentence_bounds)

    @cached_property
    def sentence_texts(self) -> Ints:
        """The text of each sentence, where none is empty."""
        return owners(lengths_of(self.sentence_bounds.searchsorted(self.text_bounds)))

    def select(self, first: int, end: int) -> "Tokens":
        """Keeps only the texts from `first` up to `end`."""
        start, stop = self.text_bounds[first], self.text_bounds[end]
        low, high = self.sentence_bounds.searchsorted([start, stop])
        return Tokens(
            self.numbers[start:stop],
            self.text_bounds[first : end + 1] - start,
            self.sentence_bounds[low : high + 1] - start,
        )

    def take(self, texts: Ints) -> "Tokens":
        """Keeps only the texts of these numbers, which are in order."""
        lengths = self.lengths[texts]
        sentence_lengths = self.sentence_lengths[np.isin(self.sentence_texts, texts)]
        numbers = self.numbers[ranges(self.text_bounds[texts], lengths)]
        return Tokens(numbers, bounds_of(lengths), bounds_of(sentence_lengths))
