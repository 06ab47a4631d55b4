"""How the process ends: 0 only if everything was done, 1 only for a regression, and never with a hang."""

import gc
import mmap
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

from tacbench.cli.output import BAD_INPUT, INTERNAL_ERROR, SYSTEM_FAILED, say
from tacbench.cli.streams import reserve_streams
from tacbench.errors import InputError, SystemFailedError
from tacbench.processes import cause_of_death, when_orphaned

_STOPS = (signal.SIGINT, signal.SIGTERM)
_UNDECIDED = 255
_ECHO_SECONDS = 0.5  # a terminal's Ctrl-C comes twice: directly, and through the supervisor
_LINGER_SECONDS = 5  # for the threads, child processes and exit handlers that a user's code leaves behind


def run_to_exit(command: Callable[[], None]) -> NoReturn:
    results = reserve_streams()
    decision = mmap.mmap(-1, 1)  # shared with the supervisor
    decision[0] = _UNDECIDED
    may_run_user_code = "check" in sys.argv[1:2] or any(":" in argument for argument in sys.argv[1:])
    if may_run_user_code and hasattr(os, "fork"):
        _fork_supervised(decision)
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
    decision[0] = status
    if not may_run_user_code:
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


def _fork_supervised(decision: mmap.mmap) -> None:
    """Returns in a child. The parent only waits, so that `os._exit(0)` in a user's code cannot pass for success."""
    lifeline, held_end = os.pipe()
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    child = os.fork()
    if child == 0:
        os.close(held_end)
        when_orphaned(lifeline, lambda: os._exit(SYSTEM_FAILED))
        return

    def forward(number: int, _: object) -> None:
        with suppress(ProcessLookupError):
            os.kill(child, number)

    for stop in _STOPS:
        signal.signal(stop, forward)
    ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if decision[0] != _UNDECIDED:
        os._exit(decision[0])
    if -ending in _STOPS:
        os._exit(128 - ending)
    say(
        f"tacbench: the process died before it had finished ({cause_of_death(ending)}), as when a system or metric "
        "calls os._exit, crashes or runs out of memory. --resume goes on from any saved summaries."
    )
    os._exit(SYSTEM_FAILED)


def _interrupt_on_signals() -> None:
    last = -_ECHO_SECONDS

    def interrupt(*_: object) -> None:
        nonlocal last
        if time.monotonic() - last >= _ECHO_SECONDS:
            last = time.monotonic()
            raise KeyboardInterrupt

    for stop in _STOPS:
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
