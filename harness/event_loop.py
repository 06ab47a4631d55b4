"""Awaiting coroutines from ordinary code, on one event loop that lasts as long as the process.

The loop has a thread of its own. So it works where another is already running, as in a notebook, a client that is
bound to it stays usable from call to call, and a time-out holds even if a coroutine blocks the loop.
"""

import asyncio
import os
import threading
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from tacbench.retrying import AttemptError, Failure

_T = TypeVar("_T")

_BLOCKED_SECONDS = 1.0  # a loop that does not answer for so long is given up
_MOST_THREADS = 1024  # for asyncio.to_thread, whose own bound is a few more than the cores, whatever the jobs

_loops: dict[int, asyncio.AbstractEventLoop] = {}  # by process, since a fork does not copy the loop's thread
_lock = threading.Lock()


class Awaiter:
    """Awaits calls for any number of threads, each for at most `timeout` seconds."""

    def __init__(self, timeout: float | None = None) -> None:
        self._timeout = timeout
        self._calls: set[_Call] = set()

    def result(self, start: Callable[[], Awaitable[_T]]) -> _T:
        """Calls `start` on the loop, and returns or raises what its awaitable does."""
        while True:
            call = _Call(start, _shared_loop())
            self._calls.add(call)
            is_finished = call.finished.wait(self._timeout)
            self._calls.discard(call)
            if is_finished:
                value: _T = call.result()
                return value
            call.cancel()
            if not call.was_held_up():
                raise AttemptError(*Failure.overdue(self._timeout))

    def close(self) -> None:
        """Cancels the calls in progress."""
        for call in list(self._calls):
            call.cancel()


class _Call:
    def __init__(self, start: Callable[[], Awaitable[Any]], loop: asyncio.AbstractEventLoop) -> None:
        self.finished = threading.Event()
        self._loop = loop
        self._task: asyncio.Task[None] | None = None
        self._value: Any = None
        self._error: BaseException | None = None
        loop.call_soon_threadsafe(self._begin, start)

    def _begin(self, start: Callable[[], Awaitable[Any]]) -> None:
        self._task = self._loop.create_task(self._await(start))

    async def _await(self, start: Callable[[], Awaitable[Any]]) -> None:
        try:
            self._value = await start()
        except BaseException as error:
            self._error = error
        self.finished.set()

    def result(self) -> Any:
        if self._error:
            raise self._error
        return self._value

    def cancel(self) -> None:
        self._loop.call_soon_threadsafe(lambda: self._task and self._task.cancel())

    def was_held_up(self) -> bool:
        """Whether another call blocks the loop. Later calls get a new loop if any does."""
        answered = threading.Event()
        self._loop.call_soon_threadsafe(answered.set)
        if answered.wait(_BLOCKED_SECONDS):
            return False
        with _lock:
            if _loops.get(os.getpid()) is self._loop:
                del _loops[os.getpid()]
        return asyncio.current_task(self._loop) not in (self._task, None)


def _shared_loop() -> asyncio.AbstractEventLoop:
    with _lock:
        loop = _loops.get(os.getpid())
        if loop is None or threading.current_thread().name == _thread_name(loop):
            # Code on the loop cannot wait for that same loop.
            fresh = asyncio.new_event_loop()
            threading.Thread(target=_serve, args=[fresh], name=_thread_name(fresh), daemon=True).start()
            _loops.setdefault(os.getpid(), fresh)
            return fresh
        return loop


def _thread_name(loop: asyncio.AbstractEventLoop) -> str:
    return f"tacbench-loop-{id(loop)}"


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    asyncio.set_event_loop(loop)
    loop.set_default_executor(ThreadPoolExecutor(_MOST_THREADS))
    while True:
        with suppress(SystemExit, KeyboardInterrupt):  # a task that raises either one stops its loop
            loop.run_forever()
