"""Results go to standard output, and messages to standard error."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from tacbench.errors import InputError

REGRESSION, BAD_INPUT, SYSTEM_FAILED = 1, 2, 3

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A user's text must not drive the terminal."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def say(message: str) -> None:
    print(printable(message), file=sys.stderr)


def refuse_overwriting(output: Path | None, inputs: Iterable[Path | None]) -> None:
    if output and output.exists() and any(path and path.exists() and output.samefile(path) for path in inputs):
        raise InputError(f"{output}: is an input to this command, and would be overwritten")
