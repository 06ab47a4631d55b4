"""Recognising a function that was passed from Python, and so has no spec that says what it is."""

import dis
import inspect
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import partial
from pathlib import PurePath
from types import CodeType, FunctionType
from typing import Any

from tacbench.model import digest

_SCALARS = (str, bytes, int, float, type(None), PurePath, Enum)
_DEEPEST = 6


def settings_of(function: Callable[..., Any]) -> dict[str, Any]:
    """What a function was made with, as JSON: a partial's arguments, an object's, or a closure's constants."""
    if isinstance(function, partial):
        positional = {str(place): value for place, value in enumerate(function.args)}
        return settings_of(function.func) | _each_described(positional | function.keywords)
    if isinstance(function, FunctionType):
        assigned = {step.argval for step in dis.get_instructions(function) if step.opname == "STORE_DEREF"}
        cells = {name: value for name, value in _closure(function).items() if name not in assigned}
        # A closure's lists and dicts are more often its working state than its settings.
        constants = {name: value for name, value in cells.items() if isinstance(value, (*_SCALARS, tuple))}
        return _each_described(constants)
    return _each_described(_constructor_arguments(getattr(function, "__self__", function)))


def code_digest(function: Callable[..., Any]) -> str:
    """Changes with the function's code and defaults, and with the values and neighbouring functions that it names."""
    while isinstance(function, partial):
        function = function.func
    first = getattr(function, "__func__", function)
    waiting: list[object] = [first if isinstance(first, FunctionType) else type(first).__call__]
    seen, parts = set(), []
    while waiting:
        current = waiting.pop()
        if not isinstance(current, FunctionType) or current in seen:
            continue
        seen.add(current)
        steps, names = _steps(current.__code__)
        used = {name: current.__globals__[name] for name in names if name in current.__globals__}
        named = {name: value for name, value in used.items() if isinstance(value, (*_SCALARS, FunctionType))}
        named |= _closure(current)
        parts.append(_described([steps, named, current.__defaults__, current.__kwdefaults__]))
        waiting += [value for value in named.values() if getattr(value, "__module__", None) == current.__module__]
    return digest(parts)


def _steps(code: CodeType) -> tuple[str, list[str]]:
    """A digest of what the code does, wherever it stands in its file, and the global names that it uses."""
    inner = [_steps(value) for value in code.co_consts if isinstance(value, CodeType)]
    constants = _described([value for value in code.co_consts if not isinstance(value, CodeType)])
    names = [*code.co_names, *(name for _, used in inner for name in used)]
    return digest([code.co_code.hex(), constants, names, [steps for steps, _ in inner]]), names


def _closure(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            values[name] = cell.cell_contents
    return values


def _constructor_arguments(instance: object) -> dict[str, Any]:
    """The attributes that are named as its constructor's parameters are. Any others may be working state."""
    try:
        names = inspect.signature(type(instance)).parameters
    except (TypeError, ValueError):
        return {}
    attributes = getattr(instance, "__dict__", {})
    if is_dataclass(instance):
        attributes = {field.name: getattr(instance, field.name, None) for field in fields(instance)}
    return {name.lstrip("_"): value for name, value in attributes.items() if name.lstrip("_") in names}


def _each_described(values: Mapping[Any, Any], depth: int = 0) -> dict[str, Any]:
    return {str(name): _described(value, depth) for name, value in values.items()}


def _described(value: Any, depth: int = 0) -> Any:
    """JSON that is the same in any process, as a repr with an address in it is not."""
    if isinstance(value, _SCALARS):
        return value if type(value) in (str, int, float, bool, type(None)) else str(value)
    if isinstance(value, FunctionType):
        return _steps(value.__code__)[0]
    if depth > _DEEPEST:
        return type(value).__name__
    if isinstance(value, Mapping):
        return _each_described(value, depth + 1)
    if isinstance(value, list | tuple | set | frozenset):
        members = [_described(inner, depth + 1) for inner in value]
        return sorted(members, key=str) if isinstance(value, set | frozenset) else members
    return [type(value).__name__, _described(_constructor_arguments(value), depth + 2)]
