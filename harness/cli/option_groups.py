"""Letting a command take a dataclass of options that several commands share."""

import dataclasses
import inspect
from collections.abc import Callable
from contextlib import ExitStack, nullcontext
from functools import wraps
from typing import Any


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Shows typer each dataclass parameter's fields as options, and hands the command the dataclass.

    A group with a method `in_force` has that block around the command. Groups may share an option.
    """
    parameters = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in parameters.items() if dataclasses.is_dataclass(each.annotation)
    }
    own = [each for name, each in parameters.items() if name not in groups]
    shared = {name: each for group in groups.values() for name, each in inspect.signature(group).parameters.items()}

    @wraps(command)
    def grouped(**values: Any) -> None:
        with ExitStack() as stack:
            for name, group in groups.items():
                values[name] = group(**{field.name: values[field.name] for field in dataclasses.fields(group)})
                stack.enter_context(getattr(values[name], "in_force", nullcontext)())
            command(**{name: values[name] for name in parameters})

    flat = [each.replace(kind=inspect.Parameter.KEYWORD_ONLY) for each in [*own, *shared.values()]]
    grouped.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    grouped.__annotations__ = {each.name: each.annotation for each in flat}
    return grouped
