"""Standard streams that hold only what they should, and whose failures cannot pass for a verdict."""

import io
import os
import sys
from typing import Any, BinaryIO, cast

from tacbench.errors import InputError
from tacbench.masking import hidden, keep_secret, secrets_in
from tacbench.outputs import moved_descriptors


class _Stream(io.FileIO):
    """Drops what cannot be written. A reader that has left is no error, and lost messages have nowhere to be told."""

    is_essential = False

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if self.is_essential and not isinstance(error, BrokenPipeError):
                self.is_essential = False
                raise InputError(f"standard output: {error.strerror}") from None
            return len(data)


class _Lasting(io.BufferedWriter):
    """Outlives a wrapper that a user's code puts around it, which would close it."""

    def close(self) -> None:
        self.flush()


class _Messages(io.TextIOWrapper):
    """Hides the secrets that are known, whoever writes them."""

    def __init__(self) -> None:
        super().__init__(_Lasting(_Stream(2, "w", closefd=False)), "utf-8", "backslashreplace", line_buffering=True)
        keep_secret(*(secret for argument in sys.argv[1:] for secret in secrets_in(argument)))

    def write(self, text: str, /) -> int:
        super().write(hidden(text))
        return len(text)

    def detach(self) -> BinaryIO:
        return cast(BinaryIO, self.buffer)


def reserve_streams() -> io.TextIOWrapper:
    """Keeps standard output for results, and returns it. What a library or child writes there goes to stderr."""
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:  # else a file that we open would take a closed one's place
        os.set_inheritable(spare, True)
    os.close(spare)
    moved_descriptors[1] = os.dup(1)
    os.dup2(2, 1)
    results = _Stream(moved_descriptors[1], "w", closefd=False)
    results.is_essential = True
    sys.stderr = _Messages()
    sys.stdout = stream = io.TextIOWrapper(io.BufferedWriter(results), "utf-8", "replace", line_buffering=True)
    return stream
