"""WHUSUM at TAC 2011 (Hu and Ji): an aspect-guided query, co-training, GRASSHOPPER, and an update step."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from tacbench.errors import InputError
from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.summarizer import Material, Summarizer
from tacbench.systems.graph import grasshopper
from tacbench.systems.graph.cotraining import cotrain, filter_by_relevance
from tacbench.systems.graph.query import query_vector
from tacbench.systems.graph.update import rerank_for_novelty
from tacbench.text.length import count_words, take_until_full
from tacbench.text.vectors import count_matrix, inverse_frequency, unit_rows
from tacbench.text.words import content_stems, words

CANDIDATE_SHARE = 0.3
FEWEST_CANDIDATES, MOST_CANDIDATES = 20, 400
REDUNDANT_COSINE = 0.4
REDUNDANT_SHARE = 0.5  # of a sentence's terms


def build(
    material: Material,
    *,
    aspects: bool = True,
    cotraining: bool = True,
    update: bool = True,
    damping: float = 0.8,
) -> Summarizer:
    if not 0 <= damping < 1:
        raise InputError("graph: damping must be at least 0, and under 1")
    return Whusum(aspects, cotraining, update, damping)


@dataclass(frozen=True)
class Whusum:
    aspects: bool
    cotraining: bool
    update: bool
    damping: float

    def __call__(self, docset: Docset, word_limit: int) -> list[str]:
        sentences = docset.sentences
        known = [sentence for earlier in docset.earlier for sentence in earlier.sentences if self.update]
        counts, terms = count_matrix([content_stems(sentence.text) for sentence in (*sentences, *known)])
        idf = inverse_frequency(counts)
        vectors = unit_rows(counts[: len(sentences)], idf)
        known_vectors = unit_rows(counts[len(sentences) :], idf)

        relevance = vectors @ query_vector(docset, terms, idf, vectors, self.aspects)
        wanted = int(np.clip(CANDIDATE_SHARE * len(sentences), FEWEST_CANDIDATES, MOST_CANDIDATES))
        candidates = cotrain(relevance, vectors, wanted) if self.cotraining else filter_by_relevance(relevance, wanted)

        cosines = (vectors[candidates] @ vectors[candidates].T).toarray()
        walk = grasshopper.transition_matrix(cosines, prior(docset, relevance)[candidates], self.damping)
        ranked: Iterable[int] = grasshopper.rank(walk)
        if known:
            likeness = (vectors[candidates] @ known_vectors.T).max(axis=1).toarray().ravel()
            ranked = rerank_for_novelty(list(ranked), likeness)
        texts = [sentences[index].text for index in candidates]
        return take_until_full(without_repeats(ranked, texts, cosines), word_limit)


def prior(docset: Docset, relevance: Floats) -> Floats:
    """Weighs where the walk jumps: to sentences that are early, near the query, and short."""
    positions = np.array([sentence.position + 1.0 for sentence in docset.sentences])
    lengths = np.array([count_words(sentence.text) for sentence in docset.sentences], float)
    return np.asarray(positions**-0.35 * np.sqrt(relevance + 0.05) * lengths**-0.3)


def without_repeats(ranked: Iterable[int], texts: Sequence[str], cosines: Floats) -> Iterator[str]:
    """Goes through the texts by rank, and leaves out each that says what an earlier one did.

    News agencies reprint each other, and absorbing one copy of a sentence does not sink the rest enough. The cosine
    alone misses words that every article has, which weigh little, and sentences of stop words, which weigh nothing.
    """
    taken: dict[int, set[str]] = {}
    for index in ranked:
        terms = set(content_stems(texts[index]) or words(texts[index]) or [texts[index]])
        is_said = any(len(terms & said) > REDUNDANT_SHARE * len(terms) for said in taken.values())
        if not is_said and cosines[index, list(taken)].max(initial=0) < REDUNDANT_COSINE:
            taken[index] = terms
            yield texts[index]
