"""The one place that knows a command's inputs and outputs, and refuses a clash before any work.

A parameter annotated with `Output` is written to. Every other path is an input, with the files in it if it is a
folder, and so is each file that a system or metric names. What tacbench wrote into an input folder earlier may be
written again, unless the command reads it.
"""

import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from tacbench.cli.output import split_name
from tacbench.errors import InputError
from tacbench.files import visible_files
from tacbench.outputs import is_stream, moved_descriptors, require_writable

# How our own files start.
_JUNIT = re.compile(rb"(?:<\?xml[^>]*>)?\s*<testsuite")
_REPORT = re.compile(rb'<!doctype html>\n<html|run,role,topic,|\{"signature": |' + _JUNIT.pattern)
_RUN = re.compile(rb'\{"format_version": \d+, "name": ')
_HEAD_BYTES = 100
_CORPORA = ("corpus_path", "train")  # the parameters in whose folders no run is looked for


class Output:
    """Marks a parameter as a path to write, in one of the formats that `suffixes` name, if there are any.

    A file that `is_read_first` is checked by its command before it is replaced, so it may lie in an input folder.
    For a folder, `file_names` says from the command's arguments what will be written in it.
    """

    def __init__(
        self,
        *suffixes: str,
        is_read_first: bool = False,
        file_names: Callable[[Mapping[str, Any]], Iterable[str]] | None = None,
    ) -> None:
        self.suffixes, self.is_read_first, self.file_names = suffixes, is_read_first, file_names

    def paths(self, path: Path, arguments: Mapping[str, Any]) -> list[Path]:
        return [path / name for name in self.file_names(arguments)] if self.file_names else [path]


def refuse_clashes(annotations: Mapping[str, Any], arguments: Mapping[str, Any]) -> None:
    """Raises InputError if an output cannot be written, or would overwrite an input or another output."""
    outputs: list[tuple[Path, Output]] = []
    given: list[tuple[str, object]] = []
    for name, value in arguments.items():
        marks = [mark for mark in getattr(annotations[name], "__metadata__", ()) if isinstance(mark, Output)]
        if marks and value is not None:
            outputs += [(path, marks[0]) for path in marks[0].paths(value, arguments)]
        else:
            given += [(name, each) for each in (value if isinstance(value, list | tuple) else [value])]
    for path, mark in outputs:
        if not mark.is_read_first or arguments.get("accept"):
            require_writable(path, *mark.suffixes)
    files = [(path, mark) for path, mark in outputs if not is_stream(path)]
    _refuse_twins([path for path, _ in files])
    for path, mark in files:
        if (identity := _identity(path)) is None:
            continue
        if identity in map(_identity, [moved_descriptors.get(1, 1), 2]):
            raise InputError(f"{path}: is also where this command's standard output or messages go")
        if identity in map(_identity, _inputs(given, path, mark)):
            raise InputError(f"{path}: is an input to this command, and would be overwritten")


def remove_stale_junit(typed: Sequence[str]) -> None:
    """Removes an earlier report, before even a usage error can leave it to be taken for this command's."""
    if {"-h", "--help"} & set(typed):
        return
    words = [word for each in typed for word in (each.split("=", 1) if each.startswith("--junit=") else [each])]
    for option, value in pairwise(words):
        with suppress(OSError, InputError):  # what is wrong with the path is said later
            if option == "--junit" and not is_stream(Path(value)) and _starts_as(Path(value), _JUNIT):
                Path(value).resolve().unlink()


def _refuse_twins(paths: Sequence[Path]) -> None:
    places = [Path(os.path.realpath(path)) for path in paths]
    for index, (path, place) in enumerate(zip(paths, places, strict=True)):
        others = places[:index] + places[index + 1 :]
        if any(other.is_relative_to(place) for other in others):
            raise InputError(f"{path}: is given for two outputs, and one would overwrite the other")


def _inputs(given: Iterable[tuple[str, object]], output: Path, mark: Output) -> Iterator[Path]:
    """The files that the command may read, and that this output could be."""
    from tacbench.user_code.dependencies import named_files

    is_report, is_run = mark.is_read_first or _starts_as(output, _REPORT), _starts_as(output, _RUN)
    yield from (folder / "pyproject.toml" for folder in [Path.cwd(), *Path.cwd().parents])
    for name, value in given:
        if isinstance(value, str):
            yield from named_files(value)
        elif isinstance(value, Path):
            _, path = split_name(value)
            is_unread = is_report or (is_run and name in _CORPORA)
            yield from visible_files(path) if os.path.isdir(path) and not is_unread else [path]  # noqa: PTH112


def _identity(file: Path | int) -> tuple[int, int] | None:
    """What is the same for a regular file under any of its names."""
    with suppress(OSError):
        status = os.stat(file)  # noqa: PTH116 - it takes a descriptor too
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None


def _starts_as(path: Path, start: re.Pattern[bytes]) -> bool:
    if _identity(path) is None:
        return False
    with suppress(OSError), path.open("rb") as file:
        return bool(start.match(file.read(_HEAD_BYTES)))
    return False
