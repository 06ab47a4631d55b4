"""The means at each accept, so that slow decay is seen.

Each step is measured on the topics that both runs have, by today's metrics. So the steps still add up after
topics were added or a metric was mended.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.gate.baseline import Step, rounded
from tacbench.gate.comparing import Comparison
from tacbench.model import Key
from tacbench.text.length import count_words

WORDS = "words"
"""The summaries' length, which is followed as the metrics are."""


class Trend(NamedTuple):
    """A mean at the first accept, and now."""

    first: float
    now: float

    @property
    def change(self) -> float:
        """The rise, as a share of the larger."""
        return (self.now - self.first) / (max(abs(self.first), abs(self.now)) or 1)


def measure_step(run: str, comparison: Comparison, summaries: Mapping[Key, str]) -> Step:
    """Measures the step from the accepted run to these summaries."""
    keys = list(comparison.corpus.entries)
    lengths = np.array([count_words(summaries[key]) if key in summaries else np.nan for key in keys], float)
    earlier = {change.key: np.nan if change.old is None else count_words(change.old) for change in comparison.changes}
    figures = {name: (paired.old, paired.new) for name, paired in comparison.scores.items()}
    figures[WORDS] = np.array([earlier.get(key, now) for key, now in zip(keys, lengths, strict=True)]), lengths
    means: dict[str, dict[str, float]] = {}
    changes: dict[str, dict[str, float]] = {}
    for docset in sorted({key.docset for key in summaries}):
        members = np.array([key.docset == docset for key in keys])
        for name, (old, new) in figures.items():
            if (scored := members & ~np.isnan(new)).any():
                means.setdefault(docset, {})[name] = rounded(new[scored].mean())
            if (paired := scored & ~np.isnan(old)).any() and (change := (new - old)[paired].mean()):
                changes.setdefault(docset, {})[name] = rounded(change)
    return Step(run, means, changes)


def since_first(history: Sequence[Step], now: Step) -> dict[tuple[str, str], Trend]:
    """Gives each mean as it was at the first accept and as it is now, if any later accept has moved one."""
    if not any(step.changes for step in history):
        return {}
    return {
        (docset, name): Trend(mean - sum(step.changes.get(docset, {}).get(name, 0) for step in (*history, now)), mean)
        for docset, means in now.means.items()
        for name, mean in means.items()
    }
