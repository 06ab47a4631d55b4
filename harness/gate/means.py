"""Deciding from scores whether a run regressed. Each metric is judged in its own direction.

A change is a share of the larger score, so it lies between -1 and 1 whatever the metric's range, and is below 0
when the score is worse.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.gate.significance import Test, run_tests
from tacbench.gate.thresholds import Limits, Thresholds
from tacbench.metrics.metric import Metric
from tacbench.model import OVERALL
from tacbench.numeric import Floats
from tacbench.results.groups import Group, mean_of_present
from tacbench.statistics import TIE

_DEFAULTS = Limits(tolerance=0.02, max_drop=0.25, max_category_drop=0.4, max_summary_drop=0.5)
_CATEGORIES_WEIGHT = 0.5  # for all of a docset's together, beside 1 for its overall test

# Sound rewording moves these metrics, and the checks of claims say better what is wrong with one summary.
_BY_CLAIMS = ("grounding", "faithfulness", "completeness")
_REWORDING = 0.15  # the fall in one of those, on its scale of 0 to 1, that is tolerated by default


class Paired(NamedTuple):
    """One metric's headline for each of the corpus's keys, as accepted and now. NaN where there is none."""

    metric: Metric
    measure: str
    old: Floats
    new: Floats

    @property
    def losses(self) -> Floats:
        return self.old - self.new if self.metric.higher_is_better else self.new - self.old

    def change(self, old: Floats | float, new: Floats | float) -> Floats:
        gain = np.subtract(new, old) if self.metric.higher_is_better else np.subtract(old, new)
        return np.asarray(gain / np.maximum(np.maximum(np.abs(old), np.abs(new)), TIE))


class Mean(NamedTuple):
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
    """A limit that the user wrote always holds. A default one holds only if the run is not `is_sampled`."""

    scores: Mapping[str, Paired]
    is_sampled: bool
    thresholds: Thresholds

    def means(self, groups: Sequence[Group], alpha: float) -> list[Mean]:
        """Judges each metric in each group that it covers."""
        tested = list(self._tests(groups))
        changes = {(mean.docset, mean.category, mean.metric): mean.change for mean, _ in tested}
        judged = []
        for (mean, _), outcome in zip(tested, run_tests([test for _, test in tested]), strict=True):
            kin = [changes.get((mean.docset, mean.category, name), 0) for name in self._kin[mean.metric]]
            limit = "max_drop" if mean.category == OVERALL else "max_category_drop"
            is_written = getattr(self.thresholds.limits_of(mean.metric), limit) is not None
            drop = -mean.change if is_written else min(-mean.change, -float(np.minimum(kin, 0).mean()))
            moved, most = f"{self._verb(mean.metric)} {-mean.change:.1%}", self._most(mean.metric, limit)
            failure = f"{moved}, which is beyond noise" if outcome.joint_p <= alpha else ""
            failure = f"{moved}, past the limit of {most:.0%}" if drop > most + TIE else failure
            judged.append(mean._replace(p_value=outcome.p_value, failure=failure))
        return judged

    def _tests(self, groups: Sequence[Group]) -> Iterator[tuple[Mean, Test]]:
        categories = len(groups) / max(1, sum(group.category == OVERALL for group in groups)) - 1
        for group in groups:
            weight = 1 if group.category == OVERALL else _CATEGORIES_WEIGHT / categories
            for name, paired in self.scores.items():
                losses = paired.losses
                if len(places := np.array(group.members)[~np.isnan(losses[group.members])]):
                    old, new = float(paired.old[places].mean()), float(paired.new[places].mean())
                    yield (
                        Mean(group.docset, group.category, name, len(places), old, new, float(paired.change(old, new))),
                        Test(places.tolist(), losses[places], self._tolerated(name, old, new) * len(places), weight),
                    )

    def _tolerated(self, name: str, old: float, new: float) -> float:
        written = self.thresholds.limits_of(name).tolerance
        if written is None and self.scores[name].metric.name in _BY_CLAIMS:
            return _REWORDING
        return max(abs(old), abs(new)) * (_DEFAULTS.tolerance or 0 if written is None else written)

    @cached_property
    def falls(self) -> dict[tuple[str, ...], Floats]:
        """How far each key's summary fell, by each family of metrics. A rise counts as no fall."""
        falls = {}
        for kin in dict.fromkeys(self._kin.values()):
            changes = np.array([each.change(each.old, each.new) for each in map(self.scores.__getitem__, kin)])
            falls[kin] = np.nan_to_num(mean_of_present(np.maximum(-changes, 0)))
        return falls

    def broken(self) -> dict[int, str]:
        """Says what is wrong with each summary whose own fall fails the run, by its place."""
        return {
            place: f"looks broken: {', '.join(kin)} {self._verb(kin[0])} {falls[place]:.0%}"
            for kin, falls in self.falls.items()
            for place in np.flatnonzero(falls > self._most(kin[0], "max_summary_drop") + TIE).tolist()
        }

    def _most(self, name: str, limit: str) -> float:
        written: float | None = getattr(self.thresholds.limits_of(name), limit)
        if written is not None:
            return written
        return np.inf if self.is_sampled or self.scores[name].metric.name in _BY_CLAIMS else getattr(_DEFAULTS, limit)

    @cached_property
    def _kin(self) -> dict[str, tuple[str, ...]]:
        """For each metric, its family: those that are one measurement at several grains, and have the same limits.

        A limit with no test goes by their mean fall, since the finest of them halves by chance.
        """
        kinds = {
            name: (type(paired.metric), paired.metric.signature or name, self.thresholds.limits_of(name))
            for name, paired in self.scores.items()
        }
        return {name: tuple(other for other in kinds if kinds[other] == kind) for name, kind in kinds.items()}

    def _verb(self, metric: str) -> str:
        return "fell" if self.scores[metric].metric.higher_is_better else "rose"
