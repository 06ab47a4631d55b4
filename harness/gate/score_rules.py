"""Deciding from scores whether a run regressed. Each metric is judged in its own direction.

A change is a share of the larger score, so it lies between -1 and 1 whatever the metric's range, and is below 0
when the score is worse.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.gate.significance import Outcome, Test
from tacbench.gate.thresholds import Limits, Thresholds
from tacbench.metrics.metric import Metric, Needs
from tacbench.model import OVERALL
from tacbench.numeric import Floats
from tacbench.results.groups import Group, mean_of_present
from tacbench.statistics import TIE

_MAX_DROP, _MAX_CATEGORY_DROP, _MAX_SUMMARY_DROP = 0.25, 0.4, 0.5
_NOISE_DEVIATIONS = 6  # how far beyond the run's own noise one summary must fall
_WRECKED = 0.9  # a loss of overlap with the references that no noise excuses
_ENOUGH_TO_TEST = 10  # topics
_PLAINLY_CHANCE = 0.05  # a test's own p, above which a default limit gives way to it
_CATEGORIES_WEIGHT = 0.5  # for all of a docset's together, beside 1 for its overall test


class Paired(NamedTuple):
    """One metric's headline for each of the corpus's keys, as accepted and now. NaN where either is lacking."""

    metric: Metric
    measure: str
    old: Floats
    new: Floats

    @property
    def losses(self) -> Floats:
        return self.old - self.new if self.metric.higher_is_better else self.new - self.old

    def change(self, old: Floats, new: Floats) -> Floats:
        gain = new - old if self.metric.higher_is_better else old - new
        return np.asarray(gain / np.maximum(np.maximum(np.abs(old), np.abs(new)), TIE))


class Finding(NamedTuple):
    """One metric's mean in a docset, overall or in one category. `failure` is empty if it passes."""

    docset: str
    category: str
    metric: str
    n: int
    old: float
    new: float
    change: float
    p_value: float = 1.0
    failure: str = ""


@dataclass(frozen=True)
class ScoreRules:
    """`changed` has the places of the summaries that changed. `lenient` metrics have no default limit on one."""

    scores: Mapping[str, Paired]
    groups: Sequence[Group]
    changed: Sequence[int]
    is_sampled: bool
    thresholds: Thresholds
    lenient: Sequence[str] = ()

    def means(self) -> Iterator[tuple[Finding, Test]]:
        """Each metric in each group that it covers."""
        categories = len(self.groups) / max(1, sum(group.category == OVERALL for group in self.groups)) - 1
        for group in self.groups:
            weight = 1 if group.category == OVERALL else _CATEGORIES_WEIGHT / categories
            for name, paired in self.scores.items():
                places = np.array(group.members)[~np.isnan(paired.old[group.members])]
                if len(places):
                    old, new = paired.old[places].mean(), paired.new[places].mean()
                    change = float(paired.change(old, new))
                    tolerated = self._limits(name).tolerance * max(abs(old), abs(new)) * len(places)
                    yield (
                        Finding(group.docset, group.category, name, len(places), float(old), float(new), change),
                        Test(places.tolist(), paired.losses[places], tolerated, weight),
                    )

    def judged(self, findings: Sequence[Finding], outcomes: Sequence[Outcome]) -> list[Finding]:
        changes = {(each.docset, each.category, each.metric): each.change for each in findings}
        judged = []
        for finding, outcome in zip(findings, outcomes, strict=True):
            kin = [changes.get((finding.docset, finding.category, name), 0) for name in self._kin[finding.metric]]
            failure = self._failure(finding, outcome, shared_drop=-float(np.minimum(kin, 0).mean()))
            judged.append(finding._replace(p_value=outcome.p_value, failure=failure))
        return judged

    def _failure(self, finding: Finding, outcome: Outcome, shared_drop: float) -> str:
        limits, drop = self._limits(finding.metric), -finding.change
        is_overall = finding.category == OVERALL
        written = limits.max_drop if is_overall else limits.max_category_drop
        most = written if written is not None else _MAX_DROP if is_overall else _MAX_CATEGORY_DROP
        moved = f"{self._verb(finding.metric)} {drop:.1%}"
        is_chance = self.is_sampled and finding.n >= _ENOUGH_TO_TEST and outcome.p_value > _PLAINLY_CHANCE
        if drop > most + TIE and (written is not None or (shared_drop > most + TIE and not is_chance)):
            return f"{moved}, past the limit of {most:.0%}"
        return f"{moved}, which is beyond noise" if outcome.joint_p <= self.thresholds.alpha else ""

    @cached_property
    def falls(self) -> Floats:
        """For each key, how far its summary fell by the metrics that fell most."""
        by_kin = [self._moves(kin, -1) for kin in dict.fromkeys(self._kin.values())]
        return np.asarray(np.max(by_kin, axis=0)) if by_kin else np.zeros(0)

    def broken(self) -> dict[int, str]:
        """What is wrong with each summary whose own fall fails the run, by its place."""
        broken = {}
        for kin in dict.fromkeys(self._kin.values()):
            falls, most = self._moves(kin, -1), self._most_fall(kin)
            for place in np.flatnonzero(falls > most + TIE).tolist():
                broken[place] = f"looks broken: {', '.join(kin)} {self._verb(kin[0])} {falls[place]:.0%}"
        return broken

    def _most_fall(self, kin: tuple[str, ...]) -> float:
        """A limit that the user wrote is kept. The default widens with noise, which is measured on the rises."""
        paired = self.scores[kin[0]]
        if (written := self._limits(kin[0]).max_summary_drop) is not None:
            return written
        if kin[0] in self.lenient:
            return np.inf
        if not self.is_sampled:
            return _MAX_SUMMARY_DROP
        covered = [place for place in self.changed if not np.isnan(paired.old[place])]
        rises = np.sort(self._moves(kin, 1)[covered])[:-1]  # one rise is not noise
        widened = _NOISE_DEVIATIONS * float(np.sqrt(2 * np.mean(rises**2))) if len(rises) else 0
        if Needs.REFERENCES in paired.metric.needs and paired.metric.higher_is_better:
            return max(_MAX_SUMMARY_DROP, min(_WRECKED, widened))
        # A metric that seldom moves counts rare events, and those are for the test of its mean.
        is_sparse = 2 * np.count_nonzero(paired.losses[covered]) < len(covered)
        return np.inf if is_sparse else max(_MAX_SUMMARY_DROP, widened)

    def _moves(self, kin: Sequence[str], direction: int) -> Floats:
        """Each summary's mean move for the better (1) or the worse (-1). A move the other way counts as none."""
        changes = np.array([each.change(each.old, each.new) for each in map(self.scores.__getitem__, kin)])
        return np.nan_to_num(mean_of_present(np.maximum(direction * changes, 0)))

    @cached_property
    def _kin(self) -> dict[str, tuple[str, ...]]:
        """For each metric, those that are one measurement at several grains, and have the same limits.

        A limit with no test goes by their mean fall, since the finest of them halves by chance.
        """
        kinds = {
            name: (type(paired.metric), paired.metric.signature or name, self._limits(name))
            for name, paired in self.scores.items()
        }
        return {name: tuple(other for other in kinds if kinds[other] == kind) for name, kind in kinds.items()}

    def _limits(self, metric: str) -> Limits:
        return self.thresholds.limits_of(metric)

    def _verb(self, metric: str) -> str:
        return "fell" if self.scores[metric].metric.higher_is_better else "rose"
