"""Words that stand where the sources have their opposite or their fellow: "fell" for "rose", "week" for "month"."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache, lru_cache
from pathlib import Path

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.terms import NOT, Word, term_of

_CONTRASTS = Path(__file__).with_name("contrasts.txt")
_REVERSING_PREFIXES = ("un", "in", "il", "ir", "dis", "non")
_SHORTEST_ROOT = 4
_REACH = 3  # words from a negation, which turns an opposite back


def contrasts(sentence: Alignment, least_lead: int) -> Iterator[tuple[Word, int]]:
    """Each word whose opposite, in the evidence, fits there better than the word or its like, and by how much."""
    for index, word in enumerate(sentence.words):
        same, opposite = _sides(word.term)
        if opposite.isdisjoint(sentence.evidence_terms):
            continue
        rivals = (opposite & sentence.evidence_terms).difference(sentence.terms)
        rival_fit = sentence.fit(index, rivals)
        if rival_fit < least_lead or _is_negated(sentence.terms, {word.term}) != _is_negated_in_evidence(
            sentence, rivals
        ):
            continue
        if (lead := rival_fit - sentence.fit(index, same)) >= least_lead:
            yield word, lead


def _is_negated(terms: Sequence[str], wanted: Set[str]) -> bool:
    return any(NOT in terms[max(0, index - _REACH) : index] for index, term in enumerate(terms) if term in wanted)


def _is_negated_in_evidence(sentence: Alignment, wanted: Set[str]) -> bool:
    return any(_is_negated(sentence.sources.terms[place], wanted) for place in sentence.evidence)


@lru_cache(maxsize=1 << 16)
def _sides(term: str) -> tuple[frozenset[str], frozenset[str]]:
    """The terms on this one's side of a contrast, and those on another."""
    same = {term}
    opposite: set[str] = set()
    for sides in _contrasts().get(term, ()):
        for side in sides:
            (same if term in side else opposite).update(side)
    for prefix in _REVERSING_PREFIXES:
        root = term.removeprefix(prefix)
        if len(root) >= _SHORTEST_ROOT:
            opposite.add(prefix + root if root == term else root)
    return frozenset(same), frozenset(opposite - same)


@cache
def _contrasts() -> dict[str, list[list[set[str]]]]:
    """The sides of each contrast that a term is in."""
    by_term = defaultdict(list)
    for line in _CONTRASTS.read_text("utf-8").splitlines():
        sides = [set(map(term_of, side.split())) for side in line.partition("#")[0].split("|")]
        for term in set().union(*sides):
            by_term[term].append(sides)
    return by_term
