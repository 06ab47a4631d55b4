"""The sentences, and trimmed versions of them, that the solver chooses among."""

from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple

import numpy as np

from tacbench.systems.coverage.concepts import Concept, concepts_in
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.readability import bare_speaker, is_flawed, stands_alone, without_connective
from tacbench.systems.coverage.trimming import variants
from tacbench.text.length import count_words
from tacbench.text.vectors import descending

SENTENCES = 25  # and one more for every ten words of the limit above 100
VERSIONS = 8  # of each
RETELLING_COSINE = 0.7
_SENTENCE_COST = 3  # words, so that fragments do not rank first


class Candidate(NamedTuple):
    """`source` is the docset's sentence that it comes from. A summary has one candidate at most of a `group`."""

    text: str
    source: int
    group: int


def candidates(evidence: Evidence, weights: Mapping[Concept, float], word_limit: int, trims: bool) -> list[Candidate]:
    """Only where no sentence can stand alone, as in another language, are they all taken as they are."""

    def density(text: str) -> float:
        return round(
            sum(weights.get(each, 0) for each in dict.fromkeys(concepts_in(text)))
            / (count_words(text) + _SENTENCE_COST),
            10,
        )

    order = descending(np.array(list(map(density, evidence.sentences))))
    wanted = SENTENCES + max(0, word_limit - 100) // 10
    readable = (
        (source, versions)
        for source in order
        if (versions := _best_versions(_readable(evidence, source, word_limit, trims), density))
    )
    chosen = dict(islice(readable, wanted)) or {source: [evidence.sentences[source]] for source in order[:wanted]}
    vectors = evidence.vectors[list(chosen)]
    # A sentence that retells a better one joins its group.
    retells = (vectors @ vectors.T).toarray() + np.eye(len(chosen)) > RETELLING_COSINE
    groups = retells.argmax(axis=1).tolist()
    found = {
        text: Candidate(text, source, groups[group])
        for (source, versions), group in reversed(list(zip(chosen.items(), groups, strict=True)))
        for text in versions
    }
    return list(found.values())[::-1]


def _readable(evidence: Evidence, source: int, word_limit: int, trims: bool) -> Iterator[str]:
    sentence = without_connective(evidence.sentences[source])
    if stands_alone(sentence):
        for text in variants(sentence) if trims else [sentence]:
            speaker = bare_speaker(text)
            if (
                count_words(text) <= word_limit
                and not is_flawed(text)
                and (not speaker or evidence.is_familiar(speaker))
            ):
                yield text


def _best_versions(versions: Iterator[str], density: Callable[[str], float]) -> list[str]:
    """The best of each length, and of those the densest."""
    by_length: dict[int, str] = {}
    for text in sorted(versions, key=density, reverse=True):
        by_length.setdefault(count_words(text), text)
    return list(by_length.values())[:VERSIONS]
