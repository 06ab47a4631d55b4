"""Running systems for a command, with progress on standard error."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tacbench.cli.options import Reading, Train
from tacbench.cli.output import say
from tacbench.errors import refuse_shared_names
from tacbench.model import Corpus, Run, digest

_JOURNALS = Path(".tacbench")
_QUIET_SECONDS = 30  # between progress lines in a log


@dataclass(frozen=True)
class Running:
    """How systems are trained and run."""

    train: Train = None
    jobs: Annotated[int, Option("--jobs", "-j", min=1, metavar="N", help="Docsets to summarize at once.")] = 1
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Run on this Dask scheduler.")] = None
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="For each attempt at a docset.")] = None
    retries: Annotated[int, Option(min=0, metavar="N", help="More attempts at a docset that fails.")] = 0
    resume: Annotated[bool, Option("--resume", help="Keep the summaries of an unfinished run.")] = False

    @property
    def execution(self) -> dict[str, Any]:
        return {
            "jobs": self.jobs,
            "scheduler": self.scheduler,
            "timeout": self.timeout,
            "retries": self.retries,
        }

    @contextmanager
    def runs(self, specs: Sequence[str], corpus: Corpus, reading: Reading) -> Iterator[list[Run]]:
        """The systems' runs. Users' own stay saved in .tacbench/, for --resume, until the block completes."""
        from tacbench.runner.execution import Execution
        from tacbench.runner.journal import Journal
        from tacbench.runner.runs import produce
        from tacbench.runner.system import resolve

        refuse_shared_names(specs)
        how, train = Execution(**self.execution), reading.corpora(self.train)
        with redirect_stdout(sys.stderr):
            systems = [resolve(spec) for spec in specs]
        journals = {
            system.name: Journal.beside(_JOURNALS / file_name(f"{corpus.name} {system.name}"), self.resume)
            for system in systems
            if not system.is_built_in
        }
        runs = []
        for system in systems:
            with watching(system.name) as progress:
                runs.append(produce(system, corpus, train, how, journals.get(system.name), progress))
            if (seconds := runs[-1].seconds) is not None:
                say(f"{system.name}: {len(corpus)} docsets in {seconds:.1f} s")
        yield runs
        for journal in journals.values():
            journal.discard()
        with suppress(OSError):
            _JOURNALS.rmdir()


def file_name(name: str) -> str:
    """A safe name for a run's file, which no other run's can have."""
    safe = re.sub(r"[^\w=,-]+", "_", name)[:80]
    return f"{safe}.jsonl" if safe == name else f"{safe}-{digest([name])[:6]}.jsonl"


@contextmanager
def watching(name: str) -> Iterator[Callable[[int, int], None]]:
    """Shows a bar on a terminal, and an occasional line in a log. What the system prints goes to stderr."""
    with (_bar if sys.stderr.isatty() else _log)(name) as progress, redirect_stdout(sys.stderr):
        yield progress


@contextmanager
def _bar(name: str) -> Iterator[Callable[[int, int], None]]:
    from rich import progress as rich
    from rich.console import Console

    label = rich.TextColumn("{task.description}", markup=False)
    columns = label, rich.BarColumn(), rich.MofNCompleteColumn(), rich.TimeRemainingColumn()
    with rich.Progress(*columns, console=Console(stderr=True), transient=True, speed_estimate_period=600) as bar:
        task = bar.add_task(name, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


@contextmanager
def _log(name: str) -> Iterator[Callable[[int, int], None]]:
    last_line = time.monotonic()

    def progress(done: int, total: int) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _QUIET_SECONDS:
            say(f"{name}: {done} of {total} docsets")
            last_line = time.monotonic()

    yield progress
