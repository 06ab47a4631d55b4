from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.output import emit
from tacbench.cli.parameters import RUN, CorpusPath, FormatOption
from tacbench.cli.reading_options import Judging, Reading
from tacbench.cli.scoring_options import Scoring
from tacbench.cli.table_options import Captioning
from tacbench.errors import InputError
from tacbench.reports.formats import Format


def correlate(
    corpus_path: CorpusPath,
    run_paths: Annotated[list[Path] | None, RUN] = None,
    exclude: Annotated[list[str] | None, Option(metavar="RUN", help="A run to leave out. Repeatable.")] = None,
    format: FormatOption = Format.TABLE,
    *,
    judging: Judging,
    reading: Reading,
    scoring: Scoring,
    captioning: Captioning,
) -> None:
    """Measure how well each automatic metric agrees with human ratings."""
    from tacbench.reports.layouts.agreement import correlation_report
    from tacbench.results.scoring import evaluate

    captioning.check(format)
    study = reading.study(corpus_path, run_paths, judging.ratings, scoring.columns)
    scorer = scoring.scorer(study.ratings)
    if not study.ratings:
        raise InputError("give the human ratings with --ratings, or as columns of numbers beside a `run` column")
    results = evaluate(study.corpus, study.runs, scorer, judging.of(study, scorer))
    emit(captioning.on(correlation_report(results, exclude or ())), format)
