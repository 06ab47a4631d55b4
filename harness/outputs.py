"""Writing files, so that a failure never leaves half of one."""

import gzip
import json
import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import IO, Any, cast

from tacbench.files import is_zipped, naming_errors


@contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """A stream whose bytes replace the file all at once, and only if the block completes."""
    if path.exists() and not path.is_file():  # a device or a pipe is written to, never replaced
        with naming_errors(path), path.open("wb") as device:
            yield device
        return
    target = path.resolve()
    draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
    with naming_errors(path):
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as stream:
                with (
                    gzip.GzipFile("", "wb", fileobj=stream, mtime=0) if is_zipped(path) else nullcontext(stream) as out
                ):
                    yield cast(IO[bytes], out)
                stream.flush()
                os.fsync(stream.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def json_line(row: Mapping[str, Any]) -> bytes:
    return f"{json.dumps(row, ensure_ascii=False)}\n".encode()


def write_text(path: Path, text: str) -> None:
    with replacing(path) as stream:
        stream.write(text.encode())
