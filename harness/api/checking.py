"""The gate as a function."""

from collections.abc import Collection
from typing import Unpack

from tacbench.files import PathLike
from tacbench.gate import checking
from tacbench.gate.thresholds import Thresholds
from tacbench.gate.verdict import Verdict
from tacbench.metrics.catalog import Metrics
from tacbench.metrics.options import ScoringOptions
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Run


def check(
    corpus: Corpus,
    run: Run,
    baseline: PathLike,
    *,
    accept: bool | Collection[str] = False,
    thresholds: Thresholds | None = None,
    metrics: Metrics | None = None,
    **scoring: Unpack[ScoringOptions],
) -> Verdict:
    """Compares a run with the accepted one. The verdict has `passed` and `failures`.

    Args:
        corpus: From `load_corpus`.
        run: From `run` or `load_run`.
        baseline: The file that holds the accepted run.
        accept: True for the run first to replace the accepted one, or the topics for which it does.
        thresholds: By default, those in the nearest pyproject.toml.
        metrics: Names or functions, as for `score`.
        **scoring: Those of `tacbench.ScoringOptions`, such as `profile` and `measure`.
    """
    return checking.check(corpus, run, baseline, Scorer.of(metrics, **scoring), accept=accept, thresholds=thresholds)
