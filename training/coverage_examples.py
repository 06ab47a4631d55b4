"""What `coverage`'s reader is trained on: labelled sentences and pairs, and parsed sentences."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.reader import heads
from tacbench.systems.coverage.reader.clues import Clues
from tacbench.systems.coverage.reader.words import Words, split, without
from training.coverage_syntax import lessons


class Example(NamedTuple):
    """One or two `sentences`, their words' `clues`, and what is known about them."""

    sentences: list
    clues: np.ndarray
    known: tuple

    @property
    def length(self):
        return max(map(len, self.sentences))


class Judged(NamedTuple):
    """A sentence's labels. A reading is its words' links to a sentence before, whether there is one, and faults."""

    readings: list
    cuts: list


class Paired(NamedTuple):
    """For each word of two sentences, its `echoes` in the other, and whether it is `counted`."""

    echoes: np.ndarray
    counted: np.ndarray
    kinship: np.ndarray
    grade: int


def labelled_examples(labelled):
    """One docset's sentences, and its pairs."""
    words = Words(labelled.sentences)
    clues = Clues(Evidence(labelled.docset), words, labelled.sources)
    indices = np.split(np.arange(len(words.written)), words.bounds[1:-1])
    nearest, kinship = clues.matches(indices), clues.kinship()

    def example(sentences, known):
        at = np.hstack([indices[each] for each in sentences])
        return Example([labelled.sentences[each] for each in sentences], clues.by_word[at], known)

    def pair(one, other, grade):
        whole = [indices[index] for index, _ in (one, other)]
        kept = [np.array(without(indices[index], cuts)) for index, cuts in (one, other)]
        in_other = clues.matches(kept[::-1])
        echoes = [heads.echoes(row[clues.terms[at]]) for row, at in zip(in_other, whole, strict=True)]
        counted = [np.isin(at, left) & (clues.terms[at] > 0) for at, left in zip(whole, kept, strict=True)]
        return example(
            [one[0], other[0]], Paired(np.vstack(echoes), np.hstack(counted), kinship[one[0], other[0]], grade)
        )

    judged = defaultdict(lambda: Judged([], []))
    for index, before, faults in labelled.readings:
        setting, at = [index if before is None else before], indices[index]
        links = heads.links(nearest[setting], clues.terms, at, kinship[setting, words.owners[at]].T[:, None])
        judged[index].readings.append((np.vstack(list(links), dtype=np.float32).T, before is not None, faults))
    for index, span, grade in labelled.cuts:
        judged[index].cuts.append((span, grade))
    return [example([index], labels) for index, labels in judged.items()], [pair(*each) for each in labelled.pairs]


def parsed_examples(docsets):
    """Each sentence that makes a lesson, once."""
    found = {}
    for docset in docsets:
        evidence = Evidence(docset)
        words = Words(list(map(split, evidence.sentences)))
        clues = Clues(evidence, words, np.arange(len(evidence.sentences))).by_word
        parts = zip(words.sentences, evidence.sentences, np.split(clues, words.bounds[1:-1]), strict=True)
        found.update((sentence, known) for sentence, *known in parts)
    texts = [text for text, _ in found.values()]
    return [Example([lesson.sentence], found[lesson.sentence][1], lesson) for lesson in lessons(texts)]
