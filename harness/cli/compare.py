from pathlib import Path
from typing import Annotated

from typer import Argument

from tacbench.cli.options import CorpusPath, FormatOption, Reading, Scoring
from tacbench.errors import InputError
from tacbench.reports.formats import Format


def compare(
    corpus_path: CorpusPath,
    baseline_path: Annotated[Path, Argument(metavar="BASELINE_RUN", help="The run to compare with.")],
    run_paths: Annotated[list[Path], Argument(metavar="RUN...", help="Run files, or folders of summaries.")],
    format: FormatOption = Format.TABLE,
    *,
    reading: Reading,
    scoring: Scoring,
) -> None:
    """Test runs against a baseline, topic by topic, overall and by category."""
    from tacbench.results.evaluation import evaluate

    settings, corpus = scoring.settings, reading.corpus(corpus_path)
    baseline, *others = reading.runs([baseline_path])
    if others:
        raise InputError(f"{baseline_path}: holds {len(others) + 1} runs, and a baseline is one")
    results = evaluate(corpus, [baseline, *reading.runs(run_paths)], **settings)
    print(results.compare(baseline).to_string())
