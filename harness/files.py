"""Reading files and folders, with errors that name them."""

import codecs
import gzip
import io
import logging
import os
import re
import shlex
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from tacbench.errors import InputError
from tacbench.limits import MAX_FILE_BYTES, MAX_LINE_BYTES, refuse_over

PathLike = str | os.PathLike[str]

# Openings that say what a file's encoding is: the byte order marks, and the header of our own runs.
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    b'{"format_version"': "utf-8",
}
_CHUNK_BYTES = 1 << 20
_DIGITS = re.compile(r"([0-9]{1,100})")


class UndecodableError(InputError):
    """Bytes are not text in the encoding that they were read in."""


@contextmanager
def naming_errors(path: PathLike) -> Iterator[None]:
    """Turns the system's complaint about a file into an InputError."""
    try:
        yield
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{path}: {getattr(error, 'strerror', None) or error}") from None


def is_zipped(path: Path) -> bool:
    return path.suffix.lower() == ".gz"


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """A stream that can seek, of the file's unzipped bytes. A pipe is read to its end first."""
    with naming_errors(path), path.open("rb") as opened:
        stream = opened if opened.seekable() else io.BytesIO(_read_all(opened, path))
        yield cast(IO[bytes], gzip.GzipFile(fileobj=stream)) if is_zipped(path) else stream


def read_bytes(path: Path) -> bytes:
    with open_bytes(path) as stream:
        return _read_all(stream, path)


def _read_all(stream: IO[bytes], path: Path) -> bytes:
    chunks, size = [], 0
    while chunk := stream.read(_CHUNK_BYTES):
        size += len(chunk)
        refuse_over(MAX_FILE_BYTES, size, "bytes in a file", path)
        chunks.append(chunk)
    return b"".join(chunks)


def decode(data: bytes, place: object, encoding: str | None = None) -> str:
    """Bytes as text, with LF line ends. They are UTF-8, unless a byte order mark or `encoding` says otherwise."""
    codec = _codec(data, place, encoding)
    try:
        return data.decode(codec).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        raise _undecodable(error, codec, place, lines_before=0) from None


def read_text(path: Path, encoding: str | None = None) -> str:
    return decode(read_bytes(path), path, encoding)


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: broken TOML: {error}") from None


def text_lines(stream: IO[bytes], place: object, encoding: str | None = None) -> Iterator[str]:
    """Streams lines, each with its LF. A lone CR is a space, except in a file that has no LF."""
    codec = _codec(stream.read(_CHUNK_BYTES), place, encoding)
    stream.seek(0)
    text, count = io.TextIOWrapper(stream, codec, newline="\n"), 0
    try:
        while line := text.readline(MAX_LINE_BYTES + 1):
            count += 1
            if len(line) > MAX_LINE_BYTES:
                refuse_over(MAX_LINE_BYTES, len(line), "characters in a line", f"{place}, line {count}")
            if "\r" not in line:
                yield line
            elif count == 1 and not line.endswith("\n"):
                yield from io.StringIO(line, newline=None)
            else:
                yield line.rstrip("\r\n").replace("\r", " ") + "\n"
    except UnicodeDecodeError as error:
        raise _undecodable(error, text.encoding, place, count) from None


def _codec(opening: bytes, place: object, encoding: str | None) -> str:
    if marked := next((codec for mark, codec in _MARKS.items() if opening.startswith(mark)), None):
        return marked
    if encoding is None:
        if 8 * opening.count(0) > len(opening):
            raise UndecodableError(f"{place}: not text, or UTF-16 with no byte order mark{_advice(place, 'utf-16-le')}")
        return "utf-8"
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"unknown encoding {encoding!r}; try cp1252, latin-1, cp1251, shift-jis or gbk") from None
    # One encoding given for a whole command would garble those of its files that are UTF-8.
    as_utf8 = opening.decode(errors="replace")[:-1]
    if not codecs.lookup(encoding).name.startswith("utf") and not as_utf8.isascii() and "\ufffd" not in as_utf8:
        raise InputError(f"{place}: is UTF-8, not {encoding}; name the file that is, with --encoding FILE={encoding}")
    return encoding


def _undecodable(error: UnicodeDecodeError, codec: str, place: object, lines_before: int) -> UndecodableError:
    line = lines_before + error.object[: error.start].decode(codec, "replace").count("\n") + 1
    cause = f"the byte 0x{error.object[error.start]:02x} is not {codec.removesuffix('-sig').upper()}"
    return UndecodableError(f"{place}, line {line}: {cause}{_advice(place, 'cp1252')}")


def _advice(place: object, example: str) -> str:
    if not isinstance(place, Path):
        return ""
    return f"; save the file as UTF-8, or name its encoding, as in --encoding {shlex.quote(f'{place}={example}')}"


def suffix_of(path: Path) -> str:
    """What the name says the file holds, in lower case: "csv" for runs.CSV.gz."""
    return Path(path.name.lower().removesuffix(".gz")).suffix.lstrip(".")


def stem_of(path: Path) -> str:
    """What a run or corpus is called: its folder's name, or its file's without the suffix."""
    return path.resolve().name if is_folder(path) else Path(path.name.removesuffix(".gz")).stem


def is_folder(path: Path) -> bool:
    """False too for a path that cannot be looked at, so that opening it gives the reason."""
    return os.path.isdir(path)  # noqa: PTH112


def is_same_file(path: Path, other: Path) -> bool:
    try:
        return path.samefile(other)
    except OSError:
        return False


def natural_order(name: str) -> list[str | int]:
    """A key that sorts 2.txt before 10.txt."""
    return [int(piece) if index % 2 else piece for index, piece in enumerate(_DIGITS.split(name))]


def visible_files(folder: Path) -> list[Path]:
    """The files below a folder, in natural order, less hidden files and what archivers and desktops add.

    Each folder is read once, however many links lead to it.
    """
    found: list[Path] = []
    seen: set[str] = set()
    waiting, linked = [folder], list[Path]()
    while waiting or linked:
        # Links go last, so that a folder is found under its own name.
        current = waiting.pop() if waiting else linked.pop()
        if (real := os.path.realpath(current)) in seen:
            continue
        seen.add(real)
        files, folders = _list_folder(current)
        found += files
        for inner in reversed(folders):
            (linked if inner.is_symlink() else waiting).append(inner)
    return found


def _list_folder(folder: Path) -> tuple[list[Path], list[Path]]:
    files, folders = [], []
    with naming_errors(folder), os.scandir(folder) as listed:
        for entry in sorted(listed, key=lambda entry: natural_order(entry.name)):
            if _is_stray(entry.name):
                continue
            path = folder / entry.name
            if is_folder(path) if entry.is_symlink() else entry.is_dir():
                folders.append(path)
            elif os.path.isfile(path) if entry.is_symlink() else entry.is_file():  # noqa: PTH113
                files.append(path)
            else:
                logging.getLogger("tacbench").warning("%s: left out, as it is a pipe, device or broken link.", path)
    return files, folders


def _is_stray(name: str) -> bool:
    is_hidden = name.startswith((".", "~$")) or name.endswith("~")
    return is_hidden or name in {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
