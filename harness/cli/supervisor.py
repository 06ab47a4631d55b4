"""Running a command in a child process, so that `os._exit(0)` or a crash in a user's code cannot pass for success.

The child writes its exit status to a file once its work is done. This process only waits, and imports little.
"""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from tacbench.processes import cause_of_death

_STOPS = (signal.SIGINT, signal.SIGTERM)
_VARIABLE = "TACBENCH_SUPERVISOR"  # gives the child this process's id, and the file
_DIED = 3  # the exit status for a system that failed
_PULSE_SECONDS = 0.1  # between the child's looks at whether this process lives


def supervised() -> Callable[[int], None]:
    """Returns only in the child, with the function that records the exit status."""
    if given := os.environ.pop(_VARIABLE, ""):
        supervisor, _, path = given.partition(" ")
        threading.Thread(target=_end_with, args=[int(supervisor), path], daemon=True).start()
        return lambda status: _record(status, path)
    try:
        descriptor, path = tempfile.mkstemp(prefix="tacbench-")
    except OSError:  # with no temporary folder, it runs unwatched
        return lambda status: None
    os.close(descriptor)
    status = _supervise(path)
    _remove(path)
    os._exit(status)


def _supervise(path: str) -> int:
    child = subprocess.Popen(
        [sys.executable, "-P", "-m", "tacbench", *sys.argv[1:]],
        env=os.environ | {_VARIABLE: f"{os.getpid()} {path}"},
        close_fds=False,  # an argument may be a pipe, as in <(zcat run.gz)
    )

    def pass_on(number: int, _: object) -> None:
        with suppress(ValueError):  # Windows cannot send Ctrl-C, but its console gives that to both
            child.send_signal(number)

    for stop in _STOPS:
        signal.signal(stop, pass_on)
    ending = child.wait()
    with suppress(OSError):
        if recorded := os.stat(path).st_size:  # noqa: PTH116
            return recorded - 1
    if -ending in _STOPS:
        return 128 - ending
    with suppress(OSError):
        cause = f"the process died before it had finished ({cause_of_death(ending)}), as when a system or metric calls"
        advice = "os._exit, crashes or runs out of memory. --resume goes on from any saved summaries."
        os.write(2, f"tacbench: {cause} {advice}\n".encode())
    return _DIED


def _record(status: int, path: str) -> None:
    """As the file's length, which can be set even on a full disk."""
    with suppress(OSError):
        os.truncate(path, status % 256 + 1)


def _end_with(supervisor: int, path: str) -> None:
    import psutil

    with suppress(psutil.Error):
        parent = psutil.Process(supervisor)
        while parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_PULSE_SECONDS)
    _remove(path)
    os._exit(_DIED)


def _remove(path: str) -> None:
    with suppress(OSError):
        os.unlink(path)  # noqa: PTH108
