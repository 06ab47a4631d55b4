from pathlib import Path
from typing import Annotated

from typer import Argument

from tacbench.cli.options import CorpusPath, FormatOption, Judging, Reading
from tacbench.cli.output import emit
from tacbench.cli.scoring_options import Scoring
from tacbench.reports.formats import Format


def compare(
    corpus_path: CorpusPath,
    baseline_path: Annotated[Path, Argument(metavar="BASELINE_RUN", help="The run to compare with.")],
    run_paths: Annotated[list[Path], Argument(metavar="RUN...", help="Run files, or folders of summaries.")],
    format: FormatOption = Format.TABLE,
    *,
    judging: Judging,
    reading: Reading,
    scoring: Scoring,
) -> None:
    """Test runs against a baseline, topic by topic, overall and by category."""
    from tacbench.reports.layouts.comparison import comparison_report
    from tacbench.results.scoring import evaluate

    scorer, corpus, baseline = scoring.scorer(), reading.corpus(corpus_path), reading.run(baseline_path)
    results = evaluate(corpus, [baseline, *reading.runs(run_paths)], scorer, judging.read(reading))
    emit(comparison_report(results, baseline.name), format)
