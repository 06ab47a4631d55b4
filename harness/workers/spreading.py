"""Sharing the parts of a large piece of work among processes, with the results in order."""

import itertools
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable
from contextlib import closing, suppress
from typing import TYPE_CHECKING, TypeVar

from tacbench.errors import InputError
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


def part_size(summaries: int) -> int:
    """Says how many summaries to put in a part, so that even a few long ones can be shared out."""
    return max(_SMALLEST_PART, min(LARGEST_PART, summaries // _FEWEST_PARTS))


def spread(work: Callable[[_Part], _Result], parts: Iterable[_Part], count: int) -> Generator[_Result, None, None]:
    """Does our own `work` on each of `count` parts: here, until the time that they take shows that workers would pay.

    A part that fails in a worker is done again here, so the results and the errors are the same either way.
    """
    waiting, seconds = iter(parts), []
    for part in waiting:
        start = time.process_time()
        result = work(part)
        seconds.append(time.process_time() - start)
        yield result
        if (paying := _workers_that_pay(seconds, count)) > 1 and (cores := usable_cores()) > 1:
            yield from _in_workers(work, waiting, min(paying, cores))


def in_order(
    work: Callable[[_Part], _Result], parts: Iterable[_Part], threads: int, stop: Callable[[], None]
) -> Generator[_Result, None, None]:
    """Does the work in threads. However that ends, it calls `stop`, which must release those that still wait."""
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
        stop()


def _workers_that_pay(seconds: list[float], count: int) -> int:
    """Counts the workers that would each work for longer than it takes to start. The first part loads what all need."""
    if (done := len(seconds)) < 2:
        return 0
    each = sum(seconds[1:]) / (done - 1)
    starting = _START_SECONDS + max(0, seconds[0] - each)
    return min(count - done, int(each * (count - done) / (2 * starting)))


def _in_workers(work: Callable[[_Part], _Result], parts: Iterable[_Part], count: int) -> Generator[_Result, None, None]:
    from tacbench.workers.local import Workers, pack

    try:
        workers = Workers(pack(work, ""))
    except InputError:
        yield from map(work, parts)
        return
    with closing(in_order(lambda part: (part, _attempt(workers, part)), parts, count, workers.close)) as outcomes:
        for part, outcome in outcomes:
            yield work(part) if isinstance(outcome, Failure) else outcome


def _attempt(workers: "Workers", part: object) -> "_Result | Failure":
    """After one failure, as from a lack of memory, the rest of the work is left to this process."""
    outcome: _Result | Failure = Failure("no worker could be started")
    with suppress(OSError):
        outcome = workers.attempt(part)
    if isinstance(outcome, Failure):
        workers.close()
    return outcome
