"""The choice of metrics, and how they are computed."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

if TYPE_CHECKING:
    from tacbench.judgements.rating import Rating
    from tacbench.metrics.scorer import Scorer

_METRIC_HELP = (
    "A list with commas: rouge-1, rouge-2, rouge-su4 (the defaults), completeness, grounding (the defaults with no "
    "references), rouge-l, rouge-lsum, faithfulness, content, bertscore, judge, be-spacy, your file.py:function, or a "
    "column of numbers. A piece with = is an option of the metric before it. Repeatable."
)
_MEASURE_HELP = (
    "recall, precision or f1: what ranks and tests. Default: recall under a word limit, else f1 or the net score."
)
_JOBS_HELP = "Processes at once. Default: 1 for a system or your own metric, and every core for large built-in scoring."
_SCHEDULER_HELP = "Run systems and slow metrics on this Dask scheduler."

Jobs = Annotated[int | None, Option("--jobs", "-j", min=1, metavar="N", help=_JOBS_HELP)]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help=_SCHEDULER_HELP)]


@dataclass(frozen=True)
class Scoring:
    metric: Annotated[list[str] | None, Option("--metric", "-m", metavar="METRICS", help=_METRIC_HELP)] = None
    measure: Annotated[str | None, Option(metavar="NAME", help=_MEASURE_HELP)] = None
    profile: Annotated[str, Option(metavar="NAME", help="ROUGE's rules: default, nist or rouge-score.")] = "default"
    stem: Annotated[bool | None, Option("--stem/--no-stem", help="Default: as the profile does.")] = None
    remove_stop_words: Annotated[bool, Option("--remove-stop-words", help="ROUGE without stop words.")] = False
    byte_limit: Annotated[int | None, Option(min=1, metavar="N", help="ROUGE on the first N bytes.")] = None
    best_reference: Annotated[
        bool | None,
        Option("--best-reference/--pool-references", help="How references combine. Default: as the profile does."),
    ] = None
    jackknife: Annotated[bool, Option("--jackknife", help="Average over leaving each reference out.")] = False
    jobs: Jobs = None
    scheduler: Scheduler = None

    @property
    def columns(self) -> list[str]:
        """The names among the metrics that may be a table's columns."""
        from tacbench.metrics.catalog import other_names

        return other_names(self.metric)

    def in_force(self) -> AbstractContextManager[None]:
        """Has the workers that score go on to make the checks."""
        from tacbench.workers.spreading import keeping_workers

        return keeping_workers()

    def scorer(self, ratings: Sequence["Rating"] = ()) -> "Scorer":
        """Builds the metrics. Call it early, so that a slip does not waste a long run."""
        from tacbench.cli.system_options import watching
        from tacbench.metrics.scorer import Scorer
        from tacbench.results.given_scores import with_columns

        options: dict[str, Any] = {
            "measure": self.measure and self.measure.lower(),
            "profile": self.profile,
            "stem": self.stem,
            "remove_stop_words": self.remove_stop_words,
            "byte_limit": self.byte_limit,
            "combine": {None: None, True: "best", False: "pooled"}[self.best_reference],
            "jackknife": self.jackknife,
            "jobs": self.jobs,
            "scheduler": self.scheduler,
        }
        return replace(Scorer.of(with_columns(self.metric or None, ratings), **options), watch=watching)
