from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.options import RUN, CorpusPath, FormatOption, Judging, Reading
from tacbench.cli.output import emit
from tacbench.cli.scoring_options import Scoring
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
) -> None:
    """Measure how well each automatic metric agrees with human ratings."""
    from tacbench.reports.layouts.correlation import correlation_report
    from tacbench.results.scoring import evaluate

    if not judging.ratings:
        raise InputError("give the human ratings with --ratings")
    scorer, corpus = scoring.scorer(), reading.corpus(corpus_path)
    results = evaluate(corpus, reading.runs(run_paths), scorer, judging.read(reading))
    emit(correlation_report(results, exclude or ()), format)
