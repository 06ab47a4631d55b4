"""Calling a summarizer in processes of its own, which can be timed out, and can crash, one at a time.

A pool from joblib or Dask cannot stop one hung task, and joblib's loses every task when one process dies.
They therefore schedule threads, and each thread borrows one of these workers.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from multiprocessing import Pipe

from tacbench.errors import InputError
from tacbench.runner.attempt import Outcome, Task
from tacbench.summarizer import Summarizer
from tacbench.user_code.functions import SourceFile

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def pack(summarizer: Summarizer, source: SourceFile | None, name: str) -> bytes:
    """All that a worker needs to call the summarizer."""
    import cloudpickle

    try:
        return pickle.dumps((sys.path, source, cloudpickle.dumps(summarizer)))
    except (TypeError, AttributeError, pickle.PicklingError) as error:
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

    def attempt(self, task: Task) -> Outcome:
        with self._lock:
            if self._closed:
                return Outcome(task.docset.key, failure="the run was stopped", refused=True)
            is_new = not self._idle
            worker = _Worker(self._threads) if is_new else self._idle.pop()
            self._started.add(worker)
        try:
            outcome = self._ask(worker, task, is_new)
        except (EOFError, OSError):
            status = worker.kill()
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            outcome = f"its process died ({cause})"
        if isinstance(outcome, Outcome):
            self._idle.append(worker)
            return outcome
        worker.kill()
        with self._lock:
            self._started.discard(worker)
        return Outcome(task.docset.key, failure=outcome)

    def _ask(self, worker: _Worker, task: Task, is_new: bool) -> Outcome | str:
        """The outcome, or why the worker is of no more use. Loading the summarizer is not timed."""
        if is_new:
            worker.connection.send_bytes(self._packed)
            if failure := worker.connection.recv():
                return str(failure)
        worker.connection.send(task)
        if not worker.connection.poll(self._timeout):
            return f"it timed out after {self._timeout:g} s"
        outcome: Outcome = worker.connection.recv()
        return outcome

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._started:
                self._started.pop().kill()
