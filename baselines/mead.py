"""MEAD (Radev et al. 2004) with its documented defaults: centroid and position, then a redundancy filter."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import count_words
from tacbench.text.vectors import Matrix, count_matrix, descending, unit_rows
from tacbench.text.words import words

SHORTEST_SENTENCE = 9
CENTROID_THRESHOLD = 3
CENTROID_WORDS_PER_DOCUMENT = 8
REDUNDANT_COSINE = 0.7

Ending = Literal["nearest", "under"]


def build(material: Material, *, centroid: float = 1, position: float = 1, ending: Ending = "nearest") -> Summarizer:
    """Makes MEAD, with these weights for its two features. The ending `under` never overflows the limit."""
    return Mead(DocumentFrequencies.of(material.docsets()), centroid, position, ending)


@dataclass(frozen=True)
class DocumentFrequencies:
    """The corpus's document frequencies, in place of MEAD's fixed table, smoothed so that one docset is enough."""

    documents: int
    containing: Counter[Hashable]

    @classmethod
    def of(cls, docsets: Iterable[Docset]) -> "DocumentFrequencies":
        documents, containing = 0, Counter[Hashable]()
        for docset in docsets:
            documents += len(docset.documents)
            for document in docset.documents:
                containing.update(set(words(document.text)))
        return cls(documents, containing)

    def inverse(self, terms: Sequence[Hashable]) -> Floats:
        containing = np.array([self.containing[term] for term in terms])
        return np.asarray(np.log((1 + self.documents) / (0.5 + containing)))


@dataclass(frozen=True)
class Mead:
    frequencies: DocumentFrequencies
    centroid_weight: float
    position_weight: float
    ending: Ending

    def __call__(self, docset: Docset, word_limit: int) -> list[str]:
        sentences = docset.sentences
        counts, terms = count_matrix([words(sentence.text) for sentence in sentences])
        idf = self.frequencies.inverse(terms)
        lengths = np.array([count_words(sentence.text) for sentence in sentences])
        scores = self.centroid_weight * centroid_feature(counts, idf, len(docset.documents))
        scores += self.position_weight / np.sqrt([sentence.position + 1 for sentence in sentences])
        scores[lengths < SHORTEST_SENTENCE] = 0
        chosen = rerank(descending(scores), unit_rows(counts, idf), lengths.tolist(), word_limit, self.ending)
        return [sentences[index].text for index in sorted(chosen)]


def centroid_feature(counts: Matrix, idf: Floats, documents: int) -> Floats:
    """Sums each sentence's centroid weights, as a share of the docset's highest sum."""
    weights = counts.sum(axis=0) / documents * idf
    kept = max(int((weights > CENTROID_THRESHOLD).sum()), CENTROID_WORDS_PER_DOCUMENT * documents)
    weights[descending(weights)[kept:]] = 0
    sums = counts @ weights
    return np.asarray(sums / (sums.max() or 1))


def rerank(order: Sequence[int], vectors: Matrix, lengths: Sequence[int], room: int, ending: Ending) -> list[int]:
    """Goes down by score, past sentences that repeat a chosen one, until one overflows."""
    chosen: list[int] = []
    likeness = np.zeros(len(order))
    for index in order:
        if likeness[index] >= REDUNDANT_COSINE:
            continue
        if (overflow := lengths[index] - room) > 0:
            return [*chosen, index] if not chosen or (ending == "nearest" and overflow < room) else chosen
        chosen.append(index)
        room -= lengths[index]
        likeness = np.maximum(likeness, vectors @ vectors[[index]].toarray()[0])
    return chosen
