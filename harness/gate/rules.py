"""Deciding from scores whether a run regressed. Scores are (topics, metrics), for one docset.

Each rule averages over the metrics, so more metrics do not mean more false alarms.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.gate.thresholds import Thresholds
from tacbench.model import OVERALL
from tacbench.numeric import Floats
from tacbench.statistics import TIE, holm, permutation_p

_NOISE_DEVIATIONS = 6  # how far beyond the run's own noise one summary must fall
_WRECKED = 0.9  # a fall that no noise excuses


class Paired(NamedTuple):
    """One docset's scores, as accepted and now, and each topic's category."""

    old: Floats
    new: Floats
    categories: Sequence[str]


class Finding(NamedTuple):
    """A docset overall or in one category. `failure` is empty if it passes."""

    docset: str
    category: str
    n: int
    old: Floats
    new: Floats
    change: float
    p_value: float
    failure: str = ""


def judge_groups(docsets: Mapping[str, Paired], limits: Thresholds) -> list[Finding]:
    """The overall tests share half of alpha, and the categories' the other half."""
    findings = [finding for name, paired in docsets.items() for finding in _measure(name, paired)]
    is_overall = np.array([finding.category == OVERALL for finding in findings], bool)
    adjusted = np.array([finding.p_value for finding in findings])
    for family in (is_overall, ~is_overall):
        adjusted[family] = holm(adjusted[family])
    level = limits.alpha if is_overall.all() else limits.alpha / 2
    return [
        finding._replace(failure=_failure(finding, p_value <= level, limits))
        for finding, p_value in zip(findings, adjusted, strict=True)
    ]


def _measure(docset: str, paired: Paired) -> Iterator[Finding]:
    members = {OVERALL: list(range(len(paired.old)))}
    for topic, category in enumerate(paired.categories):
        if category:
            members.setdefault(category, []).append(topic)
    for category, topics in members.items():
        old, new = paired.old[topics], paired.new[topics]
        was, now = old.mean(axis=0), new.mean(axis=0)
        yield Finding(docset, category, len(topics), was, now, float(_change(was, now)), _p_of_drop(new - old))


def _p_of_drop(differences: Floats) -> float:
    """Each metric is scaled by its own noise, which flipping signs does not alter, so the test stays exact."""
    scaled = differences / np.maximum(np.sqrt(np.mean(differences**2, axis=0)), TIE)
    return float(permutation_p(scaled.mean(axis=1, keepdims=True), drops_only=True)[0])


def _failure(finding: Finding, is_significant: bool, limits: Thresholds) -> str:
    drop, most = -finding.change - TIE, limits.max_drop if finding.category == OVERALL else limits.max_category_drop
    if drop > most:
        return f"fell {drop:.1%}, past the limit of {most:.0%}"
    return f"fell {drop:.1%}, which is beyond noise" if is_significant and drop > limits.tolerance else ""


def summary_changes(paired: Paired) -> Floats:
    """Each summary's change, from -1 to 1."""
    return _change(paired.old, paired.new)


def broken_drop(changes: Floats, limits: Thresholds) -> float:
    """The fall past which one summary is broken. Noise is measured on the rises, which no breakage inflates."""
    noise = np.sqrt(2 * np.mean(np.maximum(changes, 0) ** 2))
    return max(limits.max_summary_drop, min(_WRECKED, _NOISE_DEVIATIONS * float(noise))) + TIE


def _change(old: Floats, new: Floats) -> Floats:
    """As a share of the larger score, so that a rise from near 0 in one metric cannot swamp the others."""
    return np.asarray(((new - old) / np.maximum(np.maximum(old, new), TIE)).mean(axis=-1))
