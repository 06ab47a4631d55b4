from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import say
from tacbench.cli.parameters import CorpusPath
from tacbench.cli.reading_options import Reading


def convert(
    corpus_path: CorpusPath,
    output: Annotated[
        Path, Option("--output", "-o", metavar="CORPUS.jsonl", help="The file to write."), Output(".jsonl", ".json")
    ],
    *,
    reading: Reading,
) -> None:
    """Write a corpus as JSONL, with its wire noise removed and its word limit kept."""
    from tacbench.corpus.export import write_corpus

    corpus = reading.corpus(corpus_path)
    write_corpus(corpus, output)
    say(f"Wrote {len(corpus)} docsets to {output}.")
