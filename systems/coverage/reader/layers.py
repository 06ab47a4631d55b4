"""The reader's network: an encoder of two bidirectional LSTMs, and the layers that judge from its states.

Training runs the judging layers on torch's tensors, so they use only operators that NumPy shares with it.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, NamedTuple, Protocol

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.systems.coverage.reader.word_vectors import SentenceBatch

Array = Any
ROLES = 3  # ways in which a word can carry a fact, each of which training finds for itself


class Layer(Protocol):
    def __call__(self, name: str, *inputs: Array) -> Array:
        """Applies the linear layer of this name to the inputs, side by side."""


class WordStates(NamedTuple):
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
    """Gives each word two vectors. A span's first word's times the next word's is the logit that it is optional."""
    starts, ends = (layer(f"{side} hidden", states, before).clip(min=0) for side in ("start", "end"))
    return layer("start", starts), layer("end", ends)


def cut_scores(layer: Layer, read: WordStates, starts: Ints, ends: Ints, shapes: Array) -> Array:
    """Returns the logit that cutting each span spoils its sentence."""
    parts = layer("cut word", read.states, read.clues).clip(min=0)
    totals = parts.cumsum(0) - parts
    within = (totals[ends] - totals[starts]) * shapes[:, :1]
    edges = read.before[starts], read.states[starts], read.before[ends], read.states[ends]
    beside = read.clues[starts], read.clues[ends]
    return layer("cut", layer("cut hidden", *edges, *beside, within, shapes).clip(min=0))[:, 0]


def cut_shapes(words: SentenceBatch, starts: Ints, ends: Ints) -> Floats:
    """Describes how long each span is and where it lies. The first column scales a sum over its words."""
    length, before = ends - starts, words.places[starts]
    after = words.lengths[words.owners[starts]] - 1 - before - length
    sizes = np.log1p([length, before, after, before + after]) / 2
    return np.column_stack([1 / np.sqrt(length), *sizes, before == 0, after == 0]).astype(np.float32)


def word_scores(layer: Layer, read: WordStates) -> WordScores:
    known = read.states, read.inputs, read.clues
    hidden = layer("word hidden", *known).clip(min=0)
    return WordScores(layer("dangles", hidden)[:, 0], layer("relieve", hidden), layer("roles", *known))


def links(nearest: Floats, terms: Ints, at: Ints, kinship: Iterable[Floats]) -> Iterator[Floats]:
    """Yields what could relieve the dangling words `at`: whether each text has them or their neighbours, and kinship.

    Each array is (texts, words). They come one at a time, to bound memory.
    """
    same_story, *others = islice(kinship, 3)
    own = nearest[:, terms[at]]
    yield from (np.ones_like(own), own == 1, own, own**2)
    yield from (nearest[:, terms.take(at + shift, mode="clip")] == 1 for shift in (-1, 1))
    yield from ((own == 1) * same_story, same_story, *others)


def echoes(nearest: Floats) -> Floats:
    """Measures how fully another text has a word, in two ways: exactly, and in other words."""
    return np.stack([nearest == 1, np.clip(2 * nearest - 0.6, 0, 1) * (nearest < 1)], axis=-1)


def repeat_scores(layer: Layer, echoed: Array, totals: Array, kinship: Array) -> Array:
    """Returns half of the logit that a pair says a fact twice. The other half is from the pair the other way round.

    `totals` sums the first text's roles, and `echoed` (pairs, roles, 2) the part of that which the second has.
    """
    count = len(echoed)
    shares = echoed / (totals[:, :, None] + 0.5)
    hidden = layer("repeat hidden", echoed.reshape(count, -1) / 2, shares.reshape(count, -1) * 2, kinship)
    return layer("repeat", hidden.clip(min=0))[:, 0]


def encode(words: SentenceBatch, inputs: Floats, weights: Mapping[str, Floats]) -> Floats:
    """Returns each word's state in its sentence, as (words, state), from each word's `inputs`."""
    order, widths = _by_step(words)
    lower = _both_ways(inputs, order, widths, weights["lower.input"], weights["lower.state"])
    return lower + _both_ways(lower, order, widths, weights["upper.input"], weights["upper.state"])


def _by_step(words: SentenceBatch) -> tuple[Ints, list[int]]:
    """Orders the words, in each direction, so that all sentences are read in step, and counts those at each step.

    The longest sentence comes first in a step, so that those that have ended drop off the end.
    """
    rank = np.argsort(np.argsort(-words.lengths, kind="stable"))[words.owners]
    from_end = words.lengths[words.owners] - 1 - words.places
    order = np.array([np.lexsort([rank, words.places]), np.lexsort([rank, from_end])])
    return order, np.bincount(words.places).tolist()


def _both_ways(inputs: Floats, order: Ints, widths: list[int], by_input: Floats, by_state: Floats) -> Floats:
    """Runs one LSTM in each direction, and returns their states side by side.

    The weights are by direction, with the bias last. Their columns are the in, forget and out gates, then the cell.
    The gates' weights are halved, so that one tanh serves all four.
    """
    size = by_state.shape[1]
    driven = inputs[order] @ by_input[:, :-1]
    driven += by_input[:, -1:]
    states = np.empty((2, len(inputs), size), np.float32)
    state = cell = np.zeros_like(driven[:, : widths[0], :size])
    done = 0
    for width in widths:
        step = state[:, :width] @ by_state
        step += driven[:, done : done + width]
        np.tanh(step, out=step)
        gates = (step[..., : 3 * size] + 1) / 2
        cell = gates[..., size : 2 * size] * cell[:, :width] + gates[..., :size] * step[..., 3 * size :]
        state = np.multiply(gates[..., 2 * size :], np.tanh(cell), out=states[:, done : done + width])
        done += width
    in_order = np.empty((len(inputs), 2 * size), np.float32)
    in_order[order[0], :size], in_order[order[1], size:] = states
    return np.asarray(in_order)
