"""Where tasks run: in this process, on its event loop, in worker processes, or on a Dask cluster."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import partial

from tacbench.retrying import Failure, Patience, attempt_all
from tacbench.runner.attempt import Outcome, Task, attempt, is_async
from tacbench.runner.command import Command
from tacbench.runner.system import System
from tacbench.summarizer import AnySummarizer, Summary


@dataclass(frozen=True)
class Execution(Patience):
    """How a system is run. None of it changes a summary."""

    scheduler: str | None = None


def execute(
    system: System, summarizer: AnySummarizer, tasks: Iterable[Task], how: Execution
) -> Generator[Outcome, None, None]:
    """Outcomes as they finish. Closing the generator stops all that it started."""
    patience = how.otherwise(system.patience)
    if how.scheduler:
        from tacbench.runner.cluster import execute_on_cluster
        from tacbench.runner.isolation import pack

        yield from execute_on_cluster(pack(summarizer, system.code, system.name), tasks, how.scheduler, patience)
        return
    with (
        _attempting(system, summarizer, patience) as attempt_once,
        closing(attempt_all(attempt_once, tasks, patience)) as outcomes,
    ):
        for task, outcome in outcomes:
            yield task.docset.key, outcome


@contextmanager
def _attempting(
    system: System, summarizer: AnySummarizer, patience: Patience
) -> Iterator[Callable[[Task], Summary | Failure]]:
    """A function that makes one attempt within the time-out, and that as many threads may call as there are jobs."""
    jobs = patience.jobs or 1
    if is_async(summarizer):
        from tacbench.event_loop import Awaiter

        with closing(Awaiter(patience.timeout)) as awaiter:
            yield partial(attempt, summarizer, awaiter=awaiter)
    elif jobs > 1 or patience.timeout or isinstance(summarizer, Command):
        from tacbench.runner.isolation import Workers, pack

        packed = pack(summarizer, system.code, system.name)
        with closing(Workers(packed, patience.timeout, threads=max(1, _usable_cores() // jobs))) as workers:
            yield workers.attempt
    else:
        yield partial(attempt, summarizer)


def _usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
