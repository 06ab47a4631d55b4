"""LexRank (Erkan and Radev 2004): the sentences most central in a graph of TF-IDF cosines."""

import numpy as np

from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import take_until_full
from tacbench.text.vectors import Matrix, cosine_blocks, count_matrix, descending, inverse_frequency, unit_rows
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


def centrality(vectors: Matrix) -> Floats:
    """Computes PageRank over the pairs of sentences whose cosine is above the threshold."""
    links = [cosines > THRESHOLD for _, cosines in cosine_blocks(vectors)]
    degrees = np.maximum(np.concatenate([block.sum(axis=1) for block in links]), 1)
    scores = np.full(len(degrees), 1 / len(degrees))
    for _ in range(_STEPS):
        votes = np.concatenate([block @ (scores / degrees) for block in links])
        scores = DAMPING / len(degrees) + (1 - DAMPING) * votes
    return scores
