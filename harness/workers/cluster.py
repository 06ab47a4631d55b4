"""Calling a function on a Dask cluster."""

import pickle
import uuid
from contextlib import suppress
from typing import Any

from tacbench.errors import InputError, needing_extra
from tacbench.retrying import Failure
from tacbench.workers.local import Workers

_CONNECT_SECONDS = 10
_TASKS_PER_THREAD = 2  # in flight; enough to keep a cluster busy without reading the whole corpus
_FEWEST_IN_FLIGHT = 16  # for a cluster that starts its workers only when there is work

# On each Dask worker, the processes of the work in progress.
_workers_by_id: dict[str, Workers] = {}


class Cluster:
    """`Workers` on each machine of a cluster. `slots` is how many threads should call it, to keep it busy."""

    def __init__(self, scheduler: str, packed: bytes, timeout: float | None = None) -> None:
        with needing_extra("dask", "a scheduler"):
            import distributed
        try:
            if distributed.comm.parse_address(scheduler)[0] in ("tcp", "tls"):
                distributed.comm.get_address_host_port(scheduler)  # a client that fails on this hangs as it closes
            self._client = distributed.Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"cannot reach the Dask scheduler at {scheduler}: {error}") from None
        self._id, self._timeout = uuid.uuid4().hex, timeout
        # A task, unlike scattered data, is computed again if the worker that holds it is lost.
        self._packed = self._client.submit(bytes, packed, pure=False)
        self.slots = max(_FEWEST_IN_FLIGHT, _TASKS_PER_THREAD * sum(self._client.nthreads().values()))

    def attempt(self, task: object) -> Any:
        """What the function returns for a task, or else a Failure. Dask repeats the task of a worker that it loses."""
        arguments = self._id, self._packed, self._timeout, pickle.dumps(task)  # Dask would search a tuple for work
        try:
            return self._client.submit(_on_worker, *arguments, pure=False).result()
        except Exception as error:
            return Failure(f"the cluster could not run it: {error!r}")

    def close(self) -> None:
        with self._client, suppress(OSError):
            self._client.cancel([self._packed])  # and so every task, since each depends on it
            self._client.run(_close, self._id, on_error="ignore")


def _on_worker(work_id: str, packed: bytes, timeout: float | None, task: bytes) -> Any:
    return _workers_by_id.setdefault(work_id, Workers(packed, timeout)).attempt(pickle.loads(task))


def _close(work_id: str) -> None:
    if workers := _workers_by_id.pop(work_id, None):
        workers.close()
