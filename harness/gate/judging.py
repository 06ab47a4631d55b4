"""From a comparison of two runs to a verdict: which faults fail alone, and which by their rate."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median

import numpy as np

from tacbench.claims.findings import LIKELY, Finding
from tacbench.faults.kinds import FORM, Fault
from tacbench.gate.changes import Change
from tacbench.gate.comparing import Comparison
from tacbench.gate.means import ScoreRules
from tacbench.gate.significance import Test, run_tests
from tacbench.gate.thresholds import CHECKS, Mode, Thresholds
from tacbench.gate.verdict import Rate, Review, Verdict
from tacbench.gate.versions import Fails, Regression
from tacbench.model import Key
from tacbench.results.groups import groups_of
from tacbench.statistics import TIE
from tacbench.text.length import count_words

ANY_FAULT = "any kind"
"""The name of the rate of all faults together."""

_FEW, _FEW_SHARE = 5, 0.2  # reworded summaries, and their share of all
_FAULTS_PART = 2 / 3  # of alpha; the rest is for the metrics
_LENGTH_RATIO, _SAMPLED_LENGTH_RATIO = 2.0, 3.5
_SLACK = 5  # words added to both lengths, so that a headline of 3 words may become one of 8


def judge(comparison: Comparison, limits: Thresholds) -> Verdict:
    """Decides by the faults and by the scores. Each has its own part of alpha, so that no metric weakens a check."""
    corpus, pairs = comparison.corpus, [change for change in comparison.changes if change.old is not None]
    reworded = sum(change.is_reworded for change in pairs)
    is_sampled = reworded > max(_FEW, _FEW_SHARE * len(comparison.compared))
    by_faults = _FaultRules(comparison, pairs, is_sampled, limits)
    rates = by_faults.rates(limits.alpha * _FAULTS_PART)

    scores = {name: paired for name, paired in comparison.scores.items() if not limits.is_off(name)}
    by_scores = ScoreRules(scores, is_sampled, limits)
    means = by_scores.means(list(groups_of(corpus)), limits.alpha * (1 - _FAULTS_PART if rates else 1))
    broken, places = by_scores.broken(), {key: place for place, key in enumerate(corpus.entries)}

    reviews = []
    for change in comparison.changes:
        faults, place = by_faults.faults_of(change), places[change.key]
        failing = [each.finding for each in faults if by_faults.fails_alone(each, change)]
        fall = max((float(falls[place]) for falls in by_scores.falls.values()), default=0)
        if faults or fall > TIE:
            reviews.append(Review(change, [each.finding for each in faults], failing, fall, broken.get(place, "")))
    return Verdict(
        corpus=corpus,
        compared=len(comparison.compared),
        changed=len(pairs),
        is_sampled=is_sampled,
        new_keys=[change.key for change in comparison.changes if change.old is None],
        scores=scores,
        means=means,
        rates=rates,
        drift=by_faults.drift(),
        reviews=_worst_first(reviews, rates),
    )


@dataclass(frozen=True)
class _FaultRules:
    """`is_sampled` says that so many summaries were reworded that a stray fault may be chance."""

    comparison: Comparison
    pairs: Sequence[Change]
    is_sampled: bool
    limits: Thresholds

    def faults_of(self, change: Change) -> list[Regression]:
        return [each for each in (*change.gained, *self._length(change)) if self._mode(each) is not Mode.OFF]

    def fails_alone(self, fault: Regression, change: Change) -> bool:
        finding = fault.finding
        if (mode := self._mode(fault)) is not Mode.ON:
            return mode is Mode.STRICT
        if fault.fails is not Fails.IF_FEW_CHANGED:
            return fault.fails is Fails.ALWAYS
        if not self.is_sampled and change.old is not None:
            return True
        is_unheard_of = finding.kind in FORM and finding.is_certain and finding.kind not in self.comparison.usual
        return bool(self.comparison.compared) and (is_unheard_of or finding.kind == Fault.EMPTY)

    def rates(self, alpha: float) -> list[Rate]:
        """Tests each kind of fault that some summary gained or lost, and all of them together."""
        sides = [(change.gained, change.mended) for change in self.pairs]
        found = {each.finding.kind for side in sides for faults in side for each in faults}
        tested = [kind for kind in CHECKS if kind in found and self.limits.mode(kind) not in (Mode.OFF, Mode.WARN)]
        if not tested:
            return []
        families = {kind: [kind] for kind in tested} | ({ANY_FAULT: tested} if len(tested) > 1 else {})
        tests, rates = [], []
        for name, kinds in families.items():
            gained, lost = np.array([[_weight(faults, kinds) for faults in side] for side in sides]).T
            tests.append(Test(range(len(sides)), gained - lost))
            rates.append(Rate(name, int(np.count_nonzero(gained)), int(np.count_nonzero(lost))))
        return [
            rate._replace(p_value=outcome.p_value, fails=outcome.joint_p <= alpha)
            for rate, outcome in zip(rates, run_tests(tests), strict=True)
        ]

    def drift(self) -> str:
        """Says what is wrong, if so many summaries changed their length that the run's has."""
        if len(self.pairs) <= _FEW or self.limits.mode(Fault.LENGTH) in (Mode.OFF, Mode.WARN):
            return ""
        unchanged = [1.0] * (len(self.comparison.compared) - len(self.pairs))
        ratio = median([*unchanged, *self._length_ratios.values()])
        return f"is typically {ratio:.1f} times what it was" * (max(ratio, 1 / ratio) > self.limits.max_length_drift)

    def _length(self, change: Change) -> Iterator[Regression]:
        ratio = self._length_ratios.get(change.key, 1)
        most = self.limits.max_length_ratio or (_SAMPLED_LENGTH_RATIO if self.is_sampled else _LENGTH_RATIO)
        if max(ratio, 1 / ratio) >= most:
            lengths = "from {:,} words to {:,}".format(*change.lengths)
            yield Regression(Finding(Fault.LENGTH, 0, 0, source=lengths), Fails.ALWAYS)

    @cached_property
    def _length_ratios(self) -> dict[Key, float]:
        entries = self.comparison.corpus.entries
        return {change.key: _length_ratio(change, entries[change.key].references) for change in self.pairs}

    def _mode(self, fault: Regression) -> Mode:
        return self.limits.mode(fault.finding.kind)


def _length_ratio(change: Change, references: Sequence[str]) -> float:
    """Divides the new length by the old. A move towards the references' length is no change."""
    was, now = change.lengths
    lengths = list(map(count_words, references))
    if lengths and (was <= now <= max(lengths) + _SLACK or min(lengths) - _SLACK <= now <= was):
        return 1
    return (now + _SLACK) / (was + _SLACK)


def _weight(faults: Sequence[Regression], kinds: Sequence[str]) -> float:
    """Weighs a summary's faults of some kinds: by the chance that any is real, so that no wreck decides a rate."""
    chances = (max(each.finding.confidence, LIKELY) ** 2 for each in faults if each.finding.kind in kinds)
    return 1 - math.prod(1 - chance for chance in chances)


def _worst_first(reviews: Sequence[Review], rates: Sequence[Rate]) -> list[Review]:
    """Puts first what failed the run, be it a summary or a rate, and then the largest falls in score."""
    risen = {rate.name for rate in rates if rate.fails}

    def badness(review: Review) -> tuple[bool, float, float]:
        in_rate = (each.confidence for each in review.faults if risen & {each.kind, ANY_FAULT})
        return bool(review.failure), max(in_rate, default=0), review.fall

    return sorted(reviews, key=badness, reverse=True)
