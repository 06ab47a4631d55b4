"""Running systems for a command, with progress on standard error."""

import re
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from tacbench.cli.clashes import Output
from tacbench.cli.output import say
from tacbench.cli.parameters import Train
from tacbench.cli.reading_options import Reading
from tacbench.cli.scoring_options import Jobs, Scheduler
from tacbench.errors import InputError, SystemFailedError, refuse_shared_names
from tacbench.model import Corpus, Run, digest

_JOURNALS = Path(".tacbench")
_QUIET_SECONDS = 30  # between progress lines in a log
_RETRIES = Option(min=0, metavar="N", help="More attempts after a failure. Default: a few if a server is busy, else 0.")


@dataclass(frozen=True)
class Running:
    """How systems are trained and run."""

    train: Train = None
    jobs: Jobs = None
    scheduler: Scheduler = None
    timeout: Annotated[float | None, Option(metavar="SECONDS", help="For each attempt at a docset.")] = None
    retries: Annotated[int | None, _RETRIES] = None
    resume: Annotated[bool, Option("--resume", help="Keep the summaries of an unfinished run.")] = False

    @property
    def execution(self) -> dict[str, Any]:
        return {"jobs": self.jobs, "scheduler": self.scheduler, "timeout": self.timeout, "retries": self.retries}

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """Lets a metric that waits for a server do so as the systems do."""
        from tacbench.retrying import Patience, command_patience

        token = command_patience.set(Patience(self.jobs, self.timeout, self.retries))
        try:
            yield
        finally:
            command_patience.reset(token)

    @contextmanager
    def runs(self, specs: Sequence[str], corpus: Corpus, reading: Reading) -> Iterator[list[Run]]:
        """The systems' runs. Costly ones stay saved in .tacbench/, for --resume, until the block completes."""
        from tacbench.runner.execution import Execution
        from tacbench.runner.journal import Journal
        from tacbench.runner.runs import produce
        from tacbench.runner.system import System, check_all, run_names

        refuse_shared_names(map(run_names(specs).__getitem__, specs))
        how, train = Execution(**self.execution), reading.corpora(self.train)
        journals: list[Journal] = []

        def run(system: System) -> Run:
            path = _JOURNALS / file_name(f"{corpus.name} {system.name}")
            journals.append(Journal.beside(path, self.resume, is_optional=True) if system.is_costly else Journal())
            with watching(system.name) as progress:
                finished = produce(system, corpus, train, how, stack.enter_context(journals[-1]), progress)
            if finished.seconds is not None:
                say(f"{system.name}: {len(corpus)} docsets in {finished.seconds:.1f} s")
            return finished

        with ExitStack() as stack:
            stack.callback(_remove_if_empty, _JOURNALS.absolute())
            with redirect_stdout(sys.stderr):
                take = check_all(specs)
                runs = [run(take(spec)) for spec in specs]
            try:
                yield runs
            except (InputError, SystemFailedError):
                if any(journal.is_open for journal in journals):
                    say(f"The summaries are saved in {_JOURNALS}; add --resume to use them again.")
                raise


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _run_files(arguments: Mapping[str, Any]) -> list[str]:
    from tacbench.runner.system import BUILT_IN, run_names

    return [file_name(name) for name in dict.fromkeys(run_names(arguments["systems"] or list(BUILT_IN)).values())]


SAVED_RUNS = Output(file_names=_run_files)
"""Marks a folder that gets a run file for each of a command's `systems`."""


def file_name(name: str) -> str:
    """A safe name for a run's file, which no other run's can have."""
    safe = re.sub(r"[^\w=,-]+", "_", name).encode()[:80].decode(errors="ignore")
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
            say(f"{name}: {done:,} of {total:,} done")
            last_line = time.monotonic()

    yield progress
