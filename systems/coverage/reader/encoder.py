"""Each word's state in its sentence, from two layers of LSTMs that read it in both directions."""

from collections.abc import Mapping

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.systems.coverage.reader.words import Words


def encode(words: Words, inputs: Floats, weights: Mapping[str, Floats]) -> Floats:
    """(words, state), from each word's `inputs`."""
    order, widths = _by_step(words)
    lower = _both_ways(inputs, order, widths, weights["lower.input"], weights["lower.state"])
    return lower + _both_ways(lower, order, widths, weights["upper.input"], weights["upper.state"])


def _by_step(words: Words) -> tuple[Ints, list[int]]:
    """For each direction, the words in the order in which all sentences are read at once; and how many at each step.

    The longest sentence comes first in a step, so that those that have ended drop off the end.
    """
    rank = np.argsort(np.argsort(-words.lengths, kind="stable"))[words.owners]
    from_end = words.lengths[words.owners] - 1 - words.places
    order = np.array([np.lexsort([rank, words.places]), np.lexsort([rank, from_end])])
    return order, np.bincount(words.places).tolist()


def _both_ways(inputs: Floats, order: Ints, widths: list[int], by_input: Floats, by_state: Floats) -> Floats:
    """The weights are by direction, with the bias last. Their columns are the in, forget and out gates, then the cell.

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
