"""Summarizes news by covering the bigrams that references are likely to have, in sentences that read well together.

The steps, in order:

story            reads the docset once, with its `weekdays` as dates, and numbers its words and bigrams (`concepts`)
bigram_weights   predicts each bigram's worth from its `features`
drafts           keeps the sentences that can stand alone, and names their `people` in full
reader           gives each possible cut, dangling phrase and repeated fact a hazard
candidates       offers the densest drafts, whole and after `trimming`
objective        prices each candidate's content and hazards
search           chooses the best candidates that fit, and orders them
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from tacbench.errors import InputError
from tacbench.model import Docset, Example
from tacbench.numeric import Floats
from tacbench.summarizer import Material
from tacbench.systems.coverage.bigram_weights import Ensemble, fit, read_ensembles, training_rows, write_ensembles
from tacbench.systems.coverage.candidates import offer
from tacbench.systems.coverage.objective import objective_of
from tacbench.systems.coverage.people import each_named_once
from tacbench.systems.coverage.search import best_summary, in_reading_order
from tacbench.systems.coverage.story import Story
from tacbench.systems.storage import refuse_if_learned
from tacbench.text.length import count_words

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")


@dataclass(frozen=True)
class CoverageSummarizer:
    """Summarizes each docset with the first of the `ensembles` that did not learn from it."""

    ensembles: Sequence[Ensemble]
    trims: bool = True
    readable: bool = True

    @property
    def training_topics(self) -> frozenset[str]:
        return self.ensembles[0].topics

    def __call__(self, docset: Docset, word_limit: int) -> list[str]:
        story = Story(docset)
        return self.select(story, self.ensemble_for(docset).predict(story), word_limit)

    def ensemble_for(self, docset: Docset) -> Ensemble:
        def acquaintance(ensemble: Ensemble) -> tuple[bool, bool]:
            return bool(ensemble.marks and ensemble.marks & docset.marks), docset.topic in ensemble.topics

        chosen = min(self.ensembles, key=acquaintance)
        refuse_if_learned(docset, chosen.marks)
        return chosen

    def select(self, story: Story, predicted: Floats, word_limit: int) -> list[str]:
        """Writes the summary, given the `predicted` worth of each of the story's bigrams."""
        weights = predicted.round(4)  # so that the last bits of a matrix product cannot tip the search
        offered = offer(story, weights, word_limit, self.trims)
        goal = objective_of(offered, story, weights, word_limit, self.readable)
        lengths = np.array([count_words(each.text) for each in offered.candidates])
        chosen = best_summary(goal, lengths, word_limit) or [0]
        places = [(story.days[each.draft.source], each.draft.source) for each in offered.candidates]
        ordered = [offered.candidates[index] for index in in_reading_order(chosen, goal.dangling, places)]
        return each_named_once([(each.text, each.draft.people) for each in ordered])


def build(material: Material, *, trim: bool = True, readable: bool = True, model: str = "") -> CoverageSummarizer:
    """Makes the summarizer. Unless `readable`, it may repeat a fact or refer to what it lacks, and scores higher."""
    if model and material.examples:
        raise InputError("coverage: a saved model takes no --train")
    if material.examples:
        return CoverageSummarizer([fit(map(training_rows, material.examples))], trim, readable)
    return CoverageSummarizer(read_ensembles(Path(model or SHIPPED_WEIGHTS)), trim, readable)


def save(_: Callable[[Material], CoverageSummarizer], corpora: Sequence[Sequence[Example]], path: Path) -> None:
    """Saves an ensemble fitted on all the corpora and, if there are several, one without each, for use on that one."""
    rows = [list(map(training_rows, examples)) for examples in corpora]

    def fitted_on(used: Sequence[int]) -> Ensemble:
        docsets = [example.docset for index in used for example in corpora[index]]
        return replace(
            fit(part for index in used for part in rows[index]),
            topics=frozenset(each.topic for each in docsets),
            marks=frozenset().union(*(each.marks for each in docsets)),
        )

    every = range(len(corpora))
    all_but_one = [[index for index in every if index != left_out] for left_out in every]
    write_ensembles([fitted_on(used) for used in (every, *all_but_one) if used], path)
