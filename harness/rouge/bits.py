"""References as long strings of bits, one for each kept token, stored in limbs of 64.

A zero follows each sentence and stops a carry, so one addition serves all the sentences of a limb. Each
group of references starts a new limb. A token that no summary has gets no bit: no subsequence can use it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of, lengths_of, owners, ranges, runs
from tacbench.rouge.batch import TokenBatch

Bits = NDArray[np.uint64]

_LIMB_BITS = 64
_FULL = np.uint64((1 << _LIMB_BITS) - 1)
_MIRRORED_BYTES = np.array([int(f"{byte:08b}"[::-1], 2) for byte in range(256)], np.uint16)
_MIRRORED_QUARTERS = (_MIRRORED_BYTES[:, None] | _MIRRORED_BYTES << 8).ravel()


@dataclass(frozen=True)
class BitLayout:
    """Where a batch's references lie among the bits. Each kept token has one of the `limbs` and one of its `bits`.

    Group i has the limbs from `group_bounds[i]` to the next bound. Counting bits through all the limbs, each reference
    has those from its start to its end.
    """

    batch: TokenBatch
    group_bounds: Ints
    starts: Ints
    ends: Ints
    limbs: Ints
    bits: Ints

    @classmethod
    def of(cls, batch: TokenBatch, by_sentence: bool) -> "BitLayout":
        side = batch.words.references
        sentence_lengths, texts = side.kept.sentence_lengths, side.whole.sentence_texts
        if not by_sentence:
            sentence_lengths, texts = side.kept.lengths, np.arange(len(side.kept.lengths))
        sentences = np.bincount(texts, minlength=len(side.kept.lengths))
        sizes = side.kept.lengths + sentences
        ends_in_group = sizes.reshape(-1, batch.width).cumsum(axis=1)
        group_bounds = bounds_of(_limbs_for(ends_in_group[:, -1]))
        ends = (_LIMB_BITS * group_bounds[:-1, None] + ends_in_group).ravel()
        text_offsets = ends - sizes - side.kept.text_bounds[:-1]
        sentence_offsets = text_offsets[texts] + ranges(0, sentences)
        places = np.arange(len(side.places)) + sentence_offsets.repeat(sentence_lengths)
        return cls(batch, group_bounds, ends - sizes, ends, places // _LIMB_BITS, places & (_LIMB_BITS - 1))

    @cached_property
    def first_limbs(self) -> Ints:
        """The limb in which each reference starts."""
        return self.starts // _LIMB_BITS

    @cached_property
    def limb_counts(self) -> Ints:
        """How many limbs each reference reaches into."""
        return _limbs_for(self.ends) - self.first_limbs

    def own_bits(self, references: Ints) -> Bits:
        """Returns the limbs that each of these references reaches into, with ones at the bits that are its own."""
        counts = self.limb_counts[references]
        zeroth_bits = _LIMB_BITS * ranges(self.first_limbs[references], counts)
        lowest = np.maximum(self.starts[references].repeat(counts) - zeroth_bits, 0)
        past_highest = np.minimum(self.ends[references].repeat(counts) - zeroth_bits, _LIMB_BITS)
        return np.asarray((1 << past_highest) - (1 << lowest)).view(np.uint64)

    @cached_property
    def rows(self) -> Bits:
        """All the limbs, with a one at each token's bit."""
        return _ones_at(self.limbs, self.bits, self.group_bounds[-1])

    @cached_property
    def longest_carry(self) -> int:
        """The most limbs that a carry can cross: those that lie wholly within one sentence."""
        full = np.flatnonzero(self.rows == _FULL)
        return int(runs(full - np.arange(len(full)))[1].max(initial=0))

    @cached_property
    def mask_starts(self) -> Ints:
        """Where each word's mask starts, and where the last ends. A mask is its group's limbs, with its ones."""
        return bounds_of(lengths_of(self.group_bounds).repeat(self.batch.words.in_each_group))

    @cached_property
    def mask_offsets(self) -> Ints:
        """For each word, what to add to a limb's number to find it in the word's mask."""
        return self.mask_starts[:-1] - self.group_bounds.take(owners(self.batch.words.in_each_group))

    @cached_property
    def masks(self) -> Bits:
        return _ones_at(self._mask_places, self.bits, self.mask_starts[-1])

    @cached_property
    def mirrored_masks(self) -> Bits:
        """The masks in their places, but with each limb's bits in the opposite order."""
        return _ones_at(self._mask_places, _LIMB_BITS - 1 - self.bits, self.mask_starts[-1])

    @cached_property
    def _mask_places(self) -> Ints:
        return self.mask_offsets.take(self.batch.words.references.kept.numbers) + self.limbs


def add(first: Bits, second: Bits, longest_carry: int) -> Bits:
    """Adds two long numbers, whose lowest limbs come first."""
    total = first + second
    carries = total < first
    if longest_carry:
        # A full limb passes a carry on. Each round doubles how far that is followed (Kogge and Stone 1973).
        passes = total == _FULL
        for doubling in range(longest_carry.bit_length()):
            step = 1 << doubling
            carries[step:] |= carries[:-step] & passes[step:]
            passes[step:] &= passes[:-step]
    total[1:] += carries[:-1]
    return total


def mirrored(limbs: Bits) -> Bits:
    """Puts all the bits of a long number in the opposite order."""
    return _MIRRORED_QUARTERS.take(limbs.view(np.uint16)[::-1]).view(np.uint64)


def lowest_of_each_run(limbs: Bits) -> Bits:
    """Keeps only the lowest of each run of ones in a long number."""
    below = limbs << np.uint64(1)
    below[1:] |= limbs[:-1] >> np.uint64(_LIMB_BITS - 1)
    return limbs & ~below


def _limbs_for(bits: Ints) -> Ints:
    return (bits + _LIMB_BITS - 1) // _LIMB_BITS


def _ones_at(limbs: Ints, bits: Ints, size: int) -> Bits:
    ones = np.zeros(size, int)
    np.add.at(ones, limbs, 1 << bits)
    return ones.view(np.uint64)
