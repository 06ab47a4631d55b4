"""LexRank (Erkan and Radev 2004): the sentences most central in a graph of TF-IDF cosines."""

import numpy as np

from tacbench.model import Docset
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import take_until_full
from tacbench.text.vectors import Matrix, Vector, count_matrix, descending, inverse_frequency, unit_rows
from tacbench.text.words import content_stems

THRESHOLD = 0.1
DAMPING = 0.15
_STEPS = 100  # each shrinks the error by the damping or more


def build(material: Material) -> Summarizer:
    return summarize


def summarize(docset: Docset, word_limit: int) -> list[str]:
    texts = [sentence.text for sentence in docset.sentences]
    counts, _ = count_matrix(list(map(content_stems, texts)))
    scores = centrality(unit_rows(counts, inverse_frequency(counts)))
    return take_until_full(dict.fromkeys(texts[index] for index in descending(scores)), word_limit)


def centrality(vectors: Matrix) -> Vector:
    """PageRank over the pairs whose cosine is above the threshold."""
    links = (vectors @ vectors.T > THRESHOLD).astype(float)
    degrees = np.maximum(links.sum(axis=1), 1)
    scores = np.full(len(degrees), 1 / len(degrees))
    for _ in range(_STEPS):
        scores = DAMPING / len(degrees) + (1 - DAMPING) * (links @ (scores / degrees))
    return scores
