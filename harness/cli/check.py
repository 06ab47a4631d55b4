import time
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import REGRESSION, emit, say
from tacbench.cli.parameters import RUN, SYSTEM, CorpusPath, FormatOption
from tacbench.cli.reading_options import Reading
from tacbench.cli.scoring_options import Scoring
from tacbench.cli.system_options import Running
from tacbench.errors import InputError, listing
from tacbench.reports.formats import Format


def check(
    corpus_path: CorpusPath,
    baseline: Annotated[Path, Option(metavar="FILE", help="The accepted run."), Output(is_read_first=True)],
    system: Annotated[str | None, SYSTEM] = None,
    run_path: Annotated[Path | None, RUN] = None,
    accept: Annotated[bool, Option("--accept", help="Make this run the baseline.")] = False,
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
    """Exit 1 if a run is worse than the accepted one.

    Each changed summary is checked for new faults of form and fact, and each metric for a drop.
    With neither -s nor --run, the summaries are those in the corpus's own table.
    Thresholds come from [tool.tacbench] in pyproject.toml.
    """
    from tacbench.corpus.ids import without_own_summaries
    from tacbench.gate import checking
    from tacbench.gate.thresholds import find_thresholds
    from tacbench.outputs import write_text
    from tacbench.reports.layouts.gate import gate_report

    if system is None and run_path is None and corpus_path.is_file():
        run_path = corpus_path
    if (system is None) == (run_path is None):
        raise InputError("give either -s SYSTEM or --run PATH")
    if only and not accept:
        raise InputError("--only names the topics to accept; give --accept too")
    started, chosen = time.perf_counter(), only or accept
    scorer, limits, corpus = scoring.scorer(), find_thresholds(Path.cwd()), reading.corpus(corpus_path)
    stored = [reading.run(run_path)] if run_path else []
    checking.open_baseline(baseline, without_own_summaries(corpus, stored), scorer, chosen)
    with running.runs([system] if system else [], corpus, reading) as runs:
        (run,) = stored or runs
        verdict = checking.check(corpus, run, baseline, scorer, accept=chosen, thresholds=limits)
    if junit:
        from tacbench.reports.renderers.junit import render_junit

        write_text(junit, render_junit(verdict, time.perf_counter() - started))
    emit(gate_report(verdict), format)
    if accept:
        say(f"Accepted {listing(only) if only else f'{len(run.summaries):,} summaries'} into {baseline}.")
    if not verdict.passed:
        say(f"Regression: {listing(verdict.failures, 3)}.")
        raise Exit(REGRESSION)
