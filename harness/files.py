"""Reading files, with errors that name them."""

import gzip
import io
import math
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, cast

from tacbench.errors import InputError
from tacbench.limits import MAX_FILE_BYTES, MAX_LINE_BYTES, STREAMED_FILE_BYTES, refuse_over

PathLike = str | os.PathLike[str]

# Left free, the detector mistakes short cp1252 texts for other code pages.
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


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
    with naming_errors(path), gzip.open(path) if is_zipped(path) else path.open("rb") as stream:
        yield cast(IO[bytes], stream)


def read_bytes(path: Path) -> bytes:
    chunks, size = [], 0
    with open_bytes(path) as stream:
        while chunk := stream.read(1 << 20):
            size += len(chunk)
            refuse_over(MAX_FILE_BYTES, size, "bytes in a file", path)
            chunks.append(chunk)
    return b"".join(chunks)


def decode(data: bytes, place: object) -> str:
    """Bytes as text, with LF line ends."""
    from charset_normalizer import from_bytes

    # Validity decides. By looks, the detector takes UTF-8 with some Chinese amid English for cp1252.
    matches = from_bytes(
        data, cp_isolation=_ENCODINGS, preemptive_behaviour=False, threshold=math.inf, steps=1, chunk_size=16
    )
    match = max(matches, key=lambda each: each.encoding == "utf_8" and not data.isascii(), default=None)
    if match is None or 8 * str(match).count("\0") > len(data):
        raise InputError(f"{place}: not text in UTF-8, Windows-1252, or UTF-16 with a byte order mark")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def read_toml(path: Path) -> dict[str, Any]:
    import tomllib

    try:
        return tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: broken TOML: {error}") from None


def read_lines(path: Path) -> Iterator[str]:
    """Streams a file's lines, each with its LF. A file too large to decode at once must be UTF-8."""
    with open_bytes(path) as stream:
        head = stream.read(STREAMED_FILE_BYTES + 1)
        if len(head) <= STREAMED_FILE_BYTES:
            yield from io.StringIO(decode(head, path))
            return
        del head
        stream.seek(0)
        text, number = io.TextIOWrapper(stream, "utf-8-sig"), 1
        try:
            while line := text.readline(MAX_LINE_BYTES + 1):
                refuse_over(MAX_LINE_BYTES, len(line), "characters in a line", f"{path}, line {number}")
                yield line
                number += 1
        except UnicodeDecodeError:
            raise InputError(
                f"{path}, near line {number}: a file over {STREAMED_FILE_BYTES >> 20} MB must be UTF-8"
            ) from None


def stem_of(path: Path) -> str:
    """What a run or corpus is called: its folder's name, or its file's without the suffix."""
    return path.resolve().name if path.is_dir() else Path(path.name.removesuffix(".gz")).stem


def visible_files(folder: Path) -> list[Path]:
    """The files below a folder, in name order, less hidden files and what archivers and desktops add."""
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not _is_stray(name))
        found += [Path(parent, name) for name in sorted(names) if not _is_stray(name)]
    return found


def _is_stray(name: str) -> bool:
    return name.startswith(".") or name.endswith("~") or name in {"__MACOSX", "Thumbs.db", "desktop.ini"}
