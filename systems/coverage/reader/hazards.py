"""Runs the reader on some sentences of a story. Each verdict is a hazard: the number of faults to be expected."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import bounds_of
from tacbench.systems.coverage.bigram_weights import logistic
from tacbench.systems.coverage.reader import layers
from tacbench.systems.coverage.reader.clues import Clues
from tacbench.systems.coverage.reader.word_vectors import SentenceBatch
from tacbench.systems.coverage.spans import Sentence, Span, without
from tacbench.systems.coverage.story import Story

WEIGHTS = Path(__file__).with_name("weights.npz")
_LEAST_OPTIONAL = -1.5  # the logit of a span that is worth judging as a cut
_LEAST_HAZARD = 0.004  # of a word whose context is worth a look


class Faults(NamedTuple):
    """What may be wrong with some texts. `repeats` is (texts, texts).

    `dangling` has each text's hazard from each doubtful word, and `unmet` the share of that hazard which the text
    leaves for those after it. Both are (texts, words). The `rest` is from all their other words.
    """

    dangling: Floats
    unmet: Floats
    rest: Floats
    repeats: Floats

    @classmethod
    def none(cls, count: int) -> "Faults":
        return cls(np.zeros((count, 0)), np.zeros((count, 0)), np.zeros(count), np.zeros((count, count)))


@cache
def weights() -> Mapping[str, Floats]:
    with np.load(WEIGHTS, allow_pickle=False) as saved:
        return {name: array.astype(np.float32) for name, array in saved.items()}


def layer(name: str, *inputs: Floats) -> Floats:
    matrix = weights()[name]
    outputs = np.concatenate(inputs, axis=-1, dtype=np.float32) @ matrix[:-1]
    outputs += matrix[-1]
    return np.asarray(outputs)


class Reader:
    """Judges some `sentences`, each of which is a form of the story's sentence that `sources` numbers."""

    def __init__(self, story: Story, sentences: Sequence[Sentence], sources: Ints) -> None:
        self._words = words = SentenceBatch(sentences)
        self._clues = Clues(story, words, sources)
        states = layers.encode(words, layers.embedded(layer, words.inputs), weights())
        before = np.roll(states, 1, axis=0) * (words.places > 0)[:, None]
        self._read = layers.WordStates(states, before, words.inputs, self._clues.by_word)
        self._scores = layers.word_scores(layer, self._read)

    def cuts(self) -> list[dict[Span, float]]:
        """Finds each sentence's spans that look optional, with the hazard of cutting each."""
        words = self._words
        as_start, as_end = layers.span_ends(layer, self._read.states, self._read.before)
        found = [np.argwhere(as_start[a:b] @ as_end[a:b].T > _LEAST_OPTIONAL) + a for a, b in pairwise(words.bounds)]
        spans = np.vstack(found)
        starts, ends = spans[spans[:, 0] < spans[:, 1]].T
        logits = layers.cut_scores(layer, self._read, starts, ends, layers.cut_shapes(words, starts, ends))
        cuts: list[dict[Span, float]] = [{} for _ in found]
        table = words.owners[starts], words.places[starts], words.places[ends], _hazards(logits)
        for sentence, start, end, hazard in zip(*(column.tolist() for column in table), strict=True):
            cuts[sentence][start, end] = hazard
        return cuts

    def faults(self, versions: Sequence[tuple[int, Sequence[Span]]]) -> Faults:
        """Judges some versions, each of which is a sentence's number and the spans that are cut from it."""
        everything = [range(*bounds) for bounds in pairwise(self._words.bounds.tolist())]
        texts = [np.array(without(everything[number], cuts)) for number, cuts in versions]
        kept, sentences = np.concatenate(texts), [number for number, _ in versions]
        bounds = bounds_of(np.array(list(map(len, texts))))
        has_word = csr_array((np.ones(len(kept), np.float32), kept, bounds), (len(texts), len(self._words.written)))
        nearest, kinship = self._clues.matches(texts), self._clues.kinship()[sentences]
        hazards = _hazards(self._scores.dangles)
        is_doubtful = hazards > _LEAST_HAZARD
        doubtful = np.flatnonzero(is_doubtful)
        return Faults(
            has_word[:, doubtful].toarray() * hazards[doubtful],
            self._unmet(doubtful, nearest, kinship),
            has_word @ (hazards * ~is_doubtful),
            self._repeats(has_word, nearest, kinship[:, sentences]),
        )

    def _unmet(self, doubtful: Ints, nearest: Floats, kinship: Floats) -> Floats:
        """Returns the share of each doubtful word's hazard that is left after each text, as (texts, words)."""
        with_words = (each[:, self._words.owners[doubtful]] for each in np.moveaxis(kinship, -1, 0))
        links = layers.links(nearest, self._clues.terms, doubtful, with_words)
        relief = sum(map(np.multiply, links, self._scores.relieve[doubtful].T))
        return logistic(-np.asarray(relief)).round(3)

    def _repeats(self, has_word: csr_array, nearest: Floats, kinship: Floats) -> Floats:
        """Returns the hazard that each pair of texts says a fact twice."""
        terms, count = self._clues.terms, len(nearest)
        roles = logistic(self._scores.roles) * (terms > 0)[:, None]
        echoes = layers.echoes(nearest.T).reshape(nearest.shape[1], -1)
        by_term = (
            csr_array((role[has_word.indices], terms[has_word.indices], has_word.indptr), nearest.shape)
            for role in roles.T
        )
        echoed = np.stack([(each @ echoes).reshape(-1, 2) for each in by_term], axis=1)
        totals = np.repeat(has_word @ roles, count, axis=0)
        halves = layers.repeat_scores(layer, echoed, totals, kinship.reshape(count * count, -1)).reshape(count, count)
        return _hazards(halves + halves.T)


def _hazards(logits: Floats) -> Floats:
    """Turns logits into hazards, rounded so that the last bits of a matrix product cannot tip the search."""
    return np.asarray(np.logaddexp(0, logits).round(4))
