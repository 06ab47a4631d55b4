from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tacbench.cli.parameters import SYSTEM, Aspects, Train
from tacbench.cli.reading_options import EncodingOption, Reading, opener_for
from tacbench.cli.system_options import watching
from tacbench.model import DEFAULT_WORD_LIMIT
from tacbench.text.printable import printable


def summarize(
    files: Annotated[list[Path], Argument(metavar="FILE...", help="Articles as text or SGML, or folders of them.")],
    title: Annotated[str, Option(help="What the articles are about.")] = "",
    category: Annotated[str, Option(help="A TAC category, by name or number, or one from --aspects.")] = "",
    previous: Annotated[
        list[Path] | None, Option(metavar="FILE", help="An article already read; the summary is an update.")
    ] = None,
    system: Annotated[str, SYSTEM] = "coverage",
    word_limit: Annotated[int, Option(min=1, metavar="N", help="The summary's length.")] = DEFAULT_WORD_LIMIT,
    sources: Annotated[bool, Option("--sources", help="Say where each sentence comes from.")] = False,
    train: Train = None,
    aspects: Aspects = None,
    encoding: EncodingOption = None,
) -> None:
    """Summarize your own articles."""
    from tacbench.corpus.articles import load_articles
    from tacbench.runner.runs import summarize_latest
    from tacbench.text.tracing import find_source

    corpus = load_articles(files, previous or [], title, category, word_limit, aspects, opener_for(None, encoding))
    with watching(system):
        docset, summary = summarize_latest(system, corpus, Reading(aspects=aspects, encoding=encoding).corpora(train))
    for sentence in summary.splitlines():
        print(printable(sentence))
        if sources:
            source = find_source(sentence, docset)
            place = f"{docset.documents[source.document].id}, sentence {source.position + 1}" if source else "none"
            print(printable(f"    source: {place}"))
