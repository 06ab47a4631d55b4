"""The layers above the encoder. Training runs these same functions on torch's tensors, so they use only operators."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, Protocol

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.systems.coverage.reader.words import Words

Array = Any
ROLES = 3  # ways in which a word can carry a fact, each of which training finds for itself


class Layer(Protocol):
    def __call__(self, name: str, *inputs: Array) -> Array:
        """The linear layer of this name, on the inputs side by side."""


class Read(NamedTuple):
    """What is known of each word: its `states`, those of the word `before` it, its `inputs` and its `clues`."""

    states: Array
    before: Array
    inputs: Array
    clues: Array


class WordScores(NamedTuple):
    """Logits for each word: that it `dangles` in an opening, what would `relieve` that, and its `roles` in a fact."""

    dangles: Array
    relieve: Array
    roles: Array


def embedded(layer: Layer, inputs: Array) -> Array:
    return layer("embedding", inputs).clip(min=0)


def span_ends(layer: Layer, states: Array, before: Array) -> tuple[Array, Array]:
    """Two vectors a word. The logit that a span is optional is its first word's times that of the word after it."""
    starts, ends = (layer(f"{side} hidden", states, before).clip(min=0) for side in ("start", "end"))
    return layer("start", starts), layer("end", ends)


def cut_scores(layer: Layer, read: Read, starts: Ints, ends: Ints, shapes: Array) -> Array:
    """The logit that cutting each span spoils its sentence."""
    parts = layer("cut word", read.states, read.clues).clip(min=0)
    totals = parts.cumsum(0) - parts
    within = (totals[ends] - totals[starts]) * shapes[:, :1]
    edges = read.before[starts], read.states[starts], read.before[ends], read.states[ends]
    beside = read.clues[starts], read.clues[ends]
    return layer("cut", layer("cut hidden", *edges, *beside, within, shapes).clip(min=0))[:, 0]


def cut_shapes(words: Words, starts: Ints, ends: Ints) -> Floats:
    """How long each span is and where it lies. The first column scales a sum over its words."""
    length, before = ends - starts, words.places[starts]
    after = words.lengths[words.owners[starts]] - 1 - before - length
    sizes = np.log1p([length, before, after, before + after]) / 2
    return np.column_stack([1 / np.sqrt(length), *sizes, before == 0, after == 0]).astype(np.float32)


def word_scores(layer: Layer, read: Read) -> WordScores:
    known = read.states, read.inputs, read.clues
    hidden = layer("word hidden", *known).clip(min=0)
    return WordScores(layer("dangles", hidden)[:, 0], layer("relieve", hidden), layer("roles", *known))


def links(nearest: Floats, terms: Ints, at: Ints, kinship: Iterable[Floats]) -> Iterator[Floats]:
    """What could `relieve` the words `at`: how much of each a text has, and of its neighbours, and their `kinship`.

    All are (texts, words). They come one at a time, to bound memory.
    """
    same_story, *others = islice(kinship, 3)
    own = nearest[:, terms[at]]
    yield from (np.ones_like(own), own == 1, own, own**2)
    yield from (nearest[:, terms.take(at + shift, mode="clip")] == 1 for shift in (-1, 1))
    yield from ((own == 1) * same_story, same_story, *others)


def echoes(nearest: Floats) -> Floats:
    """Two measures of how fully another text has a word: exactly, and in other words."""
    return np.stack([nearest == 1, np.clip(2 * nearest - 0.6, 0, 1) * (nearest < 1)], axis=-1)


def repeat_scores(layer: Layer, echoed: Array, totals: Array, kinship: Array) -> Array:
    """Half of the logit that a pair says a fact twice; the other half is from the pair the other way round.

    `totals` sums the first text's roles, and `echoed` (pairs, roles, 2) the part of that which the second has.
    """
    count = len(echoed)
    shares = echoed / (totals[:, :, None] + 0.5)
    hidden = layer("repeat hidden", echoed.reshape(count, -1) / 2, shares.reshape(count, -1) * 2, kinship)
    return layer("repeat", hidden.clip(min=0))[:, 0]
