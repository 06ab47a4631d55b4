"""Summaries and references that are scored together."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.rouge.arrays import Floats, Ints, locate
from tacbench.rouge.tokens import Tokens


class Words(NamedTuple):
    """Each token as the place of a reference token that equals it, within its group; else ABSENT."""

    references: Ints
    summaries: Ints


@dataclass(frozen=True)
class Batch:
    """References come in groups of `width`, and summary i is paired with each of group `groups[i]`.

    Pair number `i * width + j` is summary i with its j-th reference.
    """

    summaries: Tokens
    references: Tokens
    groups: Ints
    width: int

    @cached_property
    def words(self) -> Words:
        reference_groups = (np.arange(len(self.references.lengths)) // self.width << 32).repeat(
            self.references.lengths
        )
        summary_groups = (self.groups << 32).repeat(self.summaries.lengths)
        return Words(
            *locate(reference_groups | self.references.numbers, summary_groups | self.summaries.numbers)
        )

    def counts(
        self, hits: Ints | Floats, in_references: Ints | Floats, in_summaries: Ints | Floats
    ) -> Floats:
        """Hits by pair and totals by text, as one array (3, summaries, width)."""
        counts = np.empty((3, len(self.groups), self.width))
        counts[0] = hits.reshape(-1, self.width)
        counts[1] = in_references.reshape(-1, self.width)[self.groups]
        counts[2] = in_summaries[:, None]
        return counts
