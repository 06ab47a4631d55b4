"""A system's options, as typed after its name: `hmm,states=40`."""

import inspect
import json
import types
import typing
from collections.abc import Callable, Mapping
from typing import Any, Literal

from tacbench.errors import InputError, listing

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


def split_options(spec: str) -> tuple[str, dict[str, str]]:
    target, *typed = spec.split(",")
    options = {}
    for option in typed:
        name, equals, value = (part.strip() for part in option.partition("="))
        if not equals or not name:
            raise InputError(f"{spec}: write the option {option!r} as name=value")
        options[name.replace("-", "_")] = value
    return target.strip(), options


def convert_options(
    function: Callable[..., Any], positional: int, typed: Mapping[str, str], spec: str
) -> dict[str, Any]:
    """The options as values for the parameters that follow the function's first `positional` ones."""
    signature = inspect.signature(function)
    parameters = list(signature.parameters.values())[positional:]
    named = {parameter.name: parameter for parameter in parameters if parameter.kind != parameter.VAR_KEYWORD}
    if len(named) == len(parameters) and (unknown := typed.keys() - named.keys()):
        raise InputError(f"{spec}: no option {listing(sorted(unknown))}; it has {listing(named, 30) or 'none'}")
    options = {}
    for name, text in sorted(typed.items()):
        try:
            options[name] = _convert(text, _declared_type(named.get(name)))
        except ValueError as error:
            raise InputError(f"{spec}: {name} must be {error}, not {text!r}") from None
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


def _convert(text: str, declared: object) -> object:
    """Raises ValueError with a description of what was expected."""
    if declared is str:
        return text
    if declared is bool or typing.get_origin(declared) is Literal:
        choices = _BOOLEANS if declared is bool else {str(choice): choice for choice in typing.get_args(declared)}
        if text.lower() not in map(str.lower, choices):
            raise ValueError("true or false" if declared is bool else f"one of {listing(choices, 30)}")
        return next(value for name, value in choices.items() if name.lower() == text.lower())
    value = _literal(text)
    if declared is int and type(value) is not int:
        raise ValueError("a whole number")
    if declared is float and type(value) not in (int, float):
        raise ValueError("a number")
    return value


def _literal(text: str) -> object:
    spelled = text.lower() if text in ("True", "False") else f"0{text}" if text.startswith(".") else text
    try:
        return json.loads(spelled, parse_constant=lambda _: text)
    except ValueError:
        return text
