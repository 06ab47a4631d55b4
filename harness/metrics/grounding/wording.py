"""How far a sentence's wording is from the sources'."""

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
        "stray words": sum(_is_stray(sentence, index) for index in range(len(content))) / len(content),
        "new phrases": sum(phrase not in sources.trigrams for phrase in phrases) / max(len(phrases), 1),
    }


def _is_stray(sentence: Alignment, index: int) -> bool:
    """Whether no source sentence has this content word together with one of its neighbours."""
    sources, content = sentence.sources, sentence.content
    places = set(sources.places(content[index]))
    neighbours = content[max(0, index - _NEIGHBOURS) : index] + content[index + 1 : index + 1 + _NEIGHBOURS]
    return all(places.isdisjoint(sources.places(term)) for term in neighbours or content)


def is_invented(sentence: Alignment) -> bool:
    """Whether the sources have too few of the sentence's words for it to be a paraphrase."""
    sources, content = sentence.sources, set(sentence.content)
    new = sum(term not in sources for term in content)
    together = max((len(content.intersection(sources.terms[place])) for place in sentence.evidence), default=0)
    if not together:
        return new > 1
    return new >= _FEWEST_NEW_WORDS and new / len(content) >= (_MOSTLY_NEW if together > 1 else _HALF_NEW)
