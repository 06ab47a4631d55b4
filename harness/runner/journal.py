"""Each finished summary, saved at once, so that a run can go on after a crash."""

import json
import logging
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tacbench.corpus.runs import summary_line
from tacbench.errors import InputError
from tacbench.files import naming_errors
from tacbench.model import Key
from tacbench.outputs import json_line

_FORMAT_VERSION = 1
_log = logging.getLogger("tacbench")

Work = tuple[dict[Key, str], Callable[[Key, str], None]]
"""The summaries already made, and a function that saves another."""


@contextmanager
def unsaved() -> Iterator[Work]:
    """What stands in for an open journal when a run is kept in memory alone."""
    yield {}, lambda key, summary: None


@dataclass(frozen=True)
class Journal:
    """A header line that says what was being run, then summaries as in a run file."""

    path: Path
    resume: bool = False

    @classmethod
    def beside(cls, run_file: Path, resume: bool) -> "Journal":
        return cls(run_file.with_name(f"{run_file.name}.partial"), resume)

    @contextmanager
    def open(self, identity: Mapping[str, Any], code: str) -> Iterator[Work]:
        """Resuming is refused if `identity` changed. `code` marks the user's file, which may have been mended."""
        header = {"format_version": _FORMAT_VERSION, **identity, "code": code}
        with naming_errors(self.path):
            done = self._recover(header)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            stream = self.path.open("ab" if done else "wb")

        def write(line: bytes) -> None:
            with naming_errors(self.path):
                stream.write(line)
                stream.flush()

        with stream:
            if not done:
                write(json_line(header))
            yield done, lambda key, summary: write(summary_line(key, summary))

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)

    def _recover(self, header: Mapping[str, Any]) -> dict[Key, str]:
        # What follows the last line end was cut off in mid-write.
        lines = self.path.read_bytes().split(b"\n")[:-1] if self.path.exists() else []
        if len(lines) < 2:
            if self.resume:
                _log.info("%s: no saved work to resume; starting from the beginning.", header["system"])
            return {}
        if not self.resume:
            kept = self.path.replace(self._spare_name())
            _log.warning("Starting afresh, without --resume. The unfinished run is kept as %s.", kept)
            return {}
        saved, done = self._parse(lines)
        if changed := [name for name in header if name != "code" and saved.get(name) != header[name]]:
            raise InputError(
                f"{self.path}: cannot resume, because these changed: {', '.join(changed).replace('_', ' ')}. "
                "Undo the change, or run without --resume to start again"
            )
        if saved.get("code") != header["code"]:
            _log.warning("%s was edited; the %d resumed summaries are its older work.", header["system"], len(done))
        with self.path.open("r+b") as stream:
            stream.truncate(sum(len(line) + 1 for line in lines))
        return done

    def _parse(self, lines: list[bytes]) -> tuple[dict[str, Any], dict[Key, str]]:
        try:
            saved, *rows = map(json.loads, lines)
            return dict(saved), {Key(row["topic"], row["docset"]): row["summary"] for row in rows}
        except (ValueError, KeyError, TypeError):
            raise InputError(f"{self.path}: damaged; run without --resume to start again") from None

    def _spare_name(self) -> Path:
        number = 1
        while (spare := self.path.with_name(f"{self.path.name}.{number}")).exists():
            number += 1
        return spare
