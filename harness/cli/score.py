from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tacbench.cli.output import emit, export, say
from tacbench.cli.parameters import FormatOption, PerTopic
from tacbench.cli.reading_options import ColumnOption, EncodingOption, opener_for
from tacbench.cli.scoring_options import Scoring
from tacbench.cli.table_options import Captioning
from tacbench.errors import listing
from tacbench.reports.formats import Format

_REFERENCES_HELP = "The same forms. Repeatable. Default: SUMMARIES' own column."
_DOCUMENTS_HELP = "What was summarized, in the same forms. Default: a column beside the summaries or references."


def score(
    summaries: Annotated[Path, Argument(help="Text with a summary a line, a table, or a folder.")],
    references: Annotated[
        list[Path] | None, Option("--references", "-r", metavar="PATH", help=_REFERENCES_HELP)
    ] = None,
    documents: Annotated[Path | None, Option("--documents", "-d", metavar="PATH", help=_DOCUMENTS_HELP)] = None,
    word_limit: Annotated[int | None, Option(min=0, metavar="N", help="Cut summaries to N words.")] = None,
    column: ColumnOption = None,
    encoding: EncodingOption = None,
    format: FormatOption = Format.TABLE,
    per_topic: PerTopic = None,
    *,
    scoring: Scoring,
    captioning: Captioning,
) -> None:
    """Score summaries against their references or documents, with no corpus."""
    from tacbench.corpus.pairs import load_pairs
    from tacbench.metrics.metric import Needs
    from tacbench.reports.layouts.scores import score_report
    from tacbench.results.scoring import evaluate

    captioning.check(format)
    scorer, opener = scoring.scorer(), opener_for(column, encoding)
    wants_documents = any(Needs.DOCUMENTS in metric.needs for metric in scorer.metrics.values())
    corpus, run = load_pairs(
        summaries,
        references or [],
        documents,
        opener,
        word_limit=word_limit,
        wants_documents=wants_documents,
        may_be_alone=bool(scorer.metrics),
    )
    results = evaluate(corpus, [run], scorer)
    if documents and not any(Needs.DOCUMENTS in metric.needs for metric in results.metrics.values()):
        say(f"The documents are not read by {listing(results.metrics)}; name a metric that does, as in -m grounding.")
    emit(captioning.on(score_report(results)), format)
    export(results, per_topic)
