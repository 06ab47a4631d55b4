"""How much of each passage a summary says, and which of the passages that matter it leaves out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.claims.findings import LIKELY
from tacbench.metrics.completeness.key_terms import KeyTerms
from tacbench.metrics.completeness.passage_weights import WeighedSources
from tacbench.metrics.completeness.stuffing import worth_of_terms
from tacbench.metrics.completeness.tuning import Tuning
from tacbench.numeric import Floats

_MOST_OMISSIONS = 5
_SLIGHT = 0.4  # of a typical passage's weight; a lighter one, such as a greeting, is not missed


class Omission(NamedTuple):
    """A passage that a summary lacks, and the little credit that it has for it."""

    text: str
    credit: float


class SummaryCredit(NamedTuple):
    """The share of the sources' weight that a summary says, and its weightiest omissions."""

    recall: float
    omissions: Sequence[Omission]
    is_stuffed: bool


def credit_summary(claims: Sequence[KeyTerms], sources: WeighedSources, tuning: Tuning) -> SummaryCredit:
    """Credits each passage by the share of its terms that the whole summary has, and that its best claim has."""
    worths = worth_of_terms(claims, sources)
    sizes = sources.total_by_passage(sources.telling)
    told, best_match = np.zeros(len(sources.telling)), np.zeros(len(sizes))
    for claim in claims:
        by_claim = _told_by(claim, worths, sources)
        told = np.maximum(told, by_claim)
        # A claim that is larger than the passage is partly about something else.
        best_match = np.maximum(best_match, sources.total_by_passage(by_claim) / np.maximum(sizes, by_claim.sum()))
    across_claims = np.minimum(1, sources.total_by_passage(told) / sizes / tuning.enough)
    in_one_claim = np.minimum(1, best_match / tuning.enough)
    credits = across_claims + tuning.by_one_claim * (in_one_claim - across_claims)
    omissions = list(_omissions(credits, told, sizes * tuning.enough, sources))
    return SummaryCredit(min(1, float(credits @ sources.weights)), omissions, is_stuffed=not all(worths.values()))


def _told_by(claim: KeyTerms, worths: Mapping[str, float], sources: WeighedSources) -> Floats:
    """Gives what a claim tells by each of the sources' terms, which is 0 by those that it lacks."""
    shared = [term for term in claim.content if term in sources.numbers]
    worth_by_number = np.zeros(len(sources.telling))
    worth_by_number[[sources.numbers[term] for term in shared]] = [worths[term] for term in shared]
    return worth_by_number * sources.telling


def _omissions(credits: Floats, told: Floats, needed: Floats, sources: WeighedSources) -> Iterator[Omission]:
    """Picks the passages with the most weight unsaid. Each is then taken as said, so that none is picked twice over."""
    unsaid = sources.weights * (1 - credits)
    is_missed = (1 - credits >= LIKELY) & (sources.weights >= _SLIGHT * (sources.weights @ sources.weights))
    shown = np.zeros(len(told))
    for _ in range(_MOST_OMISSIONS):
        if not is_missed.any():
            return
        place = int((unsaid * is_missed).argmax())
        yield Omission(sources.passages[place].quoted, float(credits[place]))
        terms = sources.use_terms[sources.use_passages == place]
        shown[terms] = sources.telling[terms]
        is_missed &= sources.total_by_passage(np.maximum(told, shown)) < needed
