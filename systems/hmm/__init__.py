"""The HMM content model of HITS at TAC 2010 (Shockley and Strube), after Barzilay and Lee (2004)."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from tacbench.errors import InputError, NeedsTrainingError
from tacbench.model import Example
from tacbench.summarizer import Material
from tacbench.systems.hmm.content_model import ContentModel, Parameters, order_together
from tacbench.systems.hmm.domains import Grouping
from tacbench.systems.hmm.extraction import HmmSummarizer, Match
from tacbench.systems.hmm.saving import read_summarizer, write_summarizer
from tacbench.systems.hmm.transitions import Equation

__all__ = ["ContentModel", "Parameters", "build", "order_together", "save"]


def build(
    material: Material,
    *,
    states: int = Parameters.states,
    rounds: int = Parameters.rounds,
    delta1: float = Parameters.delta1,
    delta2: float = Parameters.delta2,
    equation: Equation = Parameters.equation,
    smallest: int = Parameters.smallest,
    domains: Grouping = "learned",
    domain_count: int = 5,
    match: Match = "likeliest",
    model: str = "",
) -> HmmSummarizer:
    parameters = Parameters(states, rounds, delta1, delta2, equation, smallest)
    if model:
        if material.examples or parameters != Parameters() or (domains, domain_count) != ("learned", 5):
            raise InputError("hmm: a saved model takes no option but match, and no --train")
        return replace(read_summarizer(Path(model)), match=match)
    if domain_count < 1:
        raise InputError("hmm: domain_count must be 1 or more")
    if not material.examples:
        raise NeedsTrainingError("hmm needs training data")
    return replace(HmmSummarizer.train(material.examples, parameters, domains, domain_count), match=match)


def save(train: Callable[[Material], HmmSummarizer], corpora: Sequence[Sequence[Example]], path: Path) -> None:
    examples = [example for corpus in corpora for example in corpus]
    write_summarizer(
        train(Material(examples=examples)), {mark for docset, _ in examples for mark in docset.marks}, path
    )
