"""How far a sentence's wording is from the sources'."""

from itertools import chain

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.sources import trigrams

_NEIGHBOURS = 3  # content words on each side
_FEWEST_NEW_WORDS = 3
_MOSTLY_NEW = 0.7
_HALF_NEW = 0.5  # enough, if no two of the other words are found together


def wording_features(sentence: Alignment) -> dict[str, float]:
    """Shares of the sentence, each 0 for a copy."""
    sources, content = sentence.sources, sentence.content
    phrases = list(trigrams(sentence.terms))
    return {
        "new words": sum(term not in sources for term in content) / len(content),
        "stray words": _count_strays(sentence) / len(content),
        "new phrases": sum(phrase not in sources.trigrams for phrase in phrases) / max(len(phrases), 1),
    }


def _count_strays(sentence: Alignment) -> int:
    """The content words that no source sentence has together with one of their neighbours."""
    places = [sentence.sources.places(term) for term in sentence.content]
    strays = 0
    for index, own in enumerate(places):
        neighbours = places[max(0, index - _NEIGHBOURS) : index] + places[index + 1 : index + 1 + _NEIGHBOURS]
        strays += set(own).isdisjoint(chain(*neighbours or places))
    return strays


def is_invented(sentence: Alignment) -> bool:
    """Whether the sources have too few of the sentence's words for it to be a paraphrase."""
    sources, content = sentence.sources, set(sentence.content)
    new = sum(term not in sources for term in content)
    together = max((len(content.intersection(sources.terms[place])) for place in sentence.evidence), default=0)
    if not together:
        return new > 1
    return new >= _FEWEST_NEW_WORDS and new / len(content) >= (_MOSTLY_NEW if together > 1 else _HALF_NEW)
