"""Recognising a function that was passed from Python: by its source, and the values that it was made with."""

import inspect
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import Enum
from functools import lru_cache, partial
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

from tacbench.masking import is_credential
from tacbench.model import digest
from tacbench.user_code.dependencies import file_digests
from tacbench.user_code.modules import is_installed

_CONSTANTS = (str, bytes, int, float, type(None), PurePath, Enum)
_DEEPEST, _LONGEST = 6, 10_000  # bound the time that a large model or table takes to describe
_WRITTEN = re.compile(r"(?:nonlocal|global) (.+)|(\w+)(?:\.(?:append|add|setdefault)\(|\[.*\] ?\+?=(?!=)| ?\+=)")


def arguments_of(function: Callable[..., Any]) -> dict[str, Any]:
    """Describes what a function was made with: a partial's arguments, an object's, or a closure's constants."""
    if isinstance(function, partial):
        return arguments_of(function.func) | _each(dict(enumerate(function.args)) | function.keywords, 0)
    if isinstance(function, FunctionType):
        cells = _settings(_closure(function), source_of(function))
        return _each({name: value for name, value in cells.items() if isinstance(value, (*_CONSTANTS, tuple))}, 0)
    return _each(_constructor_arguments(getattr(function, "__self__", function)), 0)


def fingerprint(function: Callable[..., Any]) -> str:
    """Changes with a function's source, and with the user's own functions and values that the source names."""
    return digest([_described(function, 0)])


def source_of(function: Callable[..., Any]) -> str:
    """The source of a function, or of the one behind a partial or an object. Empty if it was typed at a prompt."""
    function = inspect.unwrap(getattr(function, "func", function), stop=inspect.isfunction)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return _source(code) if code else ""


@lru_cache(maxsize=1024)
def _source(code: CodeType) -> str:
    with suppress(OSError, TypeError):
        return inspect.getsource(code)
    return ""


def _described(value: Any, depth: int) -> Any:
    """JSON that is the same in any process, as a repr with an address in it is not."""
    match value:
        case _ if isinstance(value, _CONSTANTS):
            return value if type(value) in (str, int, float, bool, type(None)) else str(value)
        case dict() | list() | tuple() | set() | frozenset() if len(value) > _LONGEST:
            return len(value)
        case _ if type(value).__module__ == "numpy" and hasattr(value, "tolist") and value.size <= _LONGEST:
            return _described(value.tolist(), depth)
        case _ if depth > _DEEPEST:
            return type(value).__name__
        case dict():
            return _each(value, depth + 1)
        case list() | tuple() | set() | frozenset():
            members = [_described(inner, depth + 1) for inner in value]
            return sorted(members, key=str) if isinstance(value, set | frozenset) else members
    return [type(value).__name__, _each(_parts(value), depth + 1)]


def _parts(value: Any) -> Mapping[str, Any]:
    """What tells an object from others of its type."""
    match value:
        case re.Pattern():
            return {"pattern": value.pattern, "flags": value.flags}
        case partial():
            return {"function": value.func, "arguments": value.args, **value.keywords}
        case MethodType():
            return {"function": value.__func__, "self": value.__self__}
        case ModuleType() if _is_users(file := vars(value).get("__file__")):
            return file_digests([Path(str(file))], Path(str(file)).parent)
        case FunctionType() if _is_users(value.__code__.co_filename):
            source, code = source_of(value), value.__code__
            named = {name: value.__globals__[name] for name in re.findall(r"\w+", source) if name in value.__globals__}
            # Lambdas can share a line.
            columns = [place[2:] for place in code.co_positions()] if value.__name__ == "<lambda>" else ()
            own = [source, str(columns), value.__defaults__, value.__kwdefaults__]
            return _settings(named | _closure(value), source) | {"": own}
        case _ if methods := _users_methods(value if isinstance(value, type) else type(value)):
            attributes = ({} if isinstance(value, type) else dict(vars(type(value)))) | _attributes(value)
            return _settings(attributes, "\n".join(map(source_of, methods.values()))) | methods
    return _constructor_arguments(value) | {"wrapped": inspect.getattr_static(value, "__wrapped__", None)}


def _settings(values: Mapping[str, Any], source: str) -> dict[str, Any]:
    """The values but for the working state, such as a count of calls or a memo, which the source writes to."""
    written = re.findall(r"\w+", " ".join(map(" ".join, _WRITTEN.findall(source))))
    return {name: value for name, value in values.items() if name not in written and not name.startswith("__")}


def _closure(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # not yet assigned
            values[name] = cell.cell_contents
    return values


def _users_methods(kind: type) -> dict[str, Any]:
    members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
    functions = {name: member for name, member in members.items() if isinstance(member, FunctionType)}
    return {name: each for name, each in functions.items() if _is_users(each.__code__.co_filename) and source_of(each)}


def _constructor_arguments(instance: object) -> dict[str, Any]:
    """The attributes that are named as its constructor's parameters are. Any others may be working state."""
    try:
        names = inspect.signature(type(instance)).parameters
    except (TypeError, ValueError):
        return {}
    return {name.lstrip("_"): value for name, value in _attributes(instance).items() if name.lstrip("_") in names}


def _attributes(instance: object) -> dict[str, Any]:
    slots = {name: getattr(instance, name, None) for name in getattr(type(instance), "__slots__", ())}
    return slots | dict(getattr(instance, "__dict__", {}))


def _each(values: Mapping[Any, Any], depth: int) -> dict[str, Any]:
    """A credential is left out, so that no digest gives it away, and so that it can be renewed."""
    return {str(name): _described(value, depth) for name, value in values.items() if not is_credential(str(name))}


def _is_users(file: str | None) -> bool:
    return bool(file) and not is_installed(str(file))
