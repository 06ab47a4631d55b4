"""Calling a summarizer in processes of its own, which can be timed out, and can crash, one at a time.

The usual pools cannot stop one hung task, and lose every task when one process dies. So threads do the scheduling,
here or under Dask, and each thread borrows one of these workers.
"""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from multiprocessing import Pipe
from typing import Any

from tacbench.errors import InputError
from tacbench.processes import cause_of_death
from tacbench.retrying import Failure, Kind
from tacbench.runner.attempt import Task
from tacbench.summarizer import AnySummarizer, Summary
from tacbench.user_code.modules import UserCode

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_PULSE_SECONDS = 0.2  # between looks at whether a busy worker is alive


def pack(summarizer: AnySummarizer, code: UserCode | None, name: str) -> bytes:
    """All that a worker needs to call the summarizer."""
    import cloudpickle

    try:
        return pickle.dumps((sys.path, code, cloudpickle.dumps(summarizer)))
    except Exception as error:
        raise InputError(
            f"{name} cannot be sent to a worker ({error}); put it in a file and name it as file.py:function"
        ) from None


class _Worker:
    def __init__(self, threads: int) -> None:
        self.connection, theirs = Pipe()
        lifeline, self._lifeline = Pipe(duplex=False)
        with theirs, lifeline:
            descriptors = theirs.fileno(), lifeline.fileno()
            self.process = subprocess.Popen(
                [sys.executable, "-u", "-P", "-m", "tacbench.runner.worker", *map(str, descriptors)],
                pass_fds=descriptors,
                stdin=subprocess.DEVNULL,
                stdout=2,
                env=dict.fromkeys(_THREAD_LIMITS, str(threads)) | dict(os.environ),
                start_new_session=True,
            )

    def receive(self, timeout: float | None = None) -> Any:
        """Its next message. Its death is watched for, since a child that it forked may keep the connection open."""
        deadline = time.monotonic() + (timeout or math.inf)
        while not self.connection.poll(min(_PULSE_SECONDS, max(0, deadline - time.monotonic()))):
            if self.process.poll() is not None:
                raise EOFError
            if time.monotonic() >= deadline:
                raise TimeoutError
        return self.connection.recv()

    def kill(self) -> int:
        """Ends the worker and all that it started, even what left its process group. Returns its status."""
        import psutil

        if self.process.returncode is None:
            with suppress(psutil.Error):
                for descendant in psutil.Process(self.process.pid).children(recursive=True):
                    with suppress(psutil.Error):
                        descendant.kill()
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.process.pid, signal.SIGKILL)
        return self.process.wait()


class Workers:
    """Processes that hold one packed summarizer. They start when needed, and are reused until one fails."""

    def __init__(self, packed: bytes, timeout: float | None, threads: int) -> None:
        self._packed, self._timeout, self._threads = packed, timeout, threads
        self._idle: list[_Worker] = []
        self._started: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def attempt(self, task: Task) -> Summary | Failure:
        with self._lock:
            if self._closed:
                return Failure("the run was stopped", Kind.FATAL)
            is_new = not self._idle
            worker = _Worker(self._threads) if is_new else self._idle.pop()
            self._started.add(worker)
        try:
            if is_new:
                worker.connection.send_bytes(self._packed)
                if unloadable := worker.receive():  # loading the summarizer is not timed
                    self._retire(worker)
                    return Failure(unloadable)
            worker.connection.send(task)
            outcome: Summary | Failure = worker.receive(self._timeout)
        except TimeoutError:
            self._retire(worker)
            return Failure.overdue(self._timeout)
        except (EOFError, OSError):
            return Failure(f"its process died ({cause_of_death(self._retire(worker))})")
        self._idle.append(worker)
        return outcome

    def _retire(self, worker: _Worker) -> int:
        status = worker.kill()
        with self._lock:
            self._started.discard(worker)
        return status

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._started:
                self._started.pop().kill()
