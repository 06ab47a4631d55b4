"""Opening any source as a table. A file's format is what its name says or, failing that, how it opens."""

import itertools
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Protocol, TypeVar

from tacbench.corpus.frames import arrow_rows, is_saved_dataset, object_rows, parquet_rows, saved_dataset_rows
from tacbench.corpus.grids import csv_rows, excel_rows, opens_as_csv
from tacbench.corpus.json_tables import json_rows, opens_as_json
from tacbench.corpus.raw_table import BARE, INDEX, ChunkFile, NumberedRow, RawTable, Rows, in_columns
from tacbench.corpus.roles import NO_COLUMN, ROLES, Choices, ColumnNames, find_roles, spelt_as
from tacbench.corpus.summary_files import folder_rows
from tacbench.corpus.topic_records import TopicRecords
from tacbench.errors import InputError, Problems
from tacbench.files import PathLike, is_folder, is_same_file, open_bytes, stem_of, suffix_of, text_lines, visible_files

_T = TypeVar("_T")


class _HasRows(Protocol):
    def __len__(self) -> int: ...


Source = PathLike | Iterable[Any] | _HasRows
"""A path, a DataFrame, a Hugging Face dataset, a list of dicts or a dict of lists."""

_FORMATS = {"csv": "csv", "tsv": "csv", "json": "json", "jsonl": "json", "ndjson": "json", "xlsx": "excel"}
_FORMATS |= {"xlsm": "excel", "parquet": "parquet", "pq": "parquet", "arrow": "arrow", "feather": "arrow"}
_NOT_READ = {
    **dict.fromkeys(["xls", "ods"], "this kind of spreadsheet is not read; save it as .xlsx or .csv"),
    "eval": "is a log in Inspect's own format; convert it with `inspect log convert --to json --output-dir DIR`",
    "zip": "is an archive; unpack it",
    **dict.fromkeys(["docx", "pdf"], "is no table or plain text; save it as one"),
}
_MAGIC = {b"PAR1\x15": "parquet", b"ARROW1": "arrow", b"\xff\xff\xff\xff": "arrow", b"PK\x03\x04": "excel"}
_INDEX_NAME = re.compile("|Unnamed: 0|__index_level_0__")
_OF_ONE_DOCSET = re.compile(r"(documents|summaries)_([A-C])")


def as_path(source: object) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None


def is_named_as_table(path: Path) -> bool:
    return suffix_of(path) in {*_FORMATS, "xls", "ods", "eval"}


def is_folder_of_files(path: Path) -> bool:
    """Tells a folder whose files are read one by one, from a file or a folder that is one table."""
    return is_folder(path) and not is_saved_dataset(path)


@dataclass
class Opener:
    """How one command, or one call, reads all of its inputs. It reads each file once, so a pipe may be given twice.

    `file_choices` and `encodings` are by file or folder, and beat `choices` and `encoding`.
    """

    choices: Choices = field(default_factory=Choices)
    encoding: str | None = None
    file_choices: Mapping[Path, Choices] = field(default_factory=dict)
    encodings: Mapping[Path, str] = field(default_factory=dict)
    problems: Problems = field(default_factory=Problems)
    opened: dict[object, TopicRecords] = field(default_factory=dict)
    _chunk_file: ChunkFile = field(default_factory=ChunkFile)

    def encoding_of(self, path: Path) -> str | None:
        return _setting_for(path, self.encodings) or self.encoding

    def open(self, source: Source) -> TopicRecords:
        path = as_path(source)
        identity = os.path.realpath(path) if path else id(source)
        if identity not in self.opened:
            self.opened[identity] = self._open_file(path) if path else self._open_object(source)
        return self.opened[identity]

    def open_folder(self, folder: Path, role: str, paths: Sequence[Path] | None = None) -> TopicRecords:
        """Opens a folder's text files, or these of them, as a table of the role's texts."""
        rows = folder_rows(folder, paths or visible_files(folder), role, self.encoding_of)
        choices = Choices.of({"topic": NO_COLUMN} if self._choices_for(folder).is_off("topic") else {})
        return self._records(stem_of(folder), _table(Rows(rows, "files", ""), str(folder), self._chunk_file), choices)

    def _open_object(self, source: Any) -> TopicRecords:
        if not isinstance(source, RawTable):
            place = f"the {type(source).__name__}"
            source = _table(object_rows(source, place, self.choices), place, None)
        return self._records("table", source, self.choices)

    def _open_file(self, path: Path) -> TopicRecords:
        choices = self._choices_for(path)
        if is_saved_dataset(path):
            return self._records(stem_of(path), _table(saved_dataset_rows(path), str(path), self._chunk_file), choices)
        with open_bytes(path) as stream:
            records = self._records(
                stem_of(path), _table(self._rows(stream, path, choices), str(path), self._chunk_file), choices
            )
        _refuse_unseen(self.file_choices.get(path, Choices()), [records], ROLES)
        return records

    def _records(self, name: str, table: RawTable, choices: Choices) -> TopicRecords:
        """Reads a table by role. Our own run files have our own columns, whatever the user's tables are called."""
        return TopicRecords(name, table, Choices() if table.header else choices, self.problems)

    def _choices_for(self, path: Path) -> Choices:
        return self.choices | (_setting_for(path, self.file_choices) or Choices())

    def _rows(self, stream: IO[bytes], path: Path, choices: Choices) -> Rows:
        if cause := _NOT_READ.get(suffix_of(path)):
            raise InputError(f"{path}: {cause}")
        opening = stream.read(8)
        stream.seek(0)
        by_magic = (format for magic, format in _MAGIC.items() if opening.startswith(magic))
        format = next(by_magic, _FORMATS.get(suffix_of(path)))
        if format == "excel":
            return excel_rows(stream, path, choices, self.problems)
        if format in {"parquet", "arrow"}:
            return (parquet_rows if format == "parquet" else arrow_rows)(stream, path)
        ahead, lines = itertools.tee(text_lines(stream, path, self.encoding_of(path)))
        first = next(filter(str.strip, ahead), "")
        del ahead  # or every line would be kept for it
        if format == "json" or (format is None and opens_as_json(first)):
            return json_rows(lines, path, choices, self.problems)
        if format == "csv" or opens_as_csv(first, choices):
            return csv_rows(lines, path, choices, self.problems)
        return Rows(enumerate(lines, 1), "lines", "line")

    def refuse_unseen(self, roles: Iterable[str] = ROLES) -> None:
        """Refuses a column that was named for one of these roles, but that nothing read so far has."""
        _refuse_unseen(self.choices, list(self.opened.values()), roles)


def _refuse_unseen(choices: Choices, tables: Sequence[TopicRecords], roles: Iterable[str]) -> None:
    for role in roles:
        for name in choices.names_for(role):
            if not any(spelt_as([name], records.columns) for records in tables):
                seen = dict.fromkeys(each.names_to_choose() for each in tables if len(each) and not each.is_bare)
                raise InputError(f"--column {role}={name}: no such column among {'; or '.join(seen) or 'the inputs'}")


def _setting_for(path: Path, settings: Mapping[Path, _T]) -> _T | None:
    """Finds what the user set for this file, or else for the nearest folder that holds it."""
    found = (settings[named] for place in (path, *path.parents) for named in settings if is_same_file(place, named))
    return next(found, None)


def _table(rows: Rows, place: str, chunk_file: ChunkFile | None) -> RawTable:
    """Gathers rows into columns, less a run's header if they open with one."""
    numbered = _without_quirks(rows.rows) if rows.kind in {"json", "frame"} else iter(rows.rows)
    top = list(itertools.islice(numbered, 2))
    header = top.pop(0)[1] if top and rows.kind == "json" and _is_header(top[0][1], top[-1][1]) else {}
    numbers, columns = in_columns(itertools.chain(top, numbered), place, chunk_file)
    columns = {INDEX if _INDEX_NAME.fullmatch(name) else name: cells for name, cells in columns.items()}
    return RawTable(place, rows.kind, rows.unit, numbers, columns, header, rows.path, is_in_memory=chunk_file is None)


def _is_header(row: Any, next_row: Any) -> bool:
    """Tells a run's header. One that was written by hand has a system or a name, which the rows do not have."""
    if not isinstance(row, dict) or "format_version" in row:
        return isinstance(row, dict)
    own = (row.keys() & {"system", "name"}) - set(next_row if isinstance(next_row, dict) else ())
    return bool(own) and not ((roles := find_roles(tuple(row), Choices())).ids or roles.has_texts or BARE in row)


def _without_quirks(rows: Iterable[NumberedRow]) -> Iterator[NumberedRow]:
    """Flattens SacreROUGE's rows, whose `topic` is a statement, and which may hold several docsets."""
    for number, row in rows:
        if not isinstance(row, dict) or "instance_id" not in row:
            yield number, row
            continue
        if isinstance(statement := row.get("topic"), dict):
            described = {name: statement[name] for name in ("title", "narrative", "category") if name in statement}
            row = {name: cell for name, cell in row.items() if name != "topic"} | described
        parts = {name: _OF_ONE_DOCSET.fullmatch(name) for name in row}
        shared = {name: row[name] for name, part in parts.items() if not part}
        for docset in sorted({part[2] for part in parts.values() if part}) or [""]:
            own = {part[1]: row[name] for name, part in parts.items() if part and part[2] == docset}
            yield number, shared | own | ({"docset": docset} if docset else {})


@contextmanager
def opening_in_python(columns: ColumnNames | None, encoding: str | None, roles: Iterable[str]) -> Iterator[Opener]:
    """Gives the opener of one call, which must meet each column that is named for one of these roles."""
    try:
        opener = Opener(Choices.of(columns), encoding)
        yield opener
        opener.refuse_unseen(roles)
    except InputError as error:
        if "--column" in str(error) or "--encoding" in str(error):
            error.add_note("In Python, --column ROLE=NAME is columns={ROLE: NAME}, and --encoding is encoding=.")
        raise
