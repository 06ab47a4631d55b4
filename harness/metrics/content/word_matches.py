"""How well a summary expresses each word of a reference.

A content unit is a few words that belong together, so a word counts for most when its neighbours are matched in
the same sentence. Each match runs from 0 to 1, which is what a copy of the word's sentence gets.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.metrics.content.passages import EncodedText
from tacbench.metrics.models.encoder import Vectors
from tacbench.numeric import Floats

MATCHES = ("alone", "in_context")

_UNRELATED_COSINE = 0.3
_SYNONYM_COSINE = 0.75
_SAME_STEM_LIKENESS = 0.8  # at the least, whatever the contexts


class Matched(NamedTuple):
    """A summary beside its references, whose words are taken as one list.

    `traits` is (words, `TRAITS`), and `matches` is (words, sentences of the summary, `MATCHES`).
    """

    summary: EncodedText
    references: Sequence[EncodedText]
    traits: Floats
    matches: Vectors

    @property
    def best_matches(self) -> Vectors:
        """(words, `MATCHES`), from any sentence. So no sentence can lower a score, and a repeated one adds nothing."""
        return np.asarray(self.matches.max(axis=1))


@dataclass(frozen=True)
class WordMatches:
    """A reference beside another text. Each property is (words of the reference, sentences of the other)."""

    reference: EncodedText
    other: EncodedText

    def features(self) -> Vectors:
        """The `MATCHES`, on a third axis."""
        # Of several words that resemble one of the other text, only the likest has it as a partner.
        partners = self._likeness * (self._likeness == self._likeness.max(axis=0))
        return np.stack([self._best_by_sentence(partners), self.word * np.sqrt(self.context)], axis=-1)

    @cached_property
    def word(self) -> Vectors:
        """How well the word itself is matched."""
        return self._best_by_sentence(self._likeness)

    @property
    def context(self) -> Vectors:
        """How well its neighbours are."""
        return self.reference.neighbours @ self.word

    @cached_property
    def _likeness(self) -> Vectors:
        """(words, words). Squaring keeps it low for words that are merely on one subject."""
        cosines = self.reference.vectors @ self.other.vectors.T
        nearness = np.clip((cosines - _UNRELATED_COSINE) / (_SYNONYM_COSINE - _UNRELATED_COSINE), 0, 1)
        has_same_stem = np.equal.outer(self.reference.stems, self.other.stems)
        return np.maximum(nearness**2, has_same_stem * np.float32(_SAME_STEM_LIKENESS))

    def _best_by_sentence(self, pairs: Vectors) -> Vectors:
        return np.maximum.reduceat(pairs, self.other.sentence_starts, axis=1)
