from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import say
from tacbench.cli.parameters import SYSTEM, CorpusPath
from tacbench.cli.reading_options import Reading
from tacbench.cli.system_options import Running, watching


def run(
    corpus_path: CorpusPath,
    system: Annotated[str, SYSTEM],
    output: Annotated[Path, Option("--output", "-o", metavar="RUN.jsonl", help="The run file to write."), Output()],
    name: Annotated[str | None, Option(help="What tables call the run. Default: SYSTEM as typed.")] = None,
    *,
    reading: Reading,
    running: Running,
) -> None:
    """Summarize a corpus with one system, into a run file."""
    from tacbench.runner import runs
    from tacbench.runner.system import run_names

    corpus, train = reading.corpus(corpus_path), reading.corpora(running.train)
    with watching(name or run_names([system])[system]) as progress:
        finished = runs.run(
            system,
            corpus,
            train=train,
            name=name,
            output=output,
            resume=running.resume,
            progress=progress,
            **running.execution,
        )
    for note in finished.notes:
        say(f"{finished.name}: {note}.")
    say(f"Wrote {len(finished.summaries)} summaries to {output}.")
