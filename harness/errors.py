"""The errors that a user can act on."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field


class InputError(ValueError):
    """Bad input or usage. The message names the file, the place and the cause."""


class NeedsTrainingError(InputError):
    """A system that learns was given no examples, and has no weights to fall back on."""


class UnscorableError(InputError):
    """A metric cannot score one summary. `item` is its index in the batch, for the caller to turn into a name."""

    def __init__(self, item: int, cause: str) -> None:
        super().__init__(f"item {item}: {cause}")
        self.item, self.cause = item, cause

    def __reduce__(self) -> tuple[object, ...]:
        return UnscorableError, (self.item, self.cause)


class SystemFailedError(RuntimeError):
    """A summarizer raised, hung or returned something that is not a summary."""


@dataclass
class Problems:
    """Where a reader reports bad input. The first problem is raised, unless all are being collected."""

    collect: bool = False
    found: list[str] = field(default_factory=list)

    def add(self, message: str) -> None:
        if not self.collect:
            raise InputError(message) from None
        self.found.append(message)

    @contextmanager
    def noted(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.add(str(error))


@contextmanager
def renumbering(items: Sequence[int]) -> Iterator[None]:
    """Gives an error from a part of a batch its number in the whole. `items` has each one's."""
    try:
        yield
    except UnscorableError as error:
        raise UnscorableError(items[error.item], error.cause) from error.__cause__


@contextmanager
def needing_extra(extra: str, purpose: str) -> Iterator[None]:
    """Turns a failed import in the block into the line that installs the extra."""
    try:
        yield
    except ImportError as error:
        advice = f"pip install '.[{extra}]' in tacbench's folder"
        raise InputError(f"{purpose} needs the extra `{extra}` ({error}): {advice}") from None


def listing(names: Iterable[object], most: int = 5) -> str:
    """The first few names, for a message."""
    every = [str(name) for name in names]
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")


def require_run(name: str, run_names: Collection[str]) -> None:
    if name not in run_names:
        raise InputError(f"{name!r} is not among the runs: {listing(dict.fromkeys(run_names), 20)}")


def refuse_shared_names(run_names: Iterable[str]) -> None:
    if shared := [name for name, count in Counter(run_names).items() if count > 1]:
        raise InputError(
            f"two runs are named {listing(map(repr, shared))}; give a stored run as NAME=PATH to rename it"
        )
