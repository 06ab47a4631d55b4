"""Signs that a sentence is not supported, as numbers that hold no words. Each is 0 for a copied sentence."""

import math
from collections.abc import Sequence
from itertools import pairwise

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.claims import Finding, Kind


def word_features(sentence: Alignment, findings: Sequence[Finding]) -> dict[str, float]:
    sources, content = sentence.sources, sentence.content
    kinds = {finding.kind for finding in findings}
    new_words = sum(term not in sources for term in content)
    new_bigrams = sum(bigram not in sources.bigrams for bigram in pairwise(sentence.terms))
    known = [term for term in content if term in sources]
    strangers = sum(set(sources.places(first)).isdisjoint(sources.places(second)) for first, second in pairwise(known))
    return {
        "new words": math.log1p(new_words),
        "new bigrams": new_bigrams / (len(sentence.terms) - 1),
        "strangers": math.log1p(strangers),
        "number": Kind.NUMBER in kinds,
        "name": Kind.NAME in kinds,
        "negation": Kind.NEGATION in kinds,
    }
