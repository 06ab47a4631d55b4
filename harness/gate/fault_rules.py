"""Deciding which faults fail a run: each by itself, or by their rate.

The accepted run is the norm, so a fault that is its habit is not one.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from tacbench.gate.changes import Change, Habits
from tacbench.gate.checks.fault import SURE, Check, Fault
from tacbench.gate.checks.length import LONGER, SHORTER, length_fault
from tacbench.gate.significance import Test
from tacbench.gate.thresholds import Mode, Thresholds
from tacbench.model import Key
from tacbench.numeric import Floats
from tacbench.statistics import FEWEST_TOPICS

FACTS = "any fact"
"""The name of the rate of all faults of fact together."""

_STYLES = (Check.MARKUP, Check.TALK, Check.LANGUAGE)  # what a team may well have asked for
_STYLE_SHARE, _HABIT_SHARE = 0.1, 0.5  # of the accepted summaries, for a style or any other fault to be the norm
_PRIOR_ODDS = 0.1  # that a summary of a regressed run has a given kind of fault
_MOST_ODDS = 2 * SURE  # of one summary, so that one wreck does not decide a rate
_FACTS_WEIGHT, _ONE_CHECK_WEIGHT = 6, 1.5  # beside 1 for a metric
_LENGTH_DEVIATIONS = 4
_DEVIATION_PER_MEDIAN = 1.4826  # of a normal distribution's absolute values
_NOISY_LENGTH_RATIO = 2.5


class Rate(NamedTuple):
    """How many of the changed summaries gained a kind of fault, and how many lost it."""

    name: str
    gained: int
    lost: int
    p_value: float = 1.0
    failure: str = ""


@dataclass(frozen=True)
class FaultRules:
    """`is_sampled` says that so many summaries changed that a stray fault may be chance."""

    changes: Sequence[Change]
    habits: Habits
    is_sampled: bool
    limits: Thresholds

    @cached_property
    def _pairs(self) -> list[Change]:
        return [change for change in self.changes if change.old is not None]

    @cached_property
    def new_faults(self) -> dict[Key, list[Fault]]:
        """Each summary's faults that are new to it, and not the norm."""
        found = {change.key: self._counted([*change.gained, *self._length(change)]) for change in self.changes}
        return {key: faults for key, faults in found.items() if faults}

    def failing(self, change: Change) -> list[Fault]:
        """Those of its new faults that fail the run by themselves."""
        may_be_chance = self.is_sampled or change.old is None
        return [fault for fault in self.new_faults.get(change.key, ()) if self._fails_alone(fault, may_be_chance)]

    def rates(self, places: Mapping[Key, int]) -> Iterator[tuple[Rate, Test]]:
        """A paired test for each kind of fault that some summary gained or lost."""
        tested = [check for check in Check if self.limits.mode(check) not in (Mode.OFF, Mode.WARN)]
        kinds = {str(check): {check} for check in tested} | {FACTS: {check for check in tested if check.is_fact}}
        faults = [(self.new_faults.get(each.key, []), self._counted(each.lost)) for each in self._pairs]
        at = [places[change.key] for change in self._pairs]
        found = {fault.check for pair in faults for each in pair for fault in each}
        for name, checks in kinds.items():
            if checks & found and name != Check.LENGTH:
                evidence = np.array([[_evidence(each, checks) for each in pair] for pair in faults], float)
                gained, lost = evidence.T
                yield _rate(name, at, gained, lost, _FACTS_WEIGHT if name == FACTS else _ONE_CHECK_WEIGHT)
        if Check.LENGTH in tested and Check.LENGTH in found:
            reasons = [{fault.reason for fault in gained} for gained, _ in faults]
            shorter, longer = (np.array([way in each for each in reasons], float) for way in (SHORTER, LONGER))
            more, fewer = (shorter, longer) if shorter.sum() > longer.sum() else (longer, shorter)
            yield _rate(Check.LENGTH, at, more, fewer, _ONE_CHECK_WEIGHT / 2)  # halved, for the choice of direction

    def drift(self) -> str:
        """What is wrong, if the changed summaries as a whole are much longer or shorter."""
        if not self.is_sampled or self.limits.mode(Check.LENGTH) in (Mode.OFF, Mode.WARN):
            return ""
        ratio = math.exp(median(change.length_change for change in self._pairs))
        if max(ratio, 1 / ratio) <= self.limits.max_length_drift:
            return ""
        return f"is typically {ratio:.1f} times what it was"

    def _counted(self, faults: Sequence[Fault]) -> list[Fault]:
        return [fault for fault in faults if self.limits.mode(fault.check) is not Mode.OFF and not self._is_norm(fault)]

    def _is_norm(self, fault: Fault) -> bool:
        is_style = fault.check in _STYLES and self.limits.mode(fault.check) is not Mode.STRICT
        return is_style and self.habits.share(fault) >= _HABIT_SHARE

    def _fails_alone(self, fault: Fault, may_be_chance: bool) -> bool:
        mode, share = self.limits.mode(fault.check), self.habits.share(fault)
        if mode is not Mode.ON:
            return mode is Mode.STRICT and not fault.is_faint
        if fault.check is Check.EMPTY:
            return True
        if fault.is_doubtful or (may_be_chance and not fault.is_plain):
            return False
        if self.is_sampled:
            return share == 0
        return share < (_STYLE_SHARE if fault.check in _STYLES else _HABIT_SHARE)

    def _length(self, change: Change) -> list[Fault]:
        """None where another fault, such as a refusal, explains the change."""
        is_explained = any(fault.check in (Check.EMPTY, Check.REFUSAL) for fault in (*change.gained, *change.lost))
        fault = length_fault(change.length_change, change.new, self.limits.length_ratio)
        if fault is None or is_explained:
            return []
        return [fault._replace(is_plain=abs(change.length_change) >= self._plain_length_change)]

    @cached_property
    def _plain_length_change(self) -> float:
        """A limit that the user wrote is kept. The default widens with the run's own noise."""
        if self.limits.max_length_ratio is not None or len(self._pairs) < FEWEST_TOPICS:
            return 0.0
        deviation = _DEVIATION_PER_MEDIAN * median(abs(change.length_change) for change in self._pairs)
        return float(np.clip(_LENGTH_DEVIATIONS * deviation, math.log(_NOISY_LENGTH_RATIO), None))


def _evidence(faults: Sequence[Fault], checks: set[Check]) -> float:
    """The log likelihood ratio of a regressed run to a sound one, by a summary's faults of these kinds."""
    odds = sum(fault.odds for fault in faults if fault.check in checks)
    return math.log1p(_PRIOR_ODDS * min(odds, _MOST_ODDS))


def _rate(name: str, places: Sequence[int], gained: Floats, lost: Floats, weight: float) -> tuple[Rate, Test]:
    rate = Rate(str(name), int(np.count_nonzero(gained)), int(np.count_nonzero(lost)))
    return rate, Test(places, gained - lost, weight=weight)
