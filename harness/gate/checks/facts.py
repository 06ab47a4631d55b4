"""A summary's faults of fact: what `grounding` finds and what it nearly does, each with its odds."""

from collections.abc import Iterator
from typing import NamedTuple

from tacbench.gate.checks.doubts import sites
from tacbench.gate.checks.fault import SURE, Check, Fault
from tacbench.metrics.grounding.alignment import align
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.support import WEIGHTS, Support, word_support
from tacbench.metrics.grounding.weights import load_weights, summary_score

_LEAST_ODDS = 1.5  # for a doubt to be worth keeping
_REASONS = {
    Check.NUMBER: "has a number that its sources do not support",
    Check.NAME: "has a name that its sources do not support",
    Check.NEGATION: "says the opposite of its sources",
    Check.SENTENCE: "has a sentence that its sources do not support",
}
_DOUBTS = {
    Check.NAME: "may have a name in the wrong place",
    Check.NEGATION: "may say the opposite of its sources",
    Check.SENTENCE: "has a sentence that its sources may not support",
}


class Facts(NamedTuple):
    """`score` is `grounding`'s."""

    score: float
    faults: list[Fault]


def check_facts(summary: str, sources: Sources) -> Facts:
    supports = [word_support(sentence) for sentence in align(summary, sources)]
    score = summary_score([load_weights(WEIGHTS).score(support.features) for support in supports])
    return Facts(score, [fault for support in supports for fault in _faults(support)])


def fact_fault(
    check: Check, start: int, end: int, source: str = "", odds: float = SURE, *, is_doubtful: bool = False
) -> Fault:
    reason = (_DOUBTS if is_doubtful else _REASONS)[check]
    return Fault(check, reason, start, end, False, source, is_doubtful, round(min(odds, SURE), 1))


def _faults(support: Support) -> Iterator[Fault]:
    """A finding that no model weighs, such as a number that the sources lack, is sure."""
    source = support.sentence.source
    weighed = [(site, site.odds) for site in sites(support)]
    for kind, start, end in support.findings:
        own = (odds for site, odds in weighed if site.check == Check(kind) and site.start < end and start < site.end)
        yield fact_fault(Check(kind), start, end, source, max(own, default=SURE))
    for site, odds in weighed:
        if odds >= _LEAST_ODDS and not site.features["found"]:
            yield fact_fault(site.check, site.start, site.end, source, odds, is_doubtful=True)
