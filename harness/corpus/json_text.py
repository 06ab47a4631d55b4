"""Parsing JSON that is not trusted."""

import json
from pathlib import Path
from typing import Any

from tacbench.errors import InputError
from tacbench.limits import MAX_NESTING


def parse_json(text: str, path: Path, first_line: int = 1) -> Any:
    try:
        value = json.loads(text, strict=False, parse_constant=lambda _: None)
    except json.JSONDecodeError as error:
        line = first_line + error.lineno - 1
        raise InputError(f"{path}, line {line}: broken JSON at column {error.colno}: {error.msg}") from None
    except ValueError as error:
        raise InputError(f"{path}, line {first_line}: broken JSON: {error}") from None
    except RecursionError:
        pass
    else:
        if not is_too_deep(text, value):
            return value
    raise InputError(f"{path}, line {first_line}: over the limit of {MAX_NESTING} levels of nesting")


def is_too_deep(text: str, value: Any) -> bool:
    """Tells whether the value that was parsed from this text is nested past the limit."""
    return text.count("[") + text.count("{") > MAX_NESTING and _depth(value) > MAX_NESTING


def _depth(value: Any) -> int:
    depth, level = 0, [value]
    while level := [item for item in level if isinstance(item, list | dict)]:
        depth += 1
        level = [child for item in level for child in (item.values() if isinstance(item, dict) else item)]
    return depth
