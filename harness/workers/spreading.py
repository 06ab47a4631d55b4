"""Sharing the parts of a large piece of work among processes, with the results in order."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar

from tacbench.processes import usable_cores
from tacbench.retrying import Failure

if TYPE_CHECKING:
    from tacbench.workers.local import Workers

_Part = TypeVar("_Part")
_Result = TypeVar("_Result")

LARGEST_PART = 128  # summaries; bounds the documents in memory, and the work that an interrupted slow metric loses

_SMALLEST_PART, _FEWEST_PARTS = 4, 32
_START_SECONDS = 0.4  # for a worker to start Python and import what it needs
_PARTS_AHEAD = 3  # for each thread; so one slow part holds up no other, and a corpus need not fit in memory


class _Crew:
    """Workers that take any function of ours. After one fails, as from a lack of memory, the rest are let go."""

    def __init__(self) -> None:
        self.size = 0
        self._workers: Workers | None = None

    def hire(self, size: int) -> None:
        from tacbench.workers.local import Workers, pack

        self.size, self._workers = size, self._workers or Workers(pack(_apply, ""))

    def attempt(self, work: Callable[[_Part], _Result], part: _Part) -> _Result | Failure:
        try:
            outcome = self._workers.attempt((work, part)) if self._workers else Failure("they were let go")
        except Exception as error:  # no process can be started, or the work cannot be pickled
            outcome = Failure(repr(error))
        if isinstance(outcome, Failure):
            self.close()
        return outcome

    def close(self) -> None:
        workers, self._workers, self.size = self._workers, None, 0
        if workers:
            workers.close()


_kept: ContextVar[_Crew | None] = ContextVar("kept", default=None)


@contextmanager
def keeping_workers() -> Iterator[None]:
    """Lets the workers that `spread` starts in this block serve its later calls too, with all that they have loaded."""
    with closing(_Crew()) as crew:
        token = _kept.set(_kept.get() or crew)
        try:
            yield
        finally:
            _kept.reset(token)


def part_size(summaries: int) -> int:
    """Says how many summaries to put in a part, so that even a few long ones can be shared out."""
    return max(_SMALLEST_PART, min(LARGEST_PART, summaries // _FEWEST_PARTS))


def spread(work: Callable[[_Part], _Result], parts: Iterable[_Part], count: int) -> Generator[_Result, None, None]:
    """Does our own `work` on each of `count` parts: here, until the time that they take shows that workers would pay.

    A part that fails in a worker is done again here, so the results and the errors are the same either way.
    """
    waiting, seconds = iter(parts), list[float]()
    with closing(_Crew()) as own:
        crew = _kept.get() or own
        while (size := max(crew.size, _workers_that_pay(seconds, count))) < 2 or usable_cores() < 2:
            if len(seconds) == count:
                return
            part, start = next(waiting), time.process_time()
            result = work(part)
            seconds.append(time.process_time() - start)
            yield result
        crew.hire(min(size, usable_cores()))
        with closing(in_order(lambda part: (part, crew.attempt(work, part)), waiting, crew.size)) as outcomes:
            for part, outcome in outcomes:
                yield work(part) if isinstance(outcome, Failure) else outcome


def spread_each(
    work: Callable[[_Part], _Result], topics: Iterable[_Part], count: int, summaries_each: int
) -> list[_Result]:
    """Does the work on each of `count` topics, which `spread` gets several at a time."""
    waiting, size = iter(topics), max(1, part_size(count * summaries_each) // max(1, summaries_each))
    starts = range(0, count, size)
    parts = (list(itertools.islice(waiting, size)) for _ in starts)
    return list(itertools.chain.from_iterable(spread(partial(_each, work), parts, len(starts))))


def in_order(work: Callable[[_Part], _Result], parts: Iterable[_Part], threads: int) -> Generator[_Result, None, None]:
    """Does the work in threads. If it ends early, the caller must release those that still wait, by closing workers."""
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        futures = (pool.submit(work, part) for part in parts)
        ahead = deque(itertools.islice(futures, _PARTS_AHEAD * threads))
        while ahead:
            yield ahead.popleft().result()
            ahead.extend(itertools.islice(futures, 1))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _workers_that_pay(seconds: list[float], count: int) -> int:
    """Counts the workers that would each work for longer than it takes to start. The first part loads what all need."""
    if (done := len(seconds)) < 2:
        return 0
    each = sum(seconds[1:]) / (done - 1)
    starting = _START_SECONDS + max(0, seconds[0] - each)
    return min(count - done, int(each * (count - done) / (2 * starting)))


def _each(work: Callable[[_Part], _Result], topics: Iterable[_Part]) -> list[_Result]:
    return list(map(work, topics))


def _apply(task: tuple[Callable[[Any], Any], Any]) -> Any:
    work, part = task
    return work(part)
