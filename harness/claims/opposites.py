"""Terms that exclude one another, as those of "left" and "right" do, or of "normal" and "abnormal"."""

from collections import defaultdict
from functools import cache, lru_cache

from tacbench.claims import english
from tacbench.claims.languages import ENGLISH

REVERSING_PREFIXES = ("un", "in", "il", "ir", "dis", "non", "ab")
_SHORTEST_ROOT = 4


@lru_cache(maxsize=1 << 16)
def sides_of(term: str) -> tuple[frozenset[str], frozenset[str]]:
    """Gives the terms on this one's side of a contrast, and those on another."""
    same = {term}
    opposite: set[str] = set()
    for sides in _contrasts().get(term, ()):
        for side in sides:
            (same if term in side else opposite).update(side)
    for prefix in REVERSING_PREFIXES:
        root = term.removeprefix(prefix)
        if len(root) >= _SHORTEST_ROOT:
            opposite.add(prefix + root if root == term else root)
    return frozenset(same), frozenset(opposite - same)


@cache
def _contrasts() -> dict[str, list[list[set[str]]]]:
    """Gives the sides of each contrast that a term is in."""
    by_term = defaultdict(list)
    for contrast in english.contrasts():
        sides = [set(map(ENGLISH.term_of, side)) for side in contrast]
        for term in set().union(*sides):
            by_term[term].append(sides)
    return by_term
