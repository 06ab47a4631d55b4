"""The gate as a pytest fixture. Every pytest run loads this file, so it imports nothing until it is used."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Unpack

import pytest

if TYPE_CHECKING:
    from tacbench.metrics.catalog import Metrics
    from tacbench.metrics.options import ScoringOptions

_ACCEPTED = "tacbench accepted"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("tacbench").addoption(
        "--tacbench-accept", action="store_true", help="Make the current summaries the accepted baselines."
    )


@pytest.fixture
def assert_no_regression(request: pytest.FixtureRequest) -> Callable[..., Any]:
    """A function of a corpus, a system or run, and any baseline file, which fails as `tacbench check` does.

    Paths are relative to pytest's root folder. Other keywords go to `tacbench.check`.
    """
    from tacbench import Corpus, InputError, Run, SystemFailedError, load_corpus, run
    from tacbench.gate.checking import open_gate
    from tacbench.gate.thresholds import find_thresholds
    from tacbench.metrics.scorer import Scorer
    from tacbench.reports.layouts.gate import gate_report
    from tacbench.reports.rendering import render

    root, accept = request.config.rootpath, request.config.getoption("--tacbench-accept")

    def check(
        corpus: Any,
        system: Any,
        baseline: Any = None,
        *,
        thresholds: Any = None,
        metrics: "Metrics | None" = None,
        **scoring: Unpack["ScoringOptions"],
    ) -> Any:
        try:
            loaded = corpus if isinstance(corpus, Corpus) else load_corpus(corpus and root / corpus)
            stored, path = [system] if isinstance(system, Run) else [], baseline and root / baseline
            scorer, limits = Scorer.of(metrics, **scoring), find_thresholds(root, thresholds)
            gate = open_gate(loaded, stored, path, scorer, limits, accept and bool(path))
            verdict = gate.check(stored[0] if stored else run(system, loaded))
        except (InputError, SystemFailedError) as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not verdict.passed:
            pytest.fail(render(gate_report(verdict), "table"), pytrace=False)
        if verdict.accepted is not None:
            request.node.user_properties.append((_ACCEPTED, render(gate_report(verdict), "table")))
        return verdict

    return check


def pytest_terminal_summary(terminalreporter: Any) -> None:
    """Shows what --tacbench-accept accepted."""
    for report in terminalreporter.stats.get("passed", ()):
        for name, text in getattr(report, "user_properties", ()):
            if name == _ACCEPTED:
                terminalreporter.write_sep("-", report.nodeid)
                terminalreporter.write(text)
