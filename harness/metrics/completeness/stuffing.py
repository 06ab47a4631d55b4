"""Finding the stretches of a summary that only list the sources' words, which would otherwise earn the most.

A sentence either follows its source's wording, or has words of its own. A list does neither: it keeps jumping to
another of the sources' words. So each jump counts against a stretch, and each sign of writing counts for it.
"""

import math
import re
from collections.abc import Iterator, Sequence

import numpy as np

from tacbench.claims.terms import is_content
from tacbench.metrics.completeness.key_terms import KeyTerms
from tacbench.metrics.completeness.passage_weights import WeighedSources

_DIGITS = re.compile(r"\d")
_JUMP, _OWN_WORD, _FUNCTION_WORD, _REPEAT = 1, -3, -0.5, -0.5
_TERMS_OF_AN_ARTICLE = 300
_KEYWORD = 1 / 120  # passages that have a keyword, for each distinct term of the sources
_MOST_JUMPS = 7  # on balance, in a stretch that counts in full; with twice as many it counts for nothing


def worth_of_terms(claims: Sequence[KeyTerms], sources: WeighedSources) -> dict[str, float]:
    """Says how far each content term counts, up to 1, by the most list-like stretch round its first use."""
    steps = dict(_steps(claims, sources))
    balance = np.cumsum([0.0, *steps.values()])
    lowest_before = np.minimum.accumulate(balance[:-1])
    highest_after = np.maximum.accumulate(balance[:0:-1])[::-1]
    worths = np.clip(2 - (highest_after - lowest_before) / _MOST_JUMPS, 0, 1)
    return dict(zip(steps, worths.tolist(), strict=True))


def _steps(claims: Sequence[KeyTerms], sources: WeighedSources) -> Iterator[tuple[str, float]]:
    """Gives each new content term, and what it and the words that lead up to it add to the signs of a list."""
    said, contexts = set[str](), set[str]()
    previous, of_glue, of_repeats = "", 0.0, 0.0
    for claim in claims:
        if (context := _DIGITS.sub("", "".join(claim.context))) not in contexts:
            # Terse values are at home under a heading or key, which is own wording unless only its number is new.
            contexts.add(context)
            of_glue = _OWN_WORD
        for term in claim.terms:
            if not is_content(term):
                of_glue = of_glue or _FUNCTION_WORD
                continue
            if term in said:
                of_repeats = _REPEAT
            else:
                follows = (previous, term) in sources.neighbours or (term, previous) in sources.neighbours
                step = _OWN_WORD if term not in sources.numbers else 0 if follows else _jump_to(term, sources)
                yield term, step + of_glue + of_repeats
                said.add(term)
                of_glue = of_repeats = 0
            previous = term


def _jump_to(term: str, sources: WeighedSources) -> float:
    """Weighs a jump. Long sources have most of a writer's words by chance, so there only keywords weigh in full."""
    vocabulary = len(sources.numbers)
    is_keyword = sources.in_passages[sources.numbers[term]] >= _KEYWORD * vocabulary
    return _JUMP if is_keyword else _JUMP * min(1, math.sqrt(_TERMS_OF_AN_ARTICLE / vocabulary))
