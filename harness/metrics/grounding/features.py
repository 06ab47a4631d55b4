"""Signs that a sentence is not supported, as numbers that hold no words. Each is 0 for a copied sentence."""

from collections.abc import Sequence

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.claims import Finding
from tacbench.metrics.grounding.contrasts import contrasts
from tacbench.metrics.grounding.names import name_indexes
from tacbench.metrics.grounding.sources import trigrams
from tacbench.metrics.grounding.terms import NOT, is_number

_LIKELY_OPPOSITE = 2  # in units of `likeness`
_NEIGHBOURS = 3  # content words on each side


def detail_features(sentence: Alignment, wrong_details: Sequence[Finding]) -> dict[str, float]:
    """The signs that a faithful paraphrase does not show."""
    beyond_evidence = set(sentence.terms) - sentence.evidence_terms
    names = [sentence.terms[index] for index in name_indexes(sentence.words, sentence.sources)]
    return {
        "wrong detail": bool(wrong_details),
        "doubtful detail": bool(wrong_details) or any(lead >= _LIKELY_OPPOSITE for _, lead in contrasts(sentence)),
        "number beyond the evidence": any(map(is_number, beyond_evidence)),
        "name beyond the evidence": not beyond_evidence.isdisjoint(names),
        "negation beyond the evidence": NOT in beyond_evidence,
    }


def wording_features(sentence: Alignment) -> dict[str, float]:
    """How far the wording is from the sources'."""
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
