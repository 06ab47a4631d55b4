"""The files that a spec stands on, found without running any of them."""

import ast
import hashlib
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from tacbench.errors import InputError
from tacbench.user_code.specs import COMMAND_PREFIX, split_command, split_list, split_options, unquoted

_LARGEST_HASHED = 16 << 20  # bytes; a larger file is known by its size and time


def named_files(typed: str) -> set[Path]:
    """The existing files that a system or a list of metrics names: sources, options' values, a command's arguments."""
    files: set[Path] = set()
    with suppress(InputError, ValueError):  # a broken spec is refused where it is used
        if typed.startswith(COMMAND_PREFIX):
            words = split_command(typed)
            return _existing({*words, *(part for word in words for part in re.split(r"[\s=@<]", word))})
        for spec in split_list(typed):
            target, options = split_options(spec)
            files |= source_files(target.rpartition(":")[0], Path.cwd()) | option_files(options)
    return files


def option_files(options: Mapping[str, str]) -> set[Path]:
    """The existing files that options name, as they are typed."""
    return _existing(word for typed in options.values() for word in [unquoted(typed), *re.findall('"([^"]+)"', typed)])


def source_files(location: str, home: Path) -> set[Path]:
    """A file or a module below `home`, and all that it imports from its own folder, at its top or in a function."""
    if location.endswith(".py"):
        path = Path(os.path.realpath(home / os.path.expanduser(location)))  # noqa: PTH111 - this one never raises
        folder, waiting = path.parent, [path]
    else:
        folder, waiting = home, list(_module_files(location, home))
    found: set[Path] = set()
    while waiting:
        path = waiting.pop()
        if path not in found and os.path.isfile(path):  # noqa: PTH113 - nor this, on a name that is too long
            found.add(path)
            waiting += _imported_files(path, folder)
    return found


def file_digests(paths: Iterable[Path], folder: Path) -> dict[str, str]:
    """What tells whether each file has changed, by its path from the folder."""
    digests = {}
    for path in paths:
        with suppress(OSError, ValueError):
            status = path.stat()
            is_large = status.st_size > _LARGEST_HASHED
            content = f"{status.st_size} {status.st_mtime_ns}".encode() if is_large else path.read_bytes()
            digests[os.path.relpath(path, folder)] = hashlib.sha256(content).hexdigest()[:12]
    return digests


def _existing(words: Iterable[str]) -> set[Path]:
    paths = [path for word in words if os.path.isfile(path := os.path.expanduser(word))]  # noqa: PTH111, PTH113
    return {*map(Path, paths), *(file for path in paths if path.endswith(".py") for file in source_files(path, Path()))}


def _imported_files(path: Path, folder: Path) -> Iterator[Path]:
    try:
        tree = ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _module_files(alias.name, folder)
        elif isinstance(node, ast.ImportFrom):
            start = path.parents[min(node.level, len(path.parents)) - 1] if node.level else folder
            for alias in node.names:
                yield from _module_files(f"{node.module or ''}.{alias.name}", start)


def _module_files(dotted: str, folder: Path) -> Iterator[Path]:
    """Where a module, and each package above it, may be."""
    for part in filter(None, dotted.split(".")):
        yield folder / f"{part}.py"
        folder /= part
        yield folder / "__init__.py"
