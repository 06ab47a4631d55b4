"""Deciding what a system learns from, so that it never sees the references of a topic it is scored on."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from tacbench.errors import InputError, NeedsTrainingError, listing
from tacbench.model import Corpus, Example, digest
from tacbench.runner.system import System
from tacbench.summarizer import AnySummarizer, Material

FOLDS = 5


@dataclass(frozen=True)
class Fold:
    """Topics, and how to get the summarizer that may be run on them."""

    topics: Sequence[str]
    build: Callable[[], AnySummarizer]


@dataclass(frozen=True)
class Plan:
    """Every fold learns from `training_topics`. `cross_validated` counts the folds held out."""

    folds: Sequence[Fold]
    training_topics: tuple[str, ...] = ()
    cross_validated: int = 0


def plan_training(system: System, corpus: Corpus, train: Sequence[Corpus]) -> Plan:
    topics = list(corpus.topics)
    if system.sees_references:
        return Plan([Fold(topics, partial(_build, system, corpus, [list(corpus.examples())]))])
    if system.learns and train:
        return _hold_out(system, corpus, train)
    try:
        summarizer = system.build(Material(corpus.docsets))
    except NeedsTrainingError:
        if sum(any(entry.references for entry in entries) for entries in corpus.topics.values()) < 2:
            raise NeedsTrainingError(
                f"{system.name} needs --train: {corpus.name} has too few references to cross-validate"
            ) from None
        return _hold_out(system, corpus, [corpus])
    learned = set(getattr(summarizer, "training_topics", ())) - set(topics) if system.is_built_in else set()
    return Plan([Fold(topics, lambda: summarizer)], tuple(sorted(learned)))


def _hold_out(system: System, corpus: Corpus, train: Sequence[Corpus]) -> Plan:
    """Topics that also occur in the training corpora are split into folds, each trained without its own."""
    lessons = [found for each in train for topic in each.topics if (found := list(each.examples([topic])))]
    if not lessons:
        raise InputError(f"{listing(each.name for each in train)}: no references to train {system.name} on")
    twins = _find_twins(corpus, lessons)
    seen = [topic for topic in corpus.topics if twins[topic]]
    groups = [group for start in range(FOLDS) if (group := seen[start::FOLDS])]
    folds = []
    for topics in filter(None, [[topic for topic in corpus.topics if not twins[topic]], *groups]):
        barred = set().union(*(twins[topic] for topic in topics))
        allowed = [lesson for index, lesson in enumerate(lessons) if index not in barred]
        if not allowed:
            raise InputError(f"{system.name} has nothing to train on but {listing(topics)}, which it is scored on")
        folds.append(Fold(topics, partial(_build, system, corpus, allowed)))
    ever_barred = set().union(*twins.values())
    always = {lesson[0].docset.topic for index, lesson in enumerate(lessons) if index not in ever_barred}
    return Plan(folds, tuple(sorted(always)), len(groups))


def _find_twins(corpus: Corpus, lessons: Sequence[Sequence[Example]]) -> dict[str, set[int]]:
    """For each topic of the corpus, the training topics that are the same, under whatever name."""
    owners: dict[str, set[int]] = {}
    for index, lesson in enumerate(lessons):
        for mark in _marks(lesson):
            owners.setdefault(mark, set()).add(index)
    twins = {}
    for topic in corpus.topics:
        examples = [Example(docset, corpus.entries[docset.key].references) for docset in corpus.docsets([topic])]
        twins[topic] = {index for mark in _marks(examples) for index in owners.get(mark, ())}
    return twins


def _marks(examples: Iterable[Example]) -> set[str]:
    return {
        mark
        for docset, references in examples
        for mark in (*docset.marks, *(digest([reference.split()]) for reference in references))
    }


def _build(system: System, corpus: Corpus, lessons: Sequence[Sequence[Example]]) -> AnySummarizer:
    return system.build(Material(corpus.docsets, [example for lesson in lessons for example in lesson]))
