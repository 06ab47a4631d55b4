from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.options import CorpusPath, Reading
from tacbench.cli.output import refuse_overwriting, say


def convert(
    corpus_path: CorpusPath,
    output: Annotated[Path, Option("--output", "-o", metavar="CORPUS.jsonl", help="The file to write.")],
    *,
    reading: Reading,
) -> None:
    """Write a corpus as JSONL, with its wire noise removed and its word limit kept."""
    from tacbench.corpus.export import write_corpus

    refuse_overwriting(output, [corpus_path])
    corpus = reading.corpus(corpus_path)
    write_corpus(corpus, output)
    say(f"Wrote {len(corpus)} docsets to {output}.")
