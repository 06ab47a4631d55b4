"""Counting the cores, ending a process with all that it started, and saying how one ended."""

import math
import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

OBJECTS_BETWEEN_COLLECTIONS = 100_000  # at Python's own rate, the collector searches each import for nothing

most_cores: ContextVar[int | None] = ContextVar("most_cores", default=None)


@contextmanager
def within_cores(jobs: int | None) -> Iterator[None]:
    """Bounds the processes and threads that scoring and checking start. None leaves the bound as it is."""
    token = most_cores.set(jobs or most_cores.get())
    try:
        yield
    finally:
        most_cores.reset(token)


def usable_cores() -> int:
    """Counts the cores that this process may use, within its container's quota and `most_cores`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError), open("/sys/fs/cgroup/cpu.max") as limit:  # noqa: PTH123
        quota, period = map(int, limit.read().split())
        cores = min(cores, math.ceil(quota / period))
    return min(cores, most_cores.get() or cores)


def kill_family(pid: int) -> None:
    """Kills a worker, its descendants and, where there are process groups, the orphans that are left in its own."""
    import psutil

    family = []
    with suppress(psutil.Error):
        worker = psutil.Process(pid)
        if os.getpid() in (pid, worker.ppid()):  # else it has ended, and another has its id
            family = [*worker.children(recursive=True), worker]
    for member in family:
        if member.pid != os.getpid():
            with suppress(psutil.Error):
                member.kill()
    if hasattr(os, "killpg"):
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)


def cause_of_death(status: int) -> str:
    """From an exit status that is negative for a signal."""
    return str(signal.strsignal(-status)) if status < 0 else f"exit status {status}"
