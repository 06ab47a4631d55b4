"""What `coverage`'s reader is trained on: labelled sentences and pairs, and parsed sentences."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tacbench.systems.coverage.reader import layers
from tacbench.systems.coverage.reader.clues import Clues
from tacbench.systems.coverage.reader.word_vectors import SentenceBatch
from tacbench.systems.coverage.spans import split, without
from tacbench.systems.coverage.story import Story
from training.coverage_syntax import lessons


class Sample(NamedTuple):
    """One or two `sentences`, their words' `clues`, and what is known about them."""

    sentences: list
    clues: np.ndarray
    known: tuple

    @property
    def length(self):
        return max(map(len, self.sentences))


class SentenceLabels(NamedTuple):
    """A sentence's labels. A reading is its words' links to a sentence before, whether there is one, and faults."""

    readings: list
    cuts: list


class PairLabels(NamedTuple):
    """For each word of two sentences, its `echoes` in the other, and whether it is `counted`."""

    echoes: np.ndarray
    counted: np.ndarray
    kinship: np.ndarray
    grade: int


def labelled_examples(labelled):
    """One docset's sentences, and its pairs."""
    words = SentenceBatch(labelled.sentences)
    clues = Clues(Story(labelled.docset), words, labelled.sources)
    indices = np.split(np.arange(len(words.written)), words.bounds[1:-1])
    nearest, kinship = clues.matches(indices), clues.kinship()

    def example(sentences, known):
        at = np.hstack([indices[each] for each in sentences])
        return Sample([labelled.sentences[each] for each in sentences], clues.by_word[at], known)

    def pair(one, other, grade):
        whole = [indices[index] for index, _ in (one, other)]
        kept = [np.array(without(indices[index], cuts)) for index, cuts in (one, other)]
        in_other = clues.matches(kept[::-1])
        echoes = [layers.echoes(row[clues.terms[at]]) for row, at in zip(in_other, whole, strict=True)]
        counted = [np.isin(at, left) & (clues.terms[at] > 0) for at, left in zip(whole, kept, strict=True)]
        return example(
            [one[0], other[0]], PairLabels(np.vstack(echoes), np.hstack(counted), kinship[one[0], other[0]], grade)
        )

    judged = defaultdict(lambda: SentenceLabels([], []))
    for index, before, faults in labelled.readings:
        setting, at = [index if before is None else before], indices[index]
        links = layers.links(nearest[setting], clues.terms, at, kinship[setting, words.owners[at]].T[:, None])
        judged[index].readings.append((np.vstack(list(links), dtype=np.float32).T, before is not None, faults))
    for index, span, grade in labelled.cuts:
        judged[index].cuts.append((span, grade))
    return [example([index], labels) for index, labels in judged.items()], [pair(*each) for each in labelled.pairs]


def parsed_examples(docsets):
    """Each sentence that makes a lesson, once."""
    found = {}
    for docset in docsets:
        story = Story(docset)
        words = SentenceBatch(list(map(split, story.sentences)))
        clues = Clues(story, words, np.arange(len(story.sentences))).by_word
        parts = zip(words.sentences, story.sentences, np.split(clues, words.bounds[1:-1]), strict=True)
        found.update((sentence, known) for sentence, *known in parts)
    texts = [text for text, _ in found.values()]
    return [Sample([lesson.sentence], found[lesson.sentence][1], lesson) for lesson in lessons(texts)]
