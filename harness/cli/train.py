from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import say
from tacbench.cli.reading_options import Reading


def train(
    corpus_paths: Annotated[list[Path], Argument(metavar="CORPUS...", help="Corpora with documents and references.")],
    system: Annotated[str, Option("--system", "-s", metavar="SYSTEM", help="hmm or coverage, with any options.")],
    output: Annotated[Path, Option("--output", "-o", metavar="FILE", help="The model file to write."), Output()],
    *,
    reading: Reading,
) -> None:
    """Train hmm or coverage once, for use as SYSTEM,model=FILE."""
    from tacbench.runner.system import train_and_save

    train_and_save(system, reading.corpora(corpus_paths), output)
    say(f"Wrote the model to {output}.")
