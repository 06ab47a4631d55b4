from pathlib import Path
from typing import Annotated

from typer import Option

from tacbench.cli.options import SYSTEM, CorpusPath, Reading
from tacbench.cli.output import refuse_overwriting, say
from tacbench.cli.system_options import Running, watching


def run(
    corpus_path: CorpusPath,
    system: Annotated[str, SYSTEM],
    output: Annotated[Path, Option("--output", "-o", metavar="RUN.jsonl", help="The run file to write.")],
    name: Annotated[str | None, Option(help="What tables call the run. Default: SYSTEM as typed.")] = None,
    *,
    reading: Reading,
    running: Running,
) -> None:
    """Summarize a corpus with one system, into a run file."""
    import tacbench

    refuse_overwriting(output, [corpus_path, *(running.train or ()), Path(system.rpartition(":")[0])])
    corpus, train = reading.corpus(corpus_path), reading.corpora(running.train)
    with watching(name or system) as progress:
        finished = tacbench.run(
            system,
            corpus,
            train=train,
            name=name,
            output=output,
            resume=running.resume,
            progress=progress,
            **running.execution,
        )
    say(f"Wrote {len(finished.summaries)} summaries to {output}.")
