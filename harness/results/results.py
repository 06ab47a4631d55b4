"""What an evaluation returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from tacbench.errors import InputError, listing
from tacbench.model import Corpus, Run
from tacbench.results.comparison import compare
from tacbench.results.ranking import rank
from tacbench.rouge import Settings
from tacbench.statistics import SEED


@dataclass(frozen=True, repr=False, eq=False)
class Results:
    """Scores, and what they were made from.

    `scores` has the columns of `tacbench.results.frame.COLUMNS`. `runs` holds the summaries as they were
    scored, after the cut. `headline` is "recall" or "f1". `notes` are what a reader of any table should know.
    """

    corpus: Corpus
    runs: Mapping[str, Run]
    scores: pd.DataFrame
    settings: Settings
    headline: str
    signature: str
    notes: tuple[str, ...] = ()
    seed: int = SEED
    _views: dict[str | None, pd.DataFrame] = field(default_factory=dict, init=False)

    def __repr__(self) -> str:
        return f"Results({len(self.run_names)} runs on {self.corpus.name!r}; {self.signature})"

    @property
    def run_names(self) -> list[str]:
        return list(self.scores["run"].unique())

    def leaderboard(self, baseline: str | None = None) -> pd.DataFrame:
        """Means by docset, category, metric and run; with a baseline, also how each differs from it."""
        if None not in self._views:
            self._views[None] = rank(self.scores, self.seed)
        if baseline is None:
            return self._views[None].copy()
        cell = ["run", "docset", "category", "metric"]
        marks = self.compare(baseline)[[*cell, "difference", "p_value", "p_adjusted", "verdict"]]
        return self._views[None].merge(marks, on=cell, how="left")

    def compare(self, baseline: str | Run | None = None) -> pd.DataFrame:
        """Each other run against the baseline, which by default is the first run."""
        name = baseline.name if isinstance(baseline, Run) else baseline or self.run_names[0]
        if name not in self._views:
            if name not in self.run_names:
                raise InputError(f"the baseline {name!r} is not among the runs: {listing(self.run_names, 20)}")
            self._views[name] = compare(self.scores, name, self.seed)
        return self._views[name].copy()
