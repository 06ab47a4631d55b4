"""How the process ends: 0 only if everything was done, 1 only for a regression, and never with a hang."""

import gc
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NoReturn

from tacbench.cli.output import BAD_INPUT, INTERNAL_ERROR, SYSTEM_FAILED, say
from tacbench.cli.streams import reserve_streams
from tacbench.errors import InputError, SystemFailedError

_ECHO_SECONDS = 0.5  # a terminal's Ctrl-C comes twice: directly, and through the supervisor
_LINGER_SECONDS = 5  # for the threads, child processes and exit handlers that a user's code leaves behind


def run_to_exit(command: Callable[[], None], record: Callable[[int], None] | None) -> NoReturn:
    """`record` gives the exit status to the supervisor, which there is if a user's code may run."""
    results = reserve_streams()
    _interrupt_on_signals()
    status = 0
    try:
        with reporting_errors():
            try:
                command()
            finally:
                sys.stdout = sys.stderr
                results.flush()
    except SystemExit as exit:
        status = int(exit.code or 0)
    if record:
        record(status)
    else:
        gc.freeze()  # nothing of ours waits to be finalized, so the last collection is wasted
    _exit_in_time(status)


@contextmanager
def reporting_errors(*passing: type[Exception]) -> Iterator[None]:
    """Turns any error but those `passing` into a message and its exit status. Python and typer would exit 1."""
    try:
        yield
    except SystemExit:
        raise
    except passing:
        raise
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BaseException as error:
        if os.environ.get("TACBENCH_DEBUG"):
            import traceback

            say(traceback.format_exc())
        message, status = _explained(error)
        say(f"tacbench: {message}")
        sys.exit(status)


def _explained(error: BaseException) -> tuple[str, int]:
    match error:
        case InputError():
            return str(error), BAD_INPUT
        case SystemFailedError():
            return str(error), SYSTEM_FAILED
        case OSError(strerror=str(cause), filename=path):
            return f"{path}: {cause}" if path else cause, BAD_INPUT
        case MemoryError():
            return "out of memory", BAD_INPUT
    return f"internal error: {type(error).__name__}: {error} (TACBENCH_DEBUG=1 shows where)", INTERNAL_ERROR


def _interrupt_on_signals() -> None:
    last = -_ECHO_SECONDS

    def interrupt(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last >= _ECHO_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, interrupt)


def _exit_in_time(status: int) -> NoReturn:
    def end() -> None:
        if multiprocessing := sys.modules.get("multiprocessing"):
            for child in multiprocessing.active_children():
                child.kill()
        os._exit(status)

    timer = threading.Timer(_LINGER_SECONDS, end)
    timer.daemon = True
    timer.start()
    sys.exit(status)
