"""Calling a function in processes of its own, which can be timed out, and can crash, one at a time.

The usual pools cannot stop one hung task, lose every task when one process dies, and either fork or run the caller's
script again. So threads do the scheduling, here or under Dask, and each thread borrows one of these workers.
"""

import math
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, cast

from tacbench.errors import InputError
from tacbench.processes import cause_of_death, kill_family
from tacbench.retrying import Failure, FailureKind
from tacbench.user_code.modules import UserCode

GREETING = b"tacbench worker\n"
"""Opens a worker's replies, and sets them apart from whatever Python's own start-up printed."""

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
_PULSE_SECONDS = 0.2  # between looks at whether a busy worker is alive


def pack(work: Callable[[Any], Any], name: str, code: UserCode | None = None) -> bytes:
    """All that a worker needs to call the function, with the user's code inside which to do so."""
    import cloudpickle

    try:
        return pickle.dumps((sys.path, code, cloudpickle.dumps(work)))
    except Exception as error:
        raise InputError(
            f"{name} cannot be sent to a worker ({error}); put it in a file and name it as file.py:function"
        ) from None


def send(stream: IO[bytes], message: object) -> None:
    """Writes a message as bytes, so that it can be taken off the stream without being loaded."""
    pickle.dump(pickle.dumps(message), stream)
    stream.flush()


def forward(stream: IO[bytes], inbox: queue.SimpleQueue[bytes]) -> None:
    """Puts each message of a stream in a queue, until the stream ends."""
    with stream, suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            inbox.put(pickle.load(stream))


class _Worker:
    """A process that is spoken to through its standard input and output, which every system can pass on."""

    def __init__(self, threads: int) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-u", "-P", "-m", "tacbench.workers.program"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=dict.fromkeys(_THREAD_LIMITS, str(threads)) | dict(os.environ),
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=[self._process.stdout], daemon=True).start()

    def _listen(self, stream: IO[bytes]) -> None:
        any(line.endswith(GREETING) for line in stream)
        forward(stream, self._replies)

    def ask(self, message: object, timeout: float | None = None) -> Any:
        """Waits for its reply. Its death is watched for, since a child of its own may keep the stream open."""
        send(self._requests, message)
        deadline = time.monotonic() + (timeout or math.inf)
        while (left := deadline - time.monotonic()) > 0:
            with suppress(queue.Empty):
                return pickle.loads(self._replies.get(timeout=min(_PULSE_SECONDS, left)))
            if self._process.poll() is not None:
                raise EOFError
        raise TimeoutError

    def kill(self) -> int:
        """Ends the worker and all that it started. Returns its status."""
        kill_family(self._process.pid)
        with suppress(OSError):
            self._requests.close()
        return self._process.wait()


class Workers:
    """Processes that hold one packed function. They start when needed, and are reused until one fails."""

    def __init__(self, packed: bytes, timeout: float | None = None, threads: int = 1) -> None:
        self._packed, self._timeout, self._threads = packed, timeout, threads
        self._idle: list[_Worker] = []
        self._started: set[_Worker] = set()
        self._lock = threading.Lock()
        self._closed = False

    def attempt(self, task: object) -> Any:
        """What the function returns for a task, or else a Failure. Any number of threads may call this."""
        with self._lock:
            if self._closed:
                return Failure("the work was stopped", FailureKind.FATAL)
            is_new = not self._idle
            worker = _Worker(self._threads) if is_new else self._idle.pop()
            self._started.add(worker)
        try:
            if is_new and (unloadable := worker.ask(self._packed)):  # loading is not timed
                self._retire(worker)
                return unloadable
            outcome = worker.ask(task, self._timeout)
        except TimeoutError:
            self._retire(worker)
            return Failure.overdue(self._timeout)
        except (EOFError, OSError, ValueError):  # the last is from a stream that `close` has closed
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
