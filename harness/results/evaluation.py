"""Every score of some runs on a corpus, and what they were made from."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tacbench.metrics.metric import RECALL_PRECISION_F1, Evidence, Metric
from tacbench.model import Corpus, Key, Run
from tacbench.numeric import Floats

Row = dict[str, Any]
"""One row of a view. A figure that is missing is NaN, or None if it is a whole number."""

SCORE_COLUMNS = ["run", "role", "topic", "docset", "category", "metric", *RECALL_PRECISION_F1, "score", "words"]

SYSTEM, HUMAN, ORACLE = "system", "human", "oracle"
"""The roles. Only systems are ranked."""

HUMANS = "humans"


@dataclass(frozen=True, repr=False, eq=False)
class Evaluation:
    """Arrays go by the corpus's keys and then by `run_names`, with NaN where there is no score."""

    corpus: Corpus
    runs: Mapping[str, Run]
    """The runs, cut to the word limit."""
    whole_runs: Mapping[str, Run]
    roles: Mapping[str, str]
    """The role of all that is scored: the runs, the humans, and runs that are only rated."""
    metrics: Mapping[str, Metric]
    measures: Mapping[str, str]
    """Each metric's headline."""
    values: Mapping[str, Floats]
    """For each metric, (keys, runs, its measures)."""
    words: Floats
    """Lengths after the cut, (keys, runs)."""
    explanations: Mapping[tuple[str, str, Key], Sequence[Evidence]]
    """The evidence of the metrics that give any, by metric, run and key."""
    signature: str
    notes: tuple[str, ...]
    """What a reader of any table should know."""
    seed: int
    jobs: int | None = None
    """The most cores for any further work on it, such as the page's checks."""

    def __repr__(self) -> str:
        return f"{type(self).__name__}({len(self.roles)} runs on {self.corpus.name!r}; {self.signature})"

    @cached_property
    def keys(self) -> list[Key]:
        return list(self.corpus.entries)

    @cached_property
    def run_names(self) -> list[str]:
        return list(self.roles)

    def headline_scores(self, metric: str) -> Floats:
        """The metric's headline, (keys, runs)."""
        return self.values[metric][..., self.metrics[metric].measures.index(self.measures[metric])]

    def measured(self, metric: str) -> Floats:
        """Recall, precision, F1 and the headline, (keys, runs, 4). A measure that the metric lacks is NaN."""
        own, headline = self.metrics[metric].measures, self.headline_scores(metric)
        lacking = np.full_like(headline, np.nan)
        named = [self.values[metric][..., own.index(name)] if name in own else lacking for name in RECALL_PRECISION_F1]
        return np.stack([*named, headline], axis=-1)

    def direction(self, metric: str) -> int:
        """1 or -1: what to multiply the metric by, so that more is better."""
        return 1 if self.metrics[metric].higher_is_better else -1

    def summary(self, metric: str, run: str, key: Key) -> str:
        """A summary as the metric saw it, which is the text that its evidence points into."""
        return (self.runs if self.metrics[metric].rewards_length else self.whole_runs)[run].summaries[key]

    def leading_metric(self, among: Sequence[str] | None = None) -> str:
        """What orders a table of several metrics."""
        names = list(self.metrics if among is None else among)
        return max(names, key=lambda name: (self.metrics[name].is_leading, self.metrics[name].has_direction))

    def score_rows(self) -> Iterator[tuple[object, ...]]:
        """SCORE_COLUMNS for each run, docset and metric."""
        by_run = np.stack([self.measured(metric) for metric in self.metrics], axis=2).swapaxes(0, 1)
        for (run, role), of_run, words in zip(self.roles.items(), by_run, self.words.T.tolist(), strict=True):
            for entry, of_key, length in zip(self.corpus.entries.values(), of_run.tolist(), words, strict=True):
                for metric, figures in zip(self.metrics, of_key, strict=True):
                    if not math.isnan(figures[-1]):
                        yield run, role, *entry.key, entry.category, metric, *figures, length
