"""Where tasks run: in this process, on its event loop, in worker processes, or on a Dask cluster."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from functools import partial

from tacbench.processes import usable_cores
from tacbench.retrying import Failure, Patience, attempt_all
from tacbench.runner.attempt import Outcome, Task, attempt, is_async
from tacbench.runner.command import Command
from tacbench.runner.system import System
from tacbench.summarizer import AnySummarizer, Summary
from tacbench.workers.cluster import Cluster
from tacbench.workers.local import Workers, pack


@dataclass(frozen=True)
class Execution(Patience):
    """How a system is run. None of it changes a summary."""

    scheduler: str | None = None


def execute(
    system: System, summarizer: AnySummarizer, tasks: Iterable[Task], how: Execution
) -> Generator[Outcome, None, None]:
    """Outcomes as they finish. Closing the generator stops all that it started."""
    with (
        _attempting(system, summarizer, how) as (attempt_once, patience),
        closing(attempt_all(attempt_once, tasks, patience)) as outcomes,
    ):
        for task, outcome in outcomes:
            yield task.docset.key, outcome


@contextmanager
def _attempting(
    system: System, summarizer: AnySummarizer, how: Execution
) -> Iterator[tuple[Callable[[Task], Summary | Failure], Patience]]:
    """A function that makes one attempt within the time-out, and how to call it: from a thread for each job."""
    patience, work = how.otherwise(system.patience), partial(attempt, summarizer)
    jobs = patience.jobs or 1
    if how.scheduler:
        with closing(Cluster(how.scheduler, pack(work, system.name, system.code), patience.timeout)) as cluster:
            yield cluster.attempt, replace(patience, jobs=cluster.slots)
    elif is_async(summarizer):
        from tacbench.event_loop import Awaiter

        with closing(Awaiter(patience.timeout)) as awaiter:
            yield partial(work, awaiter=awaiter), patience
    elif jobs > 1 or patience.timeout or isinstance(summarizer, Command):
        threads = max(1, usable_cores() // jobs)
        with closing(Workers(pack(work, system.name, system.code), patience.timeout, threads)) as workers:
            yield workers.attempt, patience
    else:
        yield work, patience
