"""How much of each passage a summary says, and which of the passages that matter it leaves out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.claims.findings import LIKELY
from tacbench.metrics.completeness.key_terms import KeyTerms
from tacbench.metrics.completeness.stuffing import worth_of_terms
from tacbench.metrics.completeness.tuning import Tuning
from tacbench.metrics.completeness.weighing import WeighedSources
from tacbench.numeric import Floats

_MOST_OMISSIONS = 5
_SLIGHT = 0.4  # of a typical passage's weight; a lighter one, such as a greeting, is not missed


class Omission(NamedTuple):
    """A passage that a summary lacks, and the little credit that it has for it."""

    text: str
    credit: float


def credit_summary(claims: Sequence[KeyTerms], sources: WeighedSources, tuning: Tuning) -> tuple[float, list[Omission]]:
    """Gives the share of the sources' weight that the claims say, and their weightiest omissions."""
    sizes = sources.total_by_passage(sources.telling)
    said, best_match = np.zeros(len(sources.telling)), np.zeros(len(sizes))
    for of_claim in _said_by_each(claims, sources):
        said = np.maximum(said, of_claim)
        # A claim that is larger than the passage is partly about something else.
        best_match = np.maximum(best_match, sources.total_by_passage(of_claim) / np.maximum(sizes, of_claim.sum()))
    across_claims = np.minimum(1, sources.total_by_passage(said) / sizes / tuning.enough)
    in_one_claim = np.minimum(1, best_match / tuning.enough)
    credits = across_claims + tuning.by_one_claim * (in_one_claim - across_claims)
    return min(1, float(credits @ sources.weights)), list(_omissions(credits, said, sizes * tuning.enough, sources))


def _said_by_each(claims: Sequence[KeyTerms], sources: WeighedSources) -> Iterator[Floats]:
    """Gives, for each claim, what it tells by each of the sources' terms: 0 by those that it lacks."""
    worths = worth_of_terms(claims, sources)
    for claim in claims:
        shared = [term for term in claim.terms if term in sources.numbers]
        worth_by_number = np.zeros(len(sources.telling))
        worth_by_number[[sources.numbers[term] for term in shared]] = [worths[term] for term in shared]
        yield worth_by_number * sources.telling


def _omissions(credits: Floats, said: Floats, needed: Floats, sources: WeighedSources) -> Iterator[Omission]:
    """Picks the passages with the most weight unsaid. Each is then taken as said, so that none is picked twice over."""
    unsaid = sources.weights * (1 - credits)
    is_missed = (1 - credits >= LIKELY) & (sources.weights >= _SLIGHT * (sources.weights @ sources.weights))
    shown = np.zeros(len(said))
    for _ in range(_MOST_OMISSIONS):
        if not is_missed.any():
            return
        place = int((unsaid * is_missed).argmax())
        yield Omission(sources.passages[place].quoted, float(credits[place]))
        terms = sources.use_terms[sources.use_passages == place]
        shown[terms] = sources.telling[terms]
        is_missed &= sources.total_by_passage(np.maximum(said, shown)) < needed
