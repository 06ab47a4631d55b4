"""Summaries and references that are scored together, and the words that they share."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Flags, Floats, Ints
from tacbench.rouge.arrays import ABSENT, bounds_of, lengths_of, locate
from tacbench.rouge.tallies import Grams, Tally, tally
from tacbench.rouge.tokens import Tokens


class Sieved(NamedTuple):
    """The summaries or the references, less the tokens that the other side lacks, which can be part of no hit.

    `kept` are numbered as words, and may have empty sentences. `places` says where each is in `whole`.
    """

    whole: Tokens
    kept: Tokens
    places: Ints
    is_kept: Flags

    @classmethod
    def of(cls, whole: Tokens, words: Ints) -> "Sieved":
        is_kept = words != ABSENT
        places, kept_before = is_kept.nonzero()[0], bounds_of(is_kept)
        kept = Tokens(words.take(places), kept_before[whole.text_bounds], kept_before[whole.sentence_bounds])
        return cls(whole, kept, places, is_kept)

    def is_followed(self, bounds: Ints, at_bounds: bool) -> Flags:
        """Tells for each kept token whether the next is kept too. At one of the bounds, the answer is `at_bounds`."""
        is_kept = np.append(self.is_kept, False)
        is_kept[bounds] = at_bounds
        return is_kept[1:].take(self.places)


class SharedWords(NamedTuple):
    """The words of a batch: the tokens that a group's references and summaries share, numbered group by group."""

    references: Sieved
    summaries: Sieved
    in_each_group: Ints
    tokens: Ints


@dataclass(frozen=True)
class TokenBatch:
    """Summaries and references as tokens. Summary i is paired with the `width` references of group `groups[i]`.

    Pair number `i * width + j` is summary i with its j-th reference: the one whose turn is j.
    """

    summaries: Tokens
    references: Tokens
    groups: Ints
    width: int

    @cached_property
    def words(self) -> SharedWords:
        references, summaries = self.references, self.summaries
        group_bounds = references.text_bounds[:: self.width]
        in_references, in_summaries = locate(
            (np.arange(len(group_bounds) - 1) << 32).repeat(lengths_of(group_bounds)) | references.numbers,
            (self.groups << 32).repeat(summaries.lengths) | summaries.numbers,
        )
        # These two have a first entry for ABSENT, since NumPy is slow to mix negative indices with others.
        is_shared, numbers = np.zeros(len(in_references) + 1, bool), np.full(len(in_references) + 1, ABSENT)
        in_summaries -= ABSENT
        is_shared[in_summaries] = True
        shared = is_shared[1:].nonzero()[0]
        numbers[1:][shared] = np.arange(len(shared))
        return SharedWords(
            Sieved.of(references, numbers[1:].take(in_references)),
            Sieved.of(summaries, numbers.take(in_summaries)),
            lengths_of(shared.searchsorted(group_bounds)),
            references.numbers.take(shared),
        )

    @cached_property
    def word_tally(self) -> Tally:
        references, summaries = (Grams(side.kept.texts, side.kept.numbers) for side in self.words[:2])
        return tally(references, summaries, self.width)

    def with_one_reference(self, turn: int) -> "TokenBatch":
        chosen = np.arange(turn, len(self.references.lengths), self.width)
        return replace(self, references=self.references.take(chosen), width=1)

    def counts(self, hits: Ints | Floats, in_references: Ints | Floats, in_summaries: Ints | Floats) -> Floats:
        """Gathers hits by pair and totals by text into one array (3, summaries, width)."""
        counts = np.empty((3, len(self.groups), self.width))
        counts[0] = hits.reshape(-1, self.width)
        counts[1] = in_references.reshape(-1, self.width)[self.groups]
        counts[2] = in_summaries[:, None]
        return counts
