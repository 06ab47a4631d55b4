"""Concept coverage: learned bigram weights, trimmed sentences, and exact selection under the word limit."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tacbench.errors import InputError
from tacbench.model import Example
from tacbench.summarizer import Material
from tacbench.systems.coverage.network import fit, training_rows
from tacbench.systems.coverage.saving import read_weights, write_weights
from tacbench.systems.coverage.summarizer import CoverageSummarizer, Weights

SHIPPED_WEIGHTS = Path(__file__).with_name("weights.npz")


def build(material: Material, *, trim: bool = True, readable: bool = True, model: str = "") -> CoverageSummarizer:
    """Without `readable`, a summary may repeat a fact or refer to what it lacks, and scores higher for it."""
    if model and material.examples:
        raise InputError("coverage: a saved model takes no --train")
    if material.examples:
        return CoverageSummarizer([Weights(fit(map(training_rows, material.examples)))], trim, readable)
    return CoverageSummarizer(read_weights(Path(model or SHIPPED_WEIGHTS)), trim, readable)


def save(_: Callable[[Material], CoverageSummarizer], corpora: Sequence[Sequence[Example]], path: Path) -> None:
    """Weights from all the corpora and, if there are several, without each, for use on that one."""
    rows = [list(map(training_rows, examples)) for examples in corpora]
    every = range(len(corpora))
    choices = []
    for used in filter(None, [every, *([i for i in every if i != left_out] for left_out in every)]):
        docsets = [example.docset for i in used for example in corpora[i]]
        topics, marks = (
            frozenset(each.topic for each in docsets),
            frozenset().union(*(each.marks for each in docsets)),
        )
        choices.append(Weights(fit(part for i in used for part in rows[i]), topics, marks))
    write_weights(choices, path)
