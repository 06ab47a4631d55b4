"""Each finished summary, saved at once, so that a run can go on after a crash."""

import errno
import json
import logging
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from io import FileIO
from pathlib import Path
from typing import Any, Self

from tacbench.errors import InputError, listing
from tacbench.files import naming_errors
from tacbench.model import Key, Usage
from tacbench.outputs import json_line, replacing
from tacbench.summarizer import Summary

_FORMAT_VERSION = 1
_log = logging.getLogger("tacbench")

_held: set[Path] = set()  # by this process, whose threads a file lock does not keep apart


class Journal:
    """A header line that says what was being run, then a line for each summary, and one for the code at each resuming.

    It is locked from `begin` to the end of its `with` block, and removed if that block completes. With no path, it
    saves nothing. So too if it `is_optional`, and the file cannot be had.
    """

    def __init__(self, path: Path | None = None, resume: bool = False, is_optional: bool = False) -> None:
        self.name, self._path = str(path), Path(os.path.realpath(path or "."))
        self.is_wanted, self._resume, self._is_optional = path is not None, resume, is_optional
        self._file: FileIO | None = None
        self._is_empty = False
        self.notes: list[str] = []

    @classmethod
    def beside(cls, run_file: Path, resume: bool, is_optional: bool = False) -> Self:
        return cls(run_file.with_name(f"{run_file.name}.partial"), resume, is_optional)

    @property
    def is_open(self) -> bool:
        return self._file is not None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        if not self._file:
            return
        if sys.platform == "win32":  # where an open file cannot be removed
            self._file.close()
        if error_type is None or self._is_empty:
            with suppress(OSError):
                self._path.unlink()
        self._file.close()
        _held.discard(self._path)

    def begin(self, identity: Mapping[str, Any], code: Mapping[str, str]) -> dict[Key, Summary]:
        """The summaries to go on from. That is refused if `identity` changed, but `code` may have been mended."""
        header = json.loads(json_line({"format_version": _FORMAT_VERSION, **identity, "code": code}))
        try:
            with naming_errors(self.name):
                self._file = self._open_locked()
        except InputError as error:
            if not self._is_optional or (self._resume and os.path.lexists(self._path)):
                raise
            _log.warning("%s. This run's summaries are not saved for --resume.", error)
            return {}
        with naming_errors(self.name):
            self._file.seek(0)
            saved = self._file.readall()
            saved = saved[: saved.rfind(b"\n") + 1]  # what follows the last line end was cut off in mid-write
            done = self._recover(saved, header)
            self._file.truncate(len(saved) if done else 0)
        if not done:
            self._is_empty = True
            self._append(header)
        else:
            self._append({"code": code})
        return done

    def save(self, key: Key, summary: Summary) -> None:
        details = {"uncut": summary.uncut, "usage": summary.usage, "remarks": summary.remarks}
        self._append(key._asdict() | {"summary": summary.text} | {name: it for name, it in details.items() if it})
        self._is_empty = False

    def _append(self, row: Mapping[str, Any]) -> None:
        line = json_line(row)
        with naming_errors(self.name):
            while self._file and line:
                line = line[self._file.write(line) :]

    def _open_locked(self) -> FileIO:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if self._path not in _held:
            file = FileIO(self._path, "a+")
            if _lock(file):
                _held.add(self._path)
                return file
            file.close()
        raise InputError(f"{self.name}: another run is saving its work here")

    def _recover(self, saved: bytes, header: Mapping[str, Any]) -> dict[Key, Summary]:
        if saved.count(b"\n") < 2:
            if self._resume:
                _log.info("%s: no saved work to resume; starting from the beginning.", header["system"])
            return {}
        if not self._resume:
            _log.warning("Starting afresh, without --resume. The unfinished run is kept as %s.", self._set_aside(saved))
            return {}
        before, done, made_by = self._parse(saved)
        names = [name for name in before | dict(header) if name != "code"]
        if changed := [name.replace("_", " ") for name in names if before.get(name) != header.get(name)]:
            raise InputError(
                f"{self.name}: cannot resume, because these changed: {', '.join(changed)}. "
                "Undo the change, or run without --resume to start again"
            )
        code = header["code"]
        if older := [each for each in made_by if each != code]:
            edited = sorted({name for each in older for name, _ in each.items() ^ code.items()})
            self.notes = [f"{len(older):,} summaries were resumed from before a change to {listing(edited)}"]
        return done

    def _parse(self, saved: bytes) -> tuple[dict[str, Any], dict[Key, Summary], list[dict[str, str]]]:
        """Reads the header, the summaries, and the code that made each."""
        try:
            header, *rows = map(json.loads, saved.splitlines())
            done, made_by, code = {}, [], dict(header["code"])
            for row in rows:
                if "code" in row:
                    code = dict(row["code"])
                else:
                    done[Key(row["topic"], row["docset"])] = _summary(row)
                    made_by.append(code)
            return header, done, made_by
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError(f"{self.name}: damaged; run without --resume to start again") from None

    def _set_aside(self, saved: bytes) -> str:
        number = 1
        while (spare := Path(f"{self._path}.{number}")).exists():
            number += 1
        with replacing(spare) as stream:
            stream.write(saved)
        return f"{self.name}.{number}"


def _lock(file: FileIO) -> bool:
    """Whether this process now has the file to itself. The lock dies with it, and no forked child inherits it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return error.errno not in (errno.EACCES, errno.EAGAIN)  # some file systems have no locks
    return os.fstat(file.fileno()).st_nlink > 0  # its last holder may just have removed it


def _summary(row: Mapping[str, Any]) -> Summary:
    if not isinstance(row["summary"], str):
        raise TypeError
    usage = Usage(*row["usage"]) if "usage" in row else None
    return Summary(row["summary"], row.get("uncut", ""), usage, tuple(row.get("remarks", ())))
