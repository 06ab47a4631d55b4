"""A spec names a system or metric, with options after commas: `hmm,states=40`."""

import inspect
import itertools
import json
import os
import re
import shlex
import types
import typing
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, Literal

from tacbench.errors import InputError, listing
from tacbench.masking import masked

COMMAND_PREFIX = "cmd:"

_BOOLEANS = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_OPTION_NAME = re.compile(r"\s*([\w.-]+)\s*=\s*")
_QUOTED = re.compile(r"""("(?:[^"\\]|\\.)*"|'[^']*')(?=\s*(?:,|$))""", re.DOTALL)


def split_list(text: str) -> list[str]:
    """The specs in a list with commas, where a piece such as `name=value` is an option of the spec before it."""
    specs: list[str] = []
    for piece in filter(None, _pieces(text)):
        if specs and _OPTION_NAME.match(piece):
            specs[-1] += f",{piece}"
        else:
            specs.append(piece)
    return specs


def split_options(spec: str) -> tuple[str, dict[str, str]]:
    """What a spec names, and its options. Each value is as typed, with any quotes."""
    target, *typed = _pieces(spec)
    options = {}
    for option in typed:
        match = _OPTION_NAME.match(option)
        if not match:
            advice = 'write each option as name=value, or as name="a, b" if the value holds a comma'
            raise InputError(f"{masked(spec.partition(f',{option}')[0])}: {advice}")
        name = match[1].replace("-", "_")
        if name in options:
            raise InputError(f"{masked(spec)}: the option {match[1]} is given twice")
        options[name] = option[match.end() :]
    return target, options


def split_command(spec: str) -> list[str]:
    """The words of `cmd:PROGRAM ARGUMENTS`. Where a backslash is part of a path, it escapes nothing."""
    line = spec.removeprefix(COMMAND_PREFIX)
    return shlex.split(line.replace("\\", "\\\\") if os.sep == "\\" else line)


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name, with a number after it if another has it."""
    numbered = (f"{name} ({number})" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if each not in taken)


def unquoted(value: str) -> str:
    """A value's text. Double quotes take JSON's escapes, and single quotes none."""
    if not _QUOTED.fullmatch(value):
        return value
    try:
        return str(json.loads(value, strict=False))
    except ValueError:
        return value[1:-1]


def _pieces(text: str) -> Iterator[str]:
    """The text between commas, but for those inside a value that is quoted, or is a JSON list or object."""
    start = 0
    while start <= len(text):
        option = _OPTION_NAME.match(text, start)
        comma = text.find(",", _past_enclosed(text, option.end()) if option else start)
        end = len(text) if comma < 0 else comma
        yield text[start:end].strip()
        start = end + 1


def _past_enclosed(text: str, start: int) -> int:
    if quoted := _QUOTED.match(text, start):
        return quoted.end()
    try:
        return json.JSONDecoder().raw_decode(text, start)[1]
    except (ValueError, RecursionError):
        return start


def convert_options(
    function: Callable[..., Any], positional: int, typed: Mapping[str, str], spec: str
) -> dict[str, Any]:
    """The options as values for the parameters that follow the function's first `positional` ones."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())[positional:]
    named = {parameter.name: parameter for parameter in parameters if parameter.kind != parameter.VAR_KEYWORD}
    if len(named) == len(parameters) and (unknown := typed.keys() - named.keys()):
        raise InputError(f"{masked(spec)}: no option {listing(sorted(unknown))}; it has {listing(named, 30) or 'none'}")
    options = {}
    for name, text in sorted(typed.items()):
        try:
            options[name] = _convert(text, _declared_type(named.get(name)))
        except ValueError as error:
            raise InputError(f"{masked(spec)}: {name} must be {error}") from None
    return options


def _declared_type(parameter: inspect.Parameter | None) -> object:
    if parameter is None:
        return None
    declared = parameter.annotation
    if isinstance(declared, str):
        return {kind.__name__: kind for kind in (int, float, bool, str)}.get(declared.removesuffix(" | None"))
    if typing.get_origin(declared) in (types.UnionType, typing.Union):
        return typing.get_args(declared)[0]
    if declared is parameter.empty and isinstance(parameter.default, str | bool):
        return type(parameter.default)
    return declared


def _convert(typed: str, declared: object) -> object:
    """Raises ValueError with a description of what was expected."""
    text = unquoted(typed)
    if declared is str:
        return text
    if declared is bool or typing.get_origin(declared) is Literal:
        choices = _BOOLEANS if declared is bool else {str(choice): choice for choice in typing.get_args(declared)}
        if text.lower() not in map(str.lower, choices):
            raise ValueError("true or false" if declared is bool else f"one of {listing(choices, 30)}")
        return next(value for name, value in choices.items() if name.lower() == text.lower())
    is_quoted_text = text != typed and declared not in (int, float)
    value = text if is_quoted_text else _literal(text)
    if declared is int and type(value) is not int:
        raise ValueError("a whole number")
    if declared is float and type(value) not in (int, float):
        raise ValueError("a number")
    return value


def _literal(text: str) -> object:
    spelled = text.lower() if text in ("True", "False") else f"0{text}" if text.startswith(".") else text
    try:
        return json.loads(spelled, parse_constant=lambda _: text)
    except (ValueError, RecursionError):
        return text
