"""`tacbench.metric`: what a user can say about a function of theirs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, overload

MetricFunction = Callable[..., float | None]


@dataclass(frozen=True)
class Declared:
    """A function and what was said of it. It can still be called as before."""

    function: MetricFunction
    higher_is_better: bool = True
    name: str = ""
    worst: float | None = None
    cached: bool = False
    version: str | int | None = None

    def __call__(self, *arguments: Any, **keywords: Any) -> float | None:
        return self.function(*arguments, **keywords)


@overload
def metric(
    *,
    higher_is_better: bool = ...,
    name: str = ...,
    worst: float | None = ...,
    cached: bool = ...,
    version: str | int | None = ...,
) -> Callable[[MetricFunction], Declared]: ...
@overload
def metric(
    function: MetricFunction,
    *,
    higher_is_better: bool = ...,
    name: str = ...,
    worst: float | None = ...,
    cached: bool = ...,
    version: str | int | None = ...,
) -> Declared: ...
def metric(
    function: MetricFunction | None = None,
    *,
    higher_is_better: bool = True,
    name: str = "",
    worst: float | None = None,
    cached: bool = False,
    version: str | int | None = None,
) -> Declared | Callable[[MetricFunction], Declared]:
    """Declares a function as a metric. One for which the defaults are right needs no declaring.

    Args:
        function: Returns a number, or None where it does not apply. It takes by name whichever it needs of
            `summary`, `references`, `documents`, `docset` and `row`.
        higher_is_better: False for a count or rate of faults.
        name: What tables call it, in place of the function's name.
        worst: The score of an empty summary, for which the function is then not called.
        cached: Whether to keep its scores on disk. It needs a `version`.
        version: Stands for all that decides its scores beside its source, such as a model or a data file.
            Change it when they change.
    """
    declare = partial(
        Declared, higher_is_better=higher_is_better, name=name, worst=worst, cached=cached, version=version
    )
    return declare if function is None else declare(function)
