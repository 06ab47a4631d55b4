"""Running tasks on a Dask cluster."""

import itertools
import uuid
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from tacbench.errors import InputError, needing_extra
from tacbench.retrying import Failure, Kind, Patience, with_retries
from tacbench.runner.attempt import Outcome, Task
from tacbench.runner.isolation import Workers
from tacbench.summarizer import Summary

_CONNECT_SECONDS = 10
_TASKS_PER_THREAD = 4  # in flight; enough to keep a cluster busy without reading the whole corpus
_FEWEST_IN_FLIGHT = 16

# On each Dask worker, the processes of the runs in progress.
_workers_by_run: dict[str, Workers] = {}


def execute_on_cluster(packed: bytes, tasks: Iterable[Task], scheduler: str, patience: Patience) -> Iterator[Outcome]:
    client, distributed = _connect(scheduler)
    run_id, waiting = uuid.uuid4().hex, iter(tasks)
    # A task, unlike scattered data, is computed again if the worker that holds it is lost.
    shared = client.submit(bytes, packed, pure=False)
    keys = {}
    finishing = distributed.as_completed(loop=client.loop)

    def submit(count: int) -> None:
        for task in itertools.islice(waiting, count):
            future = client.submit(_on_worker, run_id, shared, _Sealed(task), patience, pure=False)
            keys[future] = task.docset.key
            finishing.add(future)

    with client:
        try:
            submit(max(_FEWEST_IN_FLIGHT, _TASKS_PER_THREAD * sum(client.nthreads().values())))
            for future in finishing:
                key = keys.pop(future)
                try:
                    outcome = future.result()
                except Exception as error:
                    outcome = Failure(f"the cluster could not run it: {error!r}")
                if isinstance(outcome, Failure) and outcome.kind is Kind.FATAL:
                    waiting = iter(())
                yield key, outcome
                submit(1)
        finally:
            with suppress(OSError):
                client.cancel(list(keys))
                client.run(_close_run, run_id, on_error="ignore")


def _connect(scheduler: str) -> tuple[Any, Any]:
    with needing_extra("dask", "a scheduler"):
        import distributed
    try:
        return distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False), distributed
    except (OSError, ValueError) as error:
        raise InputError(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None


class _Sealed:
    """Keeps Dask from searching a task's tuples for work of its own."""

    def __init__(self, task: Task) -> None:
        self.task = task


def _on_worker(run_id: str, packed: bytes, sealed: _Sealed, patience: Patience) -> Summary | Failure:
    workers = _workers_by_run.setdefault(run_id, Workers(packed, patience.timeout, threads=1))
    return with_retries(workers.attempt, sealed.task, patience.retries)


def _close_run(run_id: str) -> None:
    if workers := _workers_by_run.pop(run_id, None):
        workers.close()
