"""What an evaluation returns."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from tacbench.errors import require_run
from tacbench.files import PathLike
from tacbench.model import Corpus, Run
from tacbench.outputs import write_text
from tacbench.results.comparison import compare
from tacbench.results.correlation import correlate
from tacbench.results.peers import among_peers
from tacbench.results.published import Published, published_figures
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

    @property
    def published(self) -> tuple[Published, ...]:
        """The papers' figures for this corpus, if they can stand beside these scores."""
        return published_figures(self.corpus, self.settings)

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
            require_run(name, self.run_names)
            self._views[name] = compare(self.scores, name, self.seed)
        return self._views[name].copy()

    def among_peers(self, focus: Collection[str] = (), baseline: str | None = None) -> pd.DataFrame:
        """The leaderboard's rows for the runs in focus, and the best, median, mean and worst of the others."""
        for name in focus:
            require_run(name, self.run_names)
        return among_peers(self.leaderboard(baseline), focus)

    def correlate(self, exclude: Collection[str] = ()) -> pd.DataFrame:
        """How well each automatic metric agrees with each rating, over the systems that are not excluded."""
        for name in exclude:
            require_run(name, self.run_names)
        return correlate(self.scores[~self.scores["run"].isin(exclude)], self.seed)

    def render(
        self,
        format: str = "table",
        *,
        baseline: str | None = None,
        layout: str = "ranking",
        focus: Collection[str] = (),
    ) -> str:
        """The leaderboard as a table, json, csv, markdown or latex."""
        from tacbench.reports.layouts.leaderboard import leaderboard_report
        from tacbench.reports.rendering import render

        return render(leaderboard_report(self, baseline, layout, focus), format)

    def to_html(self, path: PathLike | None = None, *, baseline: str | None = None, text: bool = True) -> str:
        """One self-contained page, which is also written to `path`. Without `text`, it holds none of the corpus."""
        from tacbench.reports.html.page import render_page

        page = render_page(self, baseline, text)
        if path is not None:
            write_text(Path(path), page)
        return page

    def _repr_html_(self) -> str:
        from tacbench.reports.html.fragment import render_fragment
        from tacbench.reports.layouts.leaderboard import leaderboard_report

        return render_fragment(leaderboard_report(self))
