"""A JSON schema from a file, which may refer to other files. Nothing is ever fetched."""

from collections.abc import Callable
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from jsonschema import Draft202012Validator, SchemaError
from jsonschema.validators import validator_for
from referencing import Registry, Resource
from referencing.exceptions import Unresolvable
from referencing.jsonschema import DRAFT202012

from tacbench.corpus.json_text import parse_json
from tacbench.errors import InputError
from tacbench.files import read_text

_LONGEST_MESSAGE = 200  # characters; a message quotes the value that does not fit


class Schema(NamedTuple):
    """A schema as it was written, and the function that lists what in a JSON value does not fit it."""

    content: object
    errors: Callable[[Any], list[str]]


def load_schema(name: object, folder: Path) -> Schema:
    """Reads and checks a schema."""
    if not isinstance(name, str | PathLike):
        raise InputError(f"require.json-schema must be a file's path, not {name!r}")
    path = folder / name
    schema = parse_json(read_text(path), path)
    kind = validator_for(schema, Draft202012Validator) if isinstance(schema, dict) else Draft202012Validator
    try:
        kind.check_schema(schema)
    except SchemaError as error:
        raise InputError(f"{path}: not a JSON schema: at {error.json_path}, {error.message}") from None

    @cache
    def neighbour(reference: str) -> Resource[Any]:
        file = path.parent / url2pathname(urlsplit(reference).path)
        if urlsplit(reference).scheme:
            raise LookupError(reference)
        return Resource.from_contents(parse_json(read_text(file), file), DRAFT202012)

    validator = kind(schema, registry=Registry(retrieve=neighbour), format_checker=kind.FORMAT_CHECKER)  # type: ignore[call-arg]

    def errors(value: Any) -> list[str]:
        try:
            return [f"at {each.json_path}, {each.message[:_LONGEST_MESSAGE]}" for each in validator.iter_errors(value)]
        except Unresolvable as error:
            raise InputError(f"{path}: cannot follow the reference {error.ref!r}; it must name a local file") from None

    return Schema(schema, errors)
