import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import REGRESSION, emit, say
from tacbench.cli.parameters import RUN, SYSTEM, CorpusPath, FormatOption
from tacbench.cli.reading_options import Reading
from tacbench.cli.scoring_options import Scoring
from tacbench.cli.system_options import Running
from tacbench.errors import InputError, SystemFailedError, listing
from tacbench.masking import hidden
from tacbench.reports.formats import Format


def check(
    corpus_path: CorpusPath,
    baseline: Annotated[
        Path | None,
        Option(metavar="FILE", help="The accepted run. Without it, only requirements are checked."),
        Output(is_read_first=True),
    ] = None,
    system: Annotated[str | None, SYSTEM] = None,
    run_path: Annotated[Path | None, RUN] = None,
    accept: Annotated[bool, Option("--accept", help="Make this run the baseline, and show what that accepts.")] = False,
    only: Annotated[
        list[str] | None,
        Option(metavar="TOPIC", help="With --accept: accept this topic, and check the rest. Repeatable."),
    ] = None,
    junit: Annotated[Path | None, Option(metavar="FILE", help="Also write JUnit XML."), Output(".xml")] = None,
    format: FormatOption = Format.TABLE,
    *,
    reading: Reading,
    scoring: Scoring,
    running: Running,
) -> None:
    """Exit 1 if a run fails a requirement, or is worse than the accepted one.

    Each changed summary is checked for wrong edits, omissions and faults of form, and each metric for a drop.
    With neither -s nor --run, the summaries are those in the corpus's own table.
    Requirements and thresholds come from [tool.tacbench] in pyproject.toml.
    """
    from tacbench.gate.checking import open_gate
    from tacbench.gate.thresholds import find_thresholds
    from tacbench.outputs import write_text
    from tacbench.reports.layouts.gate import gate_report

    if system is None and run_path is None and corpus_path.is_file():
        run_path = corpus_path
    if (system is None) == (run_path is None):
        raise InputError("give either -s SYSTEM or --run PATH")
    if only and not accept:
        raise InputError("--only names the topics to accept; give --accept too")
    started = time.perf_counter()
    with _reporting_errors(junit, corpus_path.name, started):
        scorer, limits, corpus = scoring.scorer(), find_thresholds(Path.cwd()), reading.corpus(corpus_path)
        stored = [reading.run(run_path)] if run_path else []
        gate = open_gate(corpus, stored, baseline, scorer, limits, only or accept)
        with running.runs([system] if system else [], corpus, reading) as runs:
            (run,) = stored or runs
            verdict = gate.check(run)
    if junit:
        from tacbench.reports.renderers.junit import render_junit

        write_text(junit, render_junit(verdict, time.perf_counter() - started))
    emit(gate_report(verdict), format)
    if accept:
        say(f"Accepted {listing(only) if only else f'{len(run.summaries):,} summaries'} into {baseline}.")
    if not verdict.passed:
        say(f"{'Failed' if verdict.unmet else 'Regression'}: {listing(verdict.failures, 3)}.")
        raise Exit(REGRESSION)


@contextmanager
def _reporting_errors(junit: Path | None, name: str, started: float) -> Iterator[None]:
    """Puts in the JUnit file whatever stops the check, so that a CI server shows neither nothing nor an old pass."""
    try:
        yield
    except (InputError, SystemFailedError) as error:
        if junit:
            from tacbench.outputs import write_text
            from tacbench.reports.renderers.junit import render_junit_error

            write_text(junit, render_junit_error(name, hidden(str(error)), time.perf_counter() - started))
        raise
