"""Opening any source as a table. A file's format is what its name says or, failing that, how it opens."""

import itertools
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Protocol

from tacbench.corpus.columns import ColumnNames, Columns
from tacbench.corpus.sources.csv_rows import csv_rows, opens_as_csv
from tacbench.corpus.sources.json_rows import json_rows, opens_as_json
from tacbench.corpus.sources.object_rows import object_rows
from tacbench.corpus.sources.rows import Rows
from tacbench.corpus.tables import Table
from tacbench.errors import InputError, Problems
from tacbench.files import PathLike, is_same_file, open_bytes, stem_of, suffix_of, text_lines


class _HasRows(Protocol):
    def __len__(self) -> int: ...


Source = PathLike | Iterable[Any] | _HasRows
"""A path, a DataFrame, a Hugging Face dataset, a list of dicts or a dict of lists."""

_SUFFIXES = {
    "csv": "csv tsv",
    "json": "json jsonl ndjson",
    "parquet": "parquet pq",
    "arrow": "arrow feather",
    "excel": "xlsx xlsm",
    "old excel": "xls ods",
}
_FORMATS = {suffix: format for format, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_MAGIC = {b"PAR1\x15": "parquet", b"ARROW1": "arrow", b"\xff\xff\xff\xff": "arrow", b"PK\x03\x04": "excel"}


def as_path(source: object) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None


def is_named_as_table(path: Path) -> bool:
    return suffix_of(path) in _FORMATS


@dataclass(frozen=True)
class Opener:
    """How one command, or one call, reads all of its inputs. `encodings` is by file or folder, and beats `encoding`."""

    columns: Columns = field(default_factory=Columns)
    encoding: str | None = None
    encodings: Mapping[Path, str] = field(default_factory=dict)
    problems: Problems = field(default_factory=Problems)
    pipes_read: list[Path] = field(default_factory=list)

    def encoding_of(self, path: Path) -> str | None:
        named = (self.encodings[each] for each in (path, *path.parents) if each in self.encodings)
        return next(named, self.encoding) if self.encodings else self.encoding

    @contextmanager
    def open(self, source: Source) -> Iterator[Table]:
        """The source's records, which can be read once."""
        if (path := as_path(source)) is None:
            place = f"the {type(source).__name__}"
            yield Table("table", place, object_rows(source, place, self.columns), self.columns, self.problems)
            return
        self._refuse_spent_pipe(path)
        with open_bytes(path) as stream:
            yield Table(stem_of(path), str(path), self._rows(stream, path), self.columns, self.problems)

    def _refuse_spent_pipe(self, path: Path) -> None:
        """Opening a named pipe again would wait for ever."""
        if any(is_same_file(path, pipe) for pipe in self.pipes_read):
            raise InputError(f"{path}: is a pipe, and can be read only once; save it as a file to give it twice")
        if not os.path.isfile(path) and os.path.exists(path):  # noqa: PTH110, PTH113
            self.pipes_read.append(path)

    def _rows(self, stream: IO[bytes], path: Path) -> Rows:
        opening = stream.read(8)
        stream.seek(0)
        by_magic = (format for magic, format in _MAGIC.items() if opening.startswith(magic))
        format = next(by_magic, _FORMATS.get(suffix_of(path)))
        if format == "old excel":
            raise InputError(f"{path}: this kind of spreadsheet is not read; save it as .xlsx or .csv")
        if format in {"parquet", "arrow", "excel"}:
            from tacbench.corpus.sources.frame_rows import arrow_rows, excel_rows, parquet_rows

            if format == "excel":
                return excel_rows(stream, path, self.columns, self.problems)
            return (parquet_rows if format == "parquet" else arrow_rows)(stream, path)
        first, lines = _first_filled(text_lines(stream, path, self.encoding_of(path)))
        if format == "json" or (format is None and opens_as_json(first)):
            return json_rows(lines, path, self.columns, self.problems)
        if format == "csv" or opens_as_csv(first, self.columns):
            return csv_rows(lines, path, self.columns, self.problems)
        return Rows(enumerate(lines, 1), "line", are_lines=True)


@contextmanager
def opening_in_python(columns: ColumnNames | None, encoding: str | None, roles: Iterable[str]) -> Iterator[Opener]:
    """The opener of one call, which must meet each column that is named for one of these roles."""
    with advising_in_python("In Python, --column ROLE=NAME is columns={ROLE: NAME}, and --encoding is encoding=."):
        opener = Opener(Columns(columns), encoding)
        yield opener
        opener.columns.refuse_unseen(roles)


@contextmanager
def advising_in_python(note: str) -> Iterator[None]:
    """Adds the note to an error whose advice is a command's option."""
    try:
        yield
    except InputError as error:
        if "--column" in str(error) or "--encoding" in str(error):
            error.add_note(note)
        raise


def _first_filled(lines: Iterator[str]) -> tuple[str, Iterator[str]]:
    """The first line that is not blank, and all the lines."""
    seen = []
    for line in lines:
        seen.append(line)
        if not line.isspace():
            break
    return seen[-1] if seen else "", itertools.chain(seen, lines)
