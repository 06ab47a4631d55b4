"""Tying a child process's life to its parent's, and saying how one ended."""

import os
import signal
import threading
from collections.abc import Callable


def when_orphaned(lifeline: int, end: Callable[[], None]) -> None:
    """Calls `end` once the parent's end of this pipe closes, as it does even if the parent is killed outright."""

    def watch() -> None:
        os.read(lifeline, 1)
        end()

    threading.Thread(target=watch, daemon=True).start()


def cause_of_death(status: int) -> str:
    """From an exit status that is negative for a signal."""
    return str(signal.strsignal(-status)) if status < 0 else f"exit status {status}"
