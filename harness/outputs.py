"""Writing files, so that a failure never leaves half of one."""

import gzip
import json
import os
import re
import stat
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO, Any, cast

from tacbench.errors import InputError
from tacbench.files import is_zipped, naming_errors

_DESCRIPTOR_FOLDER = re.compile(r"/dev/fd|/proc/\d+(?:/task/\d+)?/fd")
_MOST_LINKS = 40  # as Linux follows
_FORMAT_SUFFIXES = {".arrow", ".csv", ".feather", ".html", ".json", ".jsonl", ".parquet", ".tsv", ".xls", ".xlsx"}

moved_descriptors: dict[int, int] = {}
"""Where a standard stream has gone, if the command has set it aside."""


def descriptor_of(path: Path) -> int | None:
    """The open stream that a path such as /dev/stdout stands for, through any links."""
    for _ in range(_MOST_LINKS):
        folder = os.path.realpath(path.parent)
        if path.name.isdecimal() and _DESCRIPTOR_FOLDER.fullmatch(folder):
            return moved_descriptors.get(int(path.name), int(path.name))
        if not path.is_symlink():
            break
        path = Path(folder, path.readlink())
    return None


def is_stream(path: Path) -> bool:
    """Whether the path is a device, a pipe or an open stream, which is written to and never replaced."""
    with naming_errors(path):
        return descriptor_of(path) is not None or (path.exists() and not path.is_file() and not path.is_dir())


def require_writable(path: Path, *suffixes: str) -> None:
    """Refuses, before any work, a path that cannot be written, or whose name promises a format not in `suffixes`."""
    if is_stream(path):
        return
    with naming_errors(path), suppress(FileNotFoundError):
        if stat.S_ISDIR(path.stat().st_mode):
            raise InputError(f"{path}: is a folder; name the file to write")
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffixes and suffix in _FORMAT_SUFFIXES and suffix not in suffixes:
        raise InputError(f"{path}: this output cannot be written as {suffix}; name it {' or '.join(suffixes)}")
    folder = next(parent for parent in path.resolve().parents if parent.exists())
    if not os.access(folder, os.W_OK | os.X_OK):
        raise InputError(f"{path}: Permission denied: {folder} cannot be written to")


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes replace the file all at once, and only if the block completes."""
    require_writable(path)
    with (
        naming_errors(path),
        _opened(path) if is_stream(path) else _draft(path.resolve()) as stream,
        gzip.GzipFile("", "wb", fileobj=stream, mtime=0) if is_zipped(path) else nullcontext(stream) as out,
    ):
        yield cast(IO[bytes], out)


def _opened(path: Path) -> IO[bytes]:
    # Opening a stream again by name would empty the log file that it may lead to.
    descriptor = descriptor_of(path)
    return path.open("wb") if descriptor is None else os.fdopen(os.dup(descriptor), "wb")


@contextmanager
def _draft(target: Path) -> Iterator[IO[bytes]]:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".tacbench-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as stream:
            _copy_permissions(target, draft)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _copy_permissions(old: Path, new: Path) -> None:
    with suppress(FileNotFoundError, PermissionError):
        status = old.stat()
        new.chmod(stat.S_IMODE(status.st_mode))
        if hasattr(os, "chown"):
            os.chown(new, status.st_uid if os.geteuid() == 0 else -1, status.st_gid)


def json_line(row: Mapping[str, Any]) -> bytes:
    # A file name that is not UTF-8 holds lone surrogates, which become JSON's own escapes.
    return f"{json.dumps(row, ensure_ascii=False)}\n".encode(errors="backslashreplace")


def write_text(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode(errors="replace"))
