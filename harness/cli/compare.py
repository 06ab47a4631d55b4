import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument

from tacbench.cli.output import emit, split_name
from tacbench.cli.parameters import CorpusPath, FormatOption
from tacbench.cli.reading_options import Judging, Reading
from tacbench.cli.scoring_options import Scoring
from tacbench.cli.table_options import Captioning
from tacbench.errors import InputError, require_run
from tacbench.model import Run
from tacbench.reports.formats import Format

if TYPE_CHECKING:
    from tacbench.judgements.study import Study

_BASELINE_HELP = "The run to compare with: a file or folder, or the name of one in CORPUS. Default: its first."
_RUNS_HELP = "Files, folders or names, as for BASELINE_RUN. Default: the other runs in CORPUS."


def compare(
    corpus_path: CorpusPath,
    baseline_path: Annotated[Path | None, Argument(metavar="[BASELINE_RUN]", help=_BASELINE_HELP)] = None,
    run_paths: Annotated[list[Path] | None, Argument(metavar="[RUN]...", help=_RUNS_HELP)] = None,
    format: FormatOption = Format.TABLE,
    *,
    judging: Judging,
    reading: Reading,
    scoring: Scoring,
    captioning: Captioning,
) -> None:
    """Test runs against a baseline, topic by topic, overall and by category."""
    from tacbench.corpus.stored_runs import only_run
    from tacbench.reports.layouts.differences import comparison_report
    from tacbench.results.scoring import evaluate

    captioning.check(format)
    study = reading.own_study(corpus_path, judging.ratings, metrics=scoring.columns)
    baseline = [only_run(_runs(baseline_path, study, reading), baseline_path)] if baseline_path else study.runs[:1]
    others = [run for typed in run_paths or () for run in _runs(typed, study, reading)]
    runs = [*baseline, *(others or [run for run in study.runs if run is not baseline[0]])]
    if len(runs) < 2:
        raise InputError("give a baseline and at least one other run, or a table that has a `run` column")
    left_out = {run.name for run in study.runs} - {run.name for run in runs}
    study = study._replace(runs=runs, ratings=[rating for rating in study.ratings if rating.run not in left_out])
    study = reading.extended(study, corpus_path, (), judging.ratings)
    scorer = scoring.scorer(study.ratings)
    results = evaluate(study.corpus, runs, scorer, judging.of(study, scorer))
    emit(captioning.on(comparison_report(results, runs[0].name)), format)


def _runs(typed: Path, study: "Study", reading: Reading) -> list[Run]:
    """The table's run of this name, or else the runs at this path."""
    named = [run for run in study.runs if Path(run.name) == typed]
    if study.runs and not named and not os.path.lexists(split_name(typed)[1]):
        require_run(str(typed), [run.name for run in study.runs])
    return named or reading.runs(typed, study.corpus)
