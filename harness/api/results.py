"""`evaluate`, and the results that it returns."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import fields, replace
from functools import cached_property
from pathlib import Path
from typing import Unpack

import pandas as pd

from tacbench.api.evidence import EVIDENCE_COLUMNS, evidence_rows
from tacbench.corpus.run_joining import without_own_summaries
from tacbench.faults.requirements import find_requirements
from tacbench.files import PathLike
from tacbench.judgements.rating import Rating
from tacbench.metrics.catalog import Metrics
from tacbench.metrics.options import ScoringOptions
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Run
from tacbench.outputs import write_text
from tacbench.reports.formats import Format, choice
from tacbench.reports.layouts.leaderboard import leaderboard_report
from tacbench.reports.layouts.row_groups import ChosenRows
from tacbench.reports.rendering import render
from tacbench.results import comparison
from tacbench.results import scoring as corpus_scoring
from tacbench.results.compliance import with_requirements
from tacbench.results.correlation import correlate
from tacbench.results.evaluation import SCORE_COLUMNS, Evaluation, Row
from tacbench.results.given_scores import Judgements, with_columns
from tacbench.results.inspection import inspect_runs, is_about_faults
from tacbench.results.peers import PEERS, among_peers
from tacbench.results.published import Published, published_figures
from tacbench.results.ranking import rank
from tacbench.statistics import SEED


def evaluate(
    corpus: Corpus,
    runs: Run | Iterable[Run] = (),
    *,
    metrics: Metrics | None = None,
    humans: bool = False,
    ratings: Iterable[Rating] = (),
    lower_is_better: str | Collection[str] = (),
    basic_elements: PathLike | None = None,
    seed: int = SEED,
    **scoring: Unpack[ScoringOptions],
) -> "Results":
    """Scores runs on a corpus. Each metric covers the topics that have what it needs.

    Args:
        corpus: From `load_corpus`. Its word limit cuts every run alike, for the metrics that reward length.
        runs: From `run` or `load_runs`.
        metrics: Names or functions, as for `score`. By default ROUGE-1, 2 and SU4 or, with no references,
            completeness and grounding.
        humans: Whether to add the references, each scored against the others, and jackknife the runs to match.
        ratings: From `load_ratings`. Each kind joins the scores as one more metric.
        lower_is_better: The names of the ratings on which less is better.
        basic_elements: A folder of NIST's BE files, for the metric `be`.
        seed: For the intervals and tests.
        **scoring: Those of `tacbench.ScoringOptions`, such as `profile` and `measure`.
    """
    judgements = Judgements(
        list(ratings),
        [lower_is_better] if isinstance(lower_is_better, str) else lower_is_better,
        None if basic_elements is None else Path(basic_elements),
    )
    listed, scorer = (
        [runs] if isinstance(runs, Run) else list(runs),
        Scorer.of(with_columns(metrics, judgements.ratings), **scoring),
    )
    corpus = without_own_summaries(corpus, listed)
    found = corpus_scoring.evaluate(corpus, listed, scorer, judgements, humans=humans, seed=seed)
    found = with_requirements(found, find_requirements(Path.cwd()))
    return Results(**{field.name: getattr(found, field.name) for field in fields(found)})


class Results(Evaluation):
    """Scores, and views of them as DataFrames, tables and a page.

    `runs` holds the summaries after the cut, `measures` each metric's headline, `notes` what a reader of any table
    should know, and `signature` all that decides the scores.
    """

    @cached_property
    def scores(self) -> pd.DataFrame:
        """A row for each run, topic, docset and metric. `score` is the headline, and `words` is after the cut."""
        return pd.DataFrame(self.score_rows(), columns=SCORE_COLUMNS)

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """A row for each sentence that a metric explains, with the columns of `tacbench.explain`."""
        rows = [
            (run, *key, metric, *row)
            for (metric, run, key), evidence in self.explanations.items()
            for row in evidence_rows(self.summary(metric, run, key), evidence)
        ]
        return pd.DataFrame(rows, columns=["run", "topic", "docset", "metric", *EVIDENCE_COLUMNS])

    @property
    def published(self) -> tuple[Published, ...]:
        """The papers' figures for this corpus, if they can stand beside these scores."""
        return published_figures(self)

    def leaderboard(self, baseline: str | None = None) -> pd.DataFrame:
        """Means by docset, category, metric and run; with a baseline, also how each differs from it."""
        return _frame(rank(self, baseline))

    def compare(self, baseline: str | Run | None = None) -> pd.DataFrame:
        """Each other run against the baseline, which by default is the first run."""
        name = baseline.name if isinstance(baseline, Run) else baseline or self.run_names[0]
        return pd.DataFrame(comparison.compare(self, name), columns=comparison.COLUMNS)

    def among_peers(self, focus: Collection[str] = (), baseline: str | None = None) -> pd.DataFrame:
        """The leaderboard's rows for the runs in focus, and the best, median, mean and worst of the others."""
        return _frame(among_peers(rank(self, baseline), focus))

    def correlate(self, exclude: Collection[str] = ()) -> pd.DataFrame:
        """How well each metric agrees with each rating, and against its best rival, over the other systems."""
        return _frame(correlate(self, exclude))

    def render(
        self,
        format: str = "table",
        *,
        baseline: str | None = None,
        layout: str = "ranking",
        focus: Collection[str] = (),
        rows: ChosenRows = (),
        caption: str = "",
        label: str = "",
        faults: bool | None = None,
    ) -> str:
        """The leaderboard as text.

        Args:
            format: "table", "markdown", "latex", "json" or "csv".
            baseline: A run, to mark significant differences from.
            layout: "ranking" for every run, or "hits" or "whusum" for a few beside their peers.
            focus: The runs that have rows of their own in those two layouts.
            rows: Runs in the order to show them, or a dict of each group's heading and runs. The others follow.
            caption: For LaTeX, as plain text.
            label: For LaTeX, such as "tab:main". Further tables get "tab:main:2" and so on.
            faults: Whether "table" and "markdown" also count each run's faults by kind. By default they do if a
                metric reads the documents, or there are requirements.
        """
        faults = is_about_faults(self) if faults is None else faults
        inspection = inspect_runs(self) if faults and choice(Format, format).shows_faults else None
        report = leaderboard_report(self, baseline, layout, focus, rows, inspection)
        return render(replace(report, caption=caption, label=label), format)

    def to_html(
        self,
        path: PathLike | None = None,
        *,
        baseline: str | None = None,
        text: bool = True,
        sources: bool = False,
        faults: bool = True,
        layout: str = "ranking",
        focus: Collection[str] = (),
        rows: ChosenRows = (),
    ) -> str:
        """One self-contained page.

        Args:
            path: A file to write it to as well.
            baseline: The run to test the others against. By default `lead`, or else the first run.
            text: Whether it holds summaries, references, titles, evidence and reasons. If not, it holds no such text.
            sources: Whether it holds the whole documents too, beside the summaries. It needs `text`.
            faults: Whether to check each summary for faults, mark them, and count them by kind.
            layout: As for `render`.
            focus: As for `render`.
            rows: As for `render`.
        """
        from tacbench.reports.html.page import render_page

        inspection = inspect_runs(self, form=faults, content=faults)
        page = render_page(
            self, inspection, baseline=baseline, text=text, sources=sources, layout=layout, focus=focus, rows=rows
        )
        if path is not None:
            write_text(Path(path), page)
        return page

    def _repr_html_(self) -> str:
        from tacbench.reports.html.fragment import render_fragment

        return render_fragment(leaderboard_report(self))


def _frame(rows: Sequence[Row]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    return frame.astype({name: "Int64" for name in ("rank", PEERS) if name in frame})
