"""Weigh the bigrams, choose the candidates that cover most, and put them in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.systems.coverage.candidates import offer
from tacbench.systems.coverage.editor import Editor
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.network import Network
from tacbench.systems.coverage.objective import objective
from tacbench.systems.coverage.search import Room, best_summary, in_reading_order
from tacbench.systems.storage import refuse_if_learned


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
        editor = Editor(evidence)
        offered = offer(evidence, editor, weights, word_limit, self.trims)
        goal = objective(offered, evidence, weights, word_limit, self.readable)
        chosen = best_summary(goal, Room.of(offered.candidates), word_limit) or [0]
        places = [(evidence.days[each.draft.source], each.draft.source) for each in offered.candidates]
        ordered = [offered.candidates[index] for index in in_reading_order(chosen, goal.dangling, places)]
        return editor.finished([(each.text, each.draft) for each in ordered])
