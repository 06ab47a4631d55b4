from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.options import RUN, SYSTEM, CorpusOrDemo, FormatOption, Reading, Scoring
from tacbench.cli.output import refuse_overwriting
from tacbench.cli.running import Running, file_name
from tacbench.errors import InputError, listing, refuse_shared_names
from tacbench.reports.formats import Format


def leaderboard(
    corpus_path: CorpusOrDemo = None,
    systems: Annotated[list[str] | None, SYSTEM] = None,
    run_paths: Annotated[list[Path] | None, RUN] = None,
    baseline: Annotated[str | None, Option(metavar="RUN", help="Mark significant differences from it.")] = None,
    humans: Annotated[
        bool | None,
        Option(help="Add the references' own row, and jackknife. Default: only with no -s or --run."),
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Also write a web page.")] = None,
    save_runs: Annotated[Path | None, Option(metavar="FOLDER", help="Keep each system's run file.")] = None,
    format: FormatOption = Format.TABLE,
    *,
    reading: Reading,
    scoring: Scoring,
    running: Running,
) -> None:
    """Rank systems and stored runs, overall and by category.

    With no -s and no --run, every built-in system runs.
    """
    from tacbench.corpus.joining import join_run
    from tacbench.corpus.runs import save_run
    from tacbench.results.evaluation import evaluate, require_references
    from tacbench.runner.system import BUILT_IN

    # Everything that can be refused is, before any system spends time or money.
    refuse_overwriting(html, [corpus_path, *(run_paths or ()), *(running.train or ())])
    settings, corpus = scoring.settings, reading.corpus(corpus_path)
    stored = [join_run(run, corpus) for run in reading.runs(run_paths)]
    specs = systems or ([] if stored else list(BUILT_IN))
    names = [*specs, *(run.name for run in stored)]
    refuse_shared_names(names)
    if baseline is not None and baseline not in names:
        raise InputError(f"the baseline {baseline!r} is not among the runs: {listing(names, 20)}")
    if humans is None:
        humans = not systems and not stored and all(len(e.references) > 1 for e in corpus.entries.values())
    if specs:
        require_references(corpus, corpus.entries, 2 if humans else 1)

    with running.runs(specs, corpus, reading) as runs:
        for run in runs if save_runs else ():
            save_run(run, Path(save_runs or "", file_name(run.name)))
        results = evaluate(corpus, [*runs, *stored], humans=humans, **settings)
        print(results.leaderboard(baseline).to_string())
