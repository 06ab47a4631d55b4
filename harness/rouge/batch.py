"""Summaries and references that are scored together."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import ABSENT, lengths_of, locate
from tacbench.rouge.tokens import Tokens


class Words(NamedTuple):
    """Tokens numbered group by group. One that only the references, or only the summaries, have is ABSENT."""

    references: Ints
    summaries: Ints
    in_each_group: Ints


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
        references, summaries = self.references, self.summaries
        groups = np.arange(len(references.lengths)) // self.width
        in_references, in_summaries = locate(
            (groups << 32).repeat(references.lengths) | references.numbers,
            (self.groups << 32).repeat(summaries.lengths) | summaries.numbers,
        )
        is_shared = np.zeros(len(in_references) + 1, bool)
        is_shared[in_summaries] = True
        shared = np.flatnonzero(is_shared[:-1])
        numbers = np.full(len(is_shared), ABSENT)
        numbers[shared] = np.arange(len(shared))
        by_group = shared.searchsorted(references.text_bounds[:: self.width])
        return Words(numbers[in_references], numbers[in_summaries], lengths_of(by_group))

    def counts(self, hits: Ints | Floats, in_references: Ints | Floats, in_summaries: Ints | Floats) -> Floats:
        """Hits by pair and totals by text, as one array (3, summaries, width)."""
        counts = np.empty((3, len(self.groups), self.width))
        counts[0] = hits.reshape(-1, self.width)
        counts[1] = in_references.reshape(-1, self.width)[self.groups]
        counts[2] = in_summaries[:, None]
        return counts
