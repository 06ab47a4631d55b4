from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tacbench.cli.options import Columns, FormatOption, PerTopic, parse_columns
from tacbench.cli.output import emit, export, refuse_overwriting
from tacbench.cli.scoring_options import Scoring
from tacbench.reports.formats import Format


def score(
    summaries: Annotated[Path, Argument(help="Text with a summary a line, JSONL, CSV, or a folder.")],
    references: Annotated[
        list[Path] | None,
        Option(
            "--references",
            "-r",
            metavar="PATH",
            help="The same forms. Repeatable. Default: SUMMARIES' own column.",
        ),
    ] = None,
    word_limit: Annotated[int | None, Option(min=0, metavar="N", help="Cut summaries to N words.")] = None,
    column: Columns = None,
    format: FormatOption = Format.TABLE,
    per_topic: PerTopic = None,
    *,
    scoring: Scoring,
) -> None:
    """Score summaries against references in plain files, with no corpus."""
    from tacbench.corpus.pairs import load_pairs
    from tacbench.reports.layouts.scores import score_report
    from tacbench.results.scoring import evaluate

    refuse_overwriting(per_topic, [summaries, *(references or ())])
    scorer = scoring.scorer()
    corpus, run = load_pairs(summaries, references or [], parse_columns(column), word_limit)
    results = evaluate(corpus, [run], scorer)
    emit(score_report(results), format)
    export(results, per_topic)
