"""Cues from how far a claim's wording is from the sources': in single words, and as a whole."""

import math
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from tacbench.claims import english
from tacbench.claims.findings import Kind
from tacbench.claims.languages import Language
from tacbench.metrics.support.alignment import Alignment, Cue

_NEIGHBOURS = 3  # content words on each side
_COMMONEST, _RAREST = 50, 20_000  # ranks


def word_cues(claim: Alignment, judged: Container[int]) -> Iterator[Cue]:
    """Gives a cue for each content word that is not near the evidence, but for those `judged` as details."""
    strangers = [index for index in claim.content if claim.terms[index] not in claim.nearby_terms]
    for index in strangers:
        if index in judged:
            continue
        rarity = _rarity(claim.terms[index], claim.language)
        rival = max(claim.rivals(index), default=None)
        both = min(rarity, _rarity(claim.term_at(rival), claim.language)) if rival else 0
        features = {
            "rarity": rarity,
            "is absent": claim.terms[index] not in claim.sources,
            "is the only new word": len(strangers) == 1,
            "displaces a rare word": max(0, 4 * both - 3) * min(rival.likeness, 6) / 3 if rival else 0,
        }
        yield Cue(Kind.WORD, index, index, features, rival.place if rival else None)


def sentence_cue(claim: Alignment) -> Cue:
    """Gives the cue that every claim has. Its features are shares of the claim, which are 0 for a copy."""
    sources, content = claim.sources, [claim.terms[index] for index in claim.content]
    size = len(content) + 1  # so that the one word of a fragment does not count as a whole claim
    best = sources.passages[claim.evidence[0]].terms if claim.evidence else []
    order = [best.index(term) for term in content if best.count(term) == 1]
    features = {
        "is no copy": min(1, 4 * (1 - claim.closeness)),
        "new pairs of words": claim.is_in_pair[1:-1].count(False) / len(claim.terms),
        "words beyond the best passage": sum(term not in best for term in content) / size,
        "words out of order": sum(first > second for first, second in pairwise(order)) / size,
        "stray words": _count_strays(claim, content) / size,
        "is mostly new": max(0, 4 * sum(term not in sources for term in content) / size - 1.5),
    }
    return Cue(Kind.SENTENCE, 0, len(claim.words) - 1, features)


@lru_cache(maxsize=1 << 16)
def _rarity(term: str, language: Language) -> float:
    """Places a word from 0, the commonest, to 1. Only English words are told apart."""
    if not language.is_english:
        return 0.5
    return math.log(1 + english.common_words().get(term, _RAREST) / _COMMONEST, 1 + _RAREST / _COMMONEST)


def _count_strays(claim: Alignment, content: Sequence[str]) -> int:
    """Counts the content words that no passage has together with one of their neighbours."""
    places = [claim.sources.places.get(term, ()) for term in content]
    strays = 0
    for index, own in enumerate(map(set, places)):
        neighbours = places[max(0, index - _NEIGHBOURS) : index] + places[index + 1 : index + 1 + _NEIGHBOURS]
        strays += all(map(own.isdisjoint, neighbours or places))
    return strays
