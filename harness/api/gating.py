"""The gate as a function."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any, Unpack

from tacbench.files import PathLike
from tacbench.gate.checking import open_gate
from tacbench.gate.thresholds import Thresholds, find_thresholds
from tacbench.gate.verdict import Verdict
from tacbench.metrics.catalog import Metrics
from tacbench.metrics.options import ScoringOptions
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Run


def check(
    corpus: Corpus,
    run: Run,
    baseline: PathLike | None = None,
    *,
    accept: bool | Collection[str] = False,
    thresholds: Thresholds | Mapping[str, Any] | None = None,
    metrics: Metrics | None = None,
    **scoring: Unpack[ScoringOptions],
) -> Verdict:
    """Holds a run to the requirements, and compares it with the accepted one. The verdict has `passed` and `failures`.

    Args:
        corpus: From `load_corpus`.
        run: From `run` or `load_run`.
        baseline: The file that holds the accepted run. Without it, only the requirements are checked.
        accept: True for the run first to replace the accepted one, or the topics for which it does.
        thresholds: Settings laid out as in [tool.tacbench], which override those in the nearest pyproject.toml.
        metrics: Names or functions, as for `score`.
        **scoring: Those of `tacbench.ScoringOptions`, such as `profile` and `measure`.
    """
    path, limits = None if baseline is None else Path(baseline), find_thresholds(Path.cwd(), thresholds)
    return open_gate(corpus, [run], path, Scorer.of(metrics, **scoring), limits, accept).check(run)
