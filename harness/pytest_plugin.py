"""The gate as a pytest fixture. Every pytest run loads this file, so it imports nothing until it is used."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

import pytest

if TYPE_CHECKING:
    from tacbench.metrics.catalog import Metrics
    from tacbench.metrics.options import ScoringOptions


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tacbench").addoption(
        "--tacbench-accept", action="store_true", help="Make the current summaries the accepted baselines."
    )


@pytest.fixture
def assert_no_regression(request: pytest.FixtureRequest) -> Callable[..., Any]:
    """A function of a corpus, a system or run, and a baseline file, which fails as `tacbench check` does.

    Paths are relative to pytest's root folder. Other keywords go to `tacbench.check`.
    """
    from tacbench import Corpus, InputError, Run, SystemFailedError, check, load_corpus, run
    from tacbench.corpus.ids import without_own_summaries
    from tacbench.gate.checking import open_baseline
    from tacbench.gate.thresholds import find_thresholds
    from tacbench.metrics.scorer import Scorer
    from tacbench.reports.layouts.gate import gate_report
    from tacbench.reports.rendering import render

    root, accept = request.config.rootpath, request.config.getoption("--tacbench-accept")

    def gate(
        corpus: Any,
        system: Any,
        baseline: Any,
        *,
        thresholds: Any = None,
        metrics: "Metrics | None" = None,
        **scoring: Unpack["ScoringOptions"],
    ) -> Any:
        try:
            loaded = corpus if isinstance(corpus, Corpus) else load_corpus(corpus and root / corpus)
            limits = thresholds or find_thresholds(root)
            stored = [system] if isinstance(system, Run) else []
            open_baseline(root / baseline, without_own_summaries(loaded, stored), Scorer.of(metrics, **scoring), accept)
            current = stored[0] if stored else run(system, loaded)
            verdict = check(
                loaded, current, root / baseline, accept=accept, thresholds=limits, metrics=metrics, **scoring
            )
        except (InputError, SystemFailedError) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not verdict.passed:
            pytest.fail(render(gate_report(verdict), "table"), pytrace=False)
        return verdict

    return gate
