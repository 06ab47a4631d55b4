"""Weigh the bigrams, choose the candidates that cover most, and put them in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.systems.coverage.candidates import candidates
from tacbench.systems.coverage.editor import Editor
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.needs import dependencies
from tacbench.systems.coverage.network import Network
from tacbench.systems.coverage.objective import objective
from tacbench.systems.coverage.search import best_summary, in_reading_order
from tacbench.systems.storage import refuse_if_learned
from tacbench.text.length import count_words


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
    readable: bool = True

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
        weights = predicted.round(4)  # so that the last bits of a matrix product cannot tip the search
        editor = Editor(evidence, self.trims, self.readable)
        offered = candidates(evidence, editor, weights, word_limit)
        goal = objective(offered, evidence, weights, word_limit, self.readable)
        needs = dependencies(offered, evidence, editor.people)
        none_can_open = needs.needs.any(axis=1).all()
        if none_can_open or not self.readable:
            needs = needs._replace(needs=np.zeros_like(needs.needs))
        lengths = np.array([count_words(each.text) for each in offered])
        chosen = best_summary(goal, needs, lengths, word_limit) or [0]
        places = [(evidence.days[each.draft.source], each.draft.source) for each in offered]
        return editor.finished([offered[index] for index in in_reading_order(chosen, needs, places)])
