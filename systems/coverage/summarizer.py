"""Weigh the bigrams, choose the candidates that cover most, and put them in order."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.systems.coverage.candidates import Candidate, candidates
from tacbench.systems.coverage.concepts import concepts_in
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.network import Network
from tacbench.systems.storage import refuse_if_learned
from tacbench.text.length import count_words
from tacbench.text.selection import best_coverage
from tacbench.text.vectors import count_matrix

SECOND_MENTION = 0.15  # of the first's worth: references repeat a topic's main names


class Weights(NamedTuple):
    """A network, and the ids and marks of the topics that it learned from."""

    network: Network
    topics: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()


@dataclass(frozen=True)
class CoverageSummarizer:
    """Of its `choices`, each docset gets the first that did not learn from it."""

    choices: Sequence[Weights]
    trims: bool = True

    @property
    def training_topics(self) -> frozenset[str]:
        return self.choices[0].topics

    def __call__(self, docset: Docset, word_limit: int) -> list[str]:
        evidence = Evidence(docset)
        return self.select(evidence, self.weights_for(docset).network.predict(evidence), word_limit)

    def weights_for(self, docset: Docset) -> Weights:
        def acquaintance(weights: Weights) -> tuple[bool, bool]:
            return bool(weights.marks and weights.marks & docset.marks), docset.topic in weights.topics

        chosen = min(self.choices, key=acquaintance)
        refuse_if_learned(docset, chosen.marks)
        return chosen

    def select(self, evidence: Evidence, predicted: Floats, word_limit: int) -> list[str]:
        # Rounded, so that the last bits of a matrix product cannot tip the solver.
        weights = dict(zip(evidence.bigrams.concepts, predicted.round(6).tolist(), strict=True))
        offered = candidates(evidence, weights, word_limit, self.trims)
        counts, bigrams = count_matrix([concepts_in(each.text) for each in offered])
        worth = np.array([weights.get(bigram, 0) for bigram in bigrams])
        lengths = np.array([count_words(each.text) for each in offered])
        groups = np.array([each.group for each in offered])
        chosen = best_coverage(counts, np.outer(worth, [1, SECOND_MENTION]), lengths, word_limit, groups) or [0]
        return in_reading_order([offered[i] for i in chosen], (counts.sign() @ worth)[chosen], evidence.docset)


def in_reading_order(chosen: Sequence[Candidate], worth: Floats, docset: Docset) -> list[str]:
    """The sentence that best introduces the story, then the others by date and by place in their article."""

    def place(candidate: Candidate) -> tuple[datetime.date, int]:
        return docset.documents[docset.sentences[candidate.source].document].date or datetime.date.min, candidate.source

    positions = np.array([docset.sentences[each.source].position for each in chosen])
    opener = chosen[int((worth / np.sqrt(1 + positions)).argmax())]
    return [opener.text, *(each.text for each in sorted(chosen, key=place) if each is not opener)]
