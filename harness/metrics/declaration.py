"""`tacbench.metric`: what a user can say about a function of theirs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, overload


@dataclass(frozen=True)
class Declared:
    """A function and what was said of it. It can still be called as before."""

    function: Callable[..., float | None]
    higher_is_better: bool = True
    name: str = ""
    worst: float | None = None
    cached: bool = False

    def __call__(self, *arguments: Any, **keywords: Any) -> float | None:
        return self.function(*arguments, **keywords)


@overload
def metric(
    *, higher_is_better: bool = ..., name: str = ..., worst: float | None = ..., cached: bool = ...
) -> Callable[[Callable[..., float | None]], Declared]: ...
@overload
def metric(
    function: Callable[..., float | None],
    *,
    higher_is_better: bool = ...,
    name: str = ...,
    worst: float | None = ...,
    cached: bool = ...,
) -> Declared: ...
def metric(
    function: Callable[..., float | None] | None = None,
    *,
    higher_is_better: bool = True,
    name: str = "",
    worst: float | None = None,
    cached: bool = False,
) -> Declared | Callable[[Callable[..., float | None]], Declared]:
    """Declares a function as a metric. One for which the defaults are right needs no declaring.

    Args:
        function: Returns a number, and takes by name whichever it needs of `summary`, `references`,
            `documents` and `docset`.
        higher_is_better: False for a count or rate of faults.
        name: What tables call it, in place of the function's name.
        worst: The score of an empty summary, for which the function is then not called.
        cached: Whether to keep its scores on disk, by the texts and the source of the function's file.
    """
    declare = partial(Declared, higher_is_better=higher_is_better, name=name, worst=worst, cached=cached)
    return declare if function is None else declare(function)
