"""The content model of Barzilay and Lee (2004): an HMM whose states are topics and emit sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import numpy as np

from tacbench.errors import InputError
from tacbench.model import digest
from tacbench.numeric import Floats, Ints
from tacbench.systems.hmm.bigrams import Bigrams, LanguageModels, vocabulary_of
from tacbench.systems.hmm.clustering import initial_labels, labels_by_position
from tacbench.systems.hmm.placeholders import masked_words
from tacbench.systems.hmm.sentence_order import expected_places
from tacbench.systems.hmm.transitions import Equation, log_transitions
from tacbench.systems.hmm.viterbi import viterbi
from tacbench.text.vectors import descending

Text = Sequence[str]
"""A document or a reference, as its sentences."""

MOST_STATES = 500
SHARPNESS = 0.5  # in ordering, emissions are raised to this power: a product of many bigrams is overconfident


@dataclass(frozen=True)
class Parameters:
    """A content model's settings, with the HITS paper's defaults.

    `states` counts etcetera, which takes the clusters of under `smallest` sentences.
    """

    states: int = 15
    rounds: int = 5
    delta1: float = 1e-7
    delta2: float = 1e-7
    equation: Equation = 4
    smallest: int = 4
    start: Literal["clusters", "positions"] = "clusters"

    def __post_init__(self) -> None:
        if not 2 <= self.states <= MOST_STATES or self.rounds < 0:
            raise InputError(f"hmm: states must be from 2 to {MOST_STATES}, and rounds 0 or more")
        if not (1e-30 <= self.delta1 <= 1e6 and 1e-30 <= self.delta2 <= 1e6):
            raise InputError("hmm: delta1 and delta2 must be from 1e-30 to 1e6")


@dataclass(frozen=True)
class ContentModel:
    """A trained HMM over sentences. Its last state is etcetera, which takes those that fit no topic."""

    vocabulary: Mapping[str, int]
    topics: LanguageModels
    transitions: Floats

    @classmethod
    def train(cls, texts: Sequence[Text], parameters: Parameters) -> "ContentModel":
        """Clusters the sentences, then re-estimates from Viterbi's labels until they are stable."""
        sentences, lengths = list(map(masked_words, chain.from_iterable(texts))), _lengths(texts)
        vocabulary = vocabulary_of(sentences)
        bigrams, topics = Bigrams.of(sentences, vocabulary), parameters.states - 1

        def estimate(labels: Ints) -> ContentModel:
            return cls(
                vocabulary,
                LanguageModels.estimate(bigrams, labels, topics, parameters.delta1),
                log_transitions(labels, lengths, parameters.states, parameters.equation, parameters.delta2),
            )

        if parameters.start == "positions":
            labels = labels_by_position(lengths, topics)
        else:
            labels = initial_labels(bigrams.counts(), topics, parameters.smallest)
        model = estimate(labels)
        for _ in range(parameters.rounds):
            relabelled, _ = viterbi(model.emissions(bigrams), lengths, model.transitions)
            if np.array_equal(relabelled, labels):
                break
            labels, model = relabelled, estimate(relabelled)
        return model

    @property
    def states(self) -> int:
        return len(self.transitions) - 1

    def read(self, sentences: Text) -> Bigrams:
        return Bigrams.of(list(map(masked_words, sentences)), self.vocabulary)

    def emissions(self, bigrams: Bigrams) -> Floats:
        """Computes log p(sentence | state), as (sentences, states)."""
        return np.column_stack(
            [self.topics.log_probabilities(bigrams), self.topics.etcetera_log_probabilities(bigrams)]
        )

    def label(self, texts: Sequence[Text]) -> tuple[Ints, Floats]:
        """Finds the state of every sentence, and the log probability of every text that has any."""
        emissions = self.emissions(self.read(list(chain.from_iterable(texts))))
        return viterbi(emissions, _lengths(texts), self.transitions)

    def score(self, sentences: Text) -> float:
        """Returns the log probability of the sentences in this order, along their likeliest states."""
        return float(self.label([sentences])[1].sum())

    def order(self, sentences: Text) -> list[int]:
        """Returns the sentences' indices, in the model's order."""
        return order_together([self], sentences)


def order_together(models: Sequence[ContentModel], sentences: Text) -> list[int]:
    """Sorts the sentences' indices by their expected places under all the models. The order given has no say."""
    if not sentences:
        return []
    neutral = sorted(range(len(sentences)), key=lambda index: digest([sentences[index]]))
    texts = [sentences[index] for index in neutral]
    places = [expected_places(SHARPNESS * model.emissions(model.read(texts)), model.transitions) for model in models]
    return [neutral[index] for index in descending(-np.sum(places, axis=0))]


def _lengths(texts: Sequence[Text]) -> Ints:
    return np.array([len(text) for text in texts if text], int)
