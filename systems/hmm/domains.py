"""Domains: groups of docsets that share a content model, and which one a new docset belongs to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np
from scipy.cluster.hierarchy import cut_tree

from tacbench.errors import InputError
from tacbench.model import Docset
from tacbench.numeric import Ints
from tacbench.systems.hmm.bigrams import Bigrams, LanguageModels, vocabulary_of
from tacbench.systems.hmm.clustering import complete_link
from tacbench.systems.hmm.placeholders import masked_words
from tacbench.text.vectors import count_matrix, unit_rows

Grouping = Literal["learned", "categories", "none"]


@dataclass(frozen=True)
class Domains:
    """A bigram model of each domain. `categories` names them, if they are the corpus's own."""

    vocabulary: Mapping[str, int]
    models: LanguageModels
    categories: Sequence[str] = ()

    def classify(self, docset: Docset) -> int:
        """Chooses the domain of the docset's category or, failing that, the one whose model finds it likeliest."""
        if docset.category in self.categories:
            return self.categories.index(docset.category)
        return int(self.models.log_probabilities(Bigrams.of(_sentences(docset), self.vocabulary)).sum(0).argmax())


def find_domains(docsets: Sequence[Docset], grouping: Grouping, count: int, delta: float) -> tuple[Domains, Ints]:
    """Groups the docsets into domains, and returns those with the number of each docset's."""
    by_docset, categories = list(map(_sentences, docsets)), []
    labels = np.zeros(len(docsets), int)
    if grouping == "categories":
        categories = sorted({docset.category for docset in docsets})
        if categories == [""]:
            raise InputError("hmm: domains=categories needs training data that has categories")
        labels = np.array([categories.index(docset.category) for docset in docsets])
    elif grouping == "learned" and len(docsets) > 1:
        counts, _ = count_matrix([[pair for words in each for pair in pairwise(words)] for each in by_docset])
        labels = cut_tree(complete_link(unit_rows(counts)), [min(count, len(docsets))]).ravel()
    sentences = [words for each in by_docset for words in each]
    vocabulary = vocabulary_of(sentences)
    by_sentence = labels.repeat(list(map(len, by_docset)))
    models = LanguageModels.estimate(Bigrams.of(sentences, vocabulary), by_sentence, labels.max() + 1, delta)
    return Domains(vocabulary, models, categories), labels


def _sentences(docset: Docset) -> list[list[str]]:
    return [masked_words(sentence.text) for sentence in docset.sentences]
