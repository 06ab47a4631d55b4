"""The one policy for work that can fail or wait: how much overlaps, what is tried again, and when to give up."""

import queue
import threading
from collections.abc import Callable, Generator, Iterable
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple, TypeVar

from tacbench.errors import InputError, SystemFailedError, listing

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 30  # seconds before a retry; each pause is twice the last
_LONGEST_WAIT = 120  # seconds that a server may ask one item to wait, in all
_OUTAGES_IN_A_ROW = 3  # items that a server may turn away, through all their retries, before the rest are left
_LONGEST_TIMEOUT = 1_000_000  # seconds; the system's timers take no more
_CAUSES_SHOWN = 3


class FailureKind(Enum):
    """What a failure says about trying again."""

    UNKNOWN = auto()
    BAD_REPLY = auto()
    UNAVAILABLE = auto()
    RATE_LIMITED = auto()
    CROWDED = auto()  # it could succeed with fewer items in hand
    REJECTED = auto()  # the same attempt would fail again
    BAD_INPUT = auto()  # likewise, and the fault is the user's
    FATAL = auto()  # every other item would fail too


# A kind that is not here is never retried. Eight pauses outlast a limit that is counted by the minute.
_DEFAULT_RETRIES = {
    FailureKind.UNKNOWN: 0,
    FailureKind.BAD_REPLY: 2,
    FailureKind.UNAVAILABLE: 3,
    FailureKind.RATE_LIMITED: 8,
    FailureKind.CROWDED: 2,
}


class Failure(NamedTuple):
    """Why an attempt gave nothing. `wait` is the seconds that a server asked for."""

    cause: str
    kind: FailureKind = FailureKind.UNKNOWN
    wait: float = 0

    @classmethod
    def overdue(cls, timeout: float | None) -> "Failure":
        return cls(f"it timed out after {timeout:g} s")


class AttemptError(SystemFailedError):
    """Raised by code that knows what kind of failure it has met."""

    def __init__(self, cause: str, kind: FailureKind = FailureKind.UNKNOWN, wait: float = 0) -> None:
        super().__init__(cause)
        self.failure = Failure(cause, kind, wait)


@dataclass(frozen=True)
class Patience:
    """How many items are in hand at once, the seconds for each attempt, and how many attempts may follow the first.

    None leaves the choice to the work, or for `retries` to the kind of failure.
    """

    jobs: int | None = None
    timeout: float | None = None
    retries: int | None = None

    def __post_init__(self) -> None:
        if (self.jobs is not None and self.jobs < 1) or (self.retries or 0) < 0:
            raise InputError("jobs must be 1 or more, and retries 0 or more")
        if self.timeout is not None and not 0 < self.timeout <= _LONGEST_TIMEOUT:
            raise InputError(f"the timeout must be above 0 and at most {_LONGEST_TIMEOUT:,} seconds")

    def otherwise(self, fallback: "Patience") -> "Patience":
        """These settings, and the fallback's where they have none."""
        retries = fallback.retries if self.retries is None else self.retries
        return Patience(self.jobs or fallback.jobs, self.timeout or fallback.timeout, retries)


command_patience: ContextVar[Patience] = ContextVar("command_patience", default=Patience())  # noqa: B039
"""What the command in progress was given, for metrics that wait too."""


@dataclass
class _Shared:
    """What items that are in hand together know of each other. `room` is how many attempts may overlap."""

    room: int = 1
    stop: threading.Event = field(default_factory=threading.Event)
    successes: int = 0
    _running: int = 0
    _changed: threading.Condition = field(default_factory=threading.Condition)

    def in_turn(self, attempt: Callable[[_Item], _Result], item: _Item) -> tuple[_Result, bool]:
        """Makes an attempt once there is room. Gives its outcome, and whether it was crowded out by others."""
        with self._changed:
            self._changed.wait_for(lambda: self._running < self.room)
            self._running += 1
            room = self.room
        try:
            outcome = attempt(item)
            if is_crowded_out := isinstance(outcome, Failure) and outcome.kind is FailureKind.CROWDED and room > 1:
                self.room = min(self.room, room // 2)
            return outcome, is_crowded_out
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify()


def with_retries(
    attempt: Callable[[_Item], _Result | Failure], item: _Item, retries: int | None, shared: _Shared | None = None
) -> _Result | Failure:
    """The first result, or else the last failure."""
    shared = shared or _Shared()
    failures, asked, successes = 0, 0.0, shared.successes
    while True:
        outcome, is_crowded_out = shared.in_turn(attempt, item)
        if not isinstance(outcome, Failure) or outcome.kind not in _DEFAULT_RETRIES:
            return outcome
        if outcome.wait > _LONGEST_WAIT:
            return Failure(f"{outcome.cause} (it asks for a wait of {outcome.wait:,.0f} s)", FailureKind.FATAL)
        if outcome.kind is FailureKind.RATE_LIMITED and retries is None and shared.successes > successes:
            # The server is serving others, so this item has only lost its turn.
            failures, asked, successes = 0, 0.0, shared.successes
        pause = max(outcome.wait, min(_FIRST_PAUSE * 2 ** min(failures, 20), _LONGEST_PAUSE))
        failures += not is_crowded_out or retries == 0
        asked += outcome.wait
        allowed = _DEFAULT_RETRIES[outcome.kind] if retries is None else retries
        if failures > allowed or asked > _LONGEST_WAIT or shared.stop.wait(pause):
            return outcome


def attempt_all(
    attempt: Callable[[_Item], _Result | Failure], items: Iterable[_Item], patience: Patience
) -> Generator[tuple[_Item, _Result | Failure], None, None]:
    """Each item with its outcome, as it finishes. `attempt` itself keeps to the time-out.

    Once the rest would only fail, no more are begun, but those in hand finish, since they may be paid for.
    """
    shared, outages = _Shared(room=patience.jobs or 1), 0

    def persist(item: _Item) -> _Result | Failure:
        return with_retries(attempt, item, patience.retries, shared)

    try:
        for item, outcome in _overlapped(persist, items, patience.jobs or 1, shared.stop):
            kind = outcome.kind if isinstance(outcome, Failure) else None
            shared.successes += kind is None
            is_outage = kind in (FailureKind.UNAVAILABLE, FailureKind.RATE_LIMITED) and patience.retries != 0
            outages = outages + 1 if is_outage else 0
            if kind is FailureKind.FATAL or outages >= _OUTAGES_IN_A_ROW:
                shared.stop.set()
            yield item, outcome
    finally:
        shared.stop.set()


def _overlapped(
    work: Callable[[_Item], _Result], items: Iterable[_Item], jobs: int, stop: threading.Event
) -> Generator[tuple[_Item, _Result], None, None]:
    """Items are read one ahead, so that a corpus need not fit in memory. One job runs in the caller's thread."""
    # The threads are daemons, unlike an executor's, so that an interrupted command need not wait for them.
    finished: queue.SimpleQueue[tuple[_Item, _Result] | BaseException] = queue.SimpleQueue()

    def report(item: _Item) -> None:
        try:
            finished.put((item, work(item)))
        except BaseException as error:
            finished.put(error)

    def collect() -> tuple[_Item, _Result]:
        if isinstance(done := finished.get(), BaseException):
            raise done
        return done

    in_hand = 0
    for item in items:
        while in_hand == jobs or not finished.empty():
            yield collect()
            in_hand -= 1
        if stop.is_set():
            break
        if jobs == 1:
            yield item, work(item)
        else:
            threading.Thread(target=report, args=[item], daemon=True).start()
            in_hand += 1
    for _ in range(in_hand):
        yield collect()


def describe_failures(what: str, failures: Iterable[tuple[object, Failure]], untried: int) -> str:
    """Where the work failed, and the first few causes."""
    places: dict[str, list[object]] = {}
    for place, failure in failures:
        places.setdefault(failure.cause, []).append(place)
    parts = [f"{what} failed on {listing((place for group in places.values() for place in group), 20)}"]
    parts += [f"{listing(group)}: {cause}" for cause, group in list(places.items())[:_CAUSES_SHOWN]]
    if untried:
        parts.append(f"{untried:,} more were not tried, since they would have failed too.")
    return "\n\n".join(parts)
