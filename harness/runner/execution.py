"""Where and how tasks run: in this process, in parallel through joblib, or on a Dask cluster."""

from collections.abc import Generator, Iterable
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from tacbench.errors import InputError
from tacbench.runner.attempt import Outcome, Task, attempt, with_retries
from tacbench.runner.command import Command
from tacbench.runner.system import System
from tacbench.summarizer import Summarizer

_LONGEST_TIMEOUT = 1_000_000  # seconds; the system's poll takes no more


@dataclass(frozen=True)
class Execution:
    """None of these changes a summary. `timeout` is in seconds for each attempt at a docset."""

    jobs: int = 1
    scheduler: str | None = None
    timeout: float | None = None
    retries: int = 0

    def __post_init__(self) -> None:
        if self.jobs < 1 or self.retries < 0:
            raise InputError("jobs must be 1 or more, and retries 0 or more")
        if self.timeout is not None and not 0 < self.timeout <= _LONGEST_TIMEOUT:
            raise InputError(f"the timeout must be above 0 and at most {_LONGEST_TIMEOUT:,} seconds")


def execute(
    system: System, summarizer: Summarizer, tasks: Iterable[Task], how: Execution
) -> Generator[Outcome, None, None]:
    """Outcomes as they finish. Closing the generator stops every process that it started."""
    if how.jobs == 1 and not (how.scheduler or how.timeout or isinstance(summarizer, Command)):
        yield from (with_retries(partial(attempt, summarizer), task, how.retries) for task in tasks)
        return
    from tacbench.runner.isolation import Workers, pack

    packed = pack(summarizer, system.source, system.name)
    if how.scheduler:
        from tacbench.runner.cluster import execute_on_cluster

        yield from execute_on_cluster(packed, tasks, how.scheduler, how.timeout, how.retries)
        return
    from joblib import Parallel, cpu_count, delayed

    parallel = Parallel(how.jobs, backend="threading", batch_size=1, return_as="generator_unordered")
    with closing(Workers(packed, how.timeout, threads=max(1, cpu_count() // how.jobs))) as workers:
        yield from parallel(delayed(with_retries)(workers.attempt, task, how.retries) for task in tasks)
