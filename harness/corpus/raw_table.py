"""A source as columns of cells. A file's cells wait in a temporary file, so that memory does not grow with them."""

import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import IO, Any, Literal, NamedTuple

from tacbench.files import naming_errors
from tacbench.limits import MAX_COLUMNS, refuse_over

BARE = "text"  # the column of a row that is only a value, such as a line of a text file
INDEX = "(index)"  # the column that pandas writes with no name

Cells = Sequence[Any]
"""A column, whose cells are what JSON could hold."""

NumberedRow = tuple[int | str, Any]
"""A row's place in its source, and its cells by name or else one bare value."""

Kind = Literal["lines", "files", "texts", "keyed", "grid", "json", "frame"]
"""The lines of a file, the files of a folder, a program's list or dict of texts, CSV or Excel, JSON, or a DataFrame."""

_CHUNK_ROWS = 32
_BYTES_IN_MEMORY = 8 << 20


@dataclass(frozen=True, eq=False)
class RawTable:
    """Columns of equal length. `numbers` gives each row's place, as a `unit` such as "line".

    `header` is the first line of one of our own run files, and `path` says where the rows lie within a JSON file.
    """

    place: str
    kind: Kind
    unit: str
    numbers: Sequence[Any]
    columns: Mapping[str, Cells]
    header: Mapping[str, Any] = field(default_factory=dict)
    path: str = ""
    is_in_memory: bool = False

    def place_of(self, row: int) -> str:
        return f"{self.place}, {self.unit} {self.numbers[row]}" if self.unit else str(self.numbers[row])


class ChunkFile:
    """A private temporary file of chunks of cells."""

    _lock = threading.Lock()

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.SpooledTemporaryFile(max_size=_BYTES_IN_MEMORY)  # noqa: SIM115
        weakref.finalize(self, file.close)
        return file

    def put(self, cells: list[Any]) -> int:
        with self._lock, naming_errors("the temporary file for tables"):
            offset = self._file.seek(0, 2)
            self._file.write(pickle.dumps(cells))
        return offset

    def get(self, offset: int) -> list[Any]:
        with self._lock:
            self._file.seek(offset)
            return list(pickle.load(self._file))


class FiledCells(Sequence[Any]):
    """A column in a ChunkFile. A chunk that was never stored is all None."""

    def __init__(self, chunk_file: ChunkFile) -> None:
        self.chunk_file, self.length, self.types = chunk_file, 0, set[type]()
        self._offsets: dict[int, int] = {}
        self._last_read: tuple[int, list[Any]] = (-1, [])

    def store(self, chunk: int, cells: list[Any]) -> None:
        self._offsets[chunk] = self.chunk_file.put(cells)
        self.types.update(map(type, cells))

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[Any]:
        return islice(chain.from_iterable(map(self._chunk, range(self.length))), self.length)

    def __getitem__(self, row: Any) -> Any:
        chunk, last_read = row // _CHUNK_ROWS, self._last_read
        if last_read[0] != chunk:
            last_read = self._last_read = (chunk, self._chunk(chunk))
        return last_read[1][row % _CHUNK_ROWS]

    def _chunk(self, chunk: int) -> list[Any]:
        return self.chunk_file.get(self._offsets[chunk]) if chunk in self._offsets else [None] * _CHUNK_ROWS


class Rows(NamedTuple):
    """What the reader of each format gives, with the fields that a RawTable takes from it."""

    rows: Iterable[NumberedRow]
    kind: Kind
    unit: str
    path: str = ""


def in_columns(
    rows: Iterable[NumberedRow], place: object, chunk_file: ChunkFile | None
) -> tuple[list[Any], dict[str, Cells]]:
    """Turns rows into their numbers and their columns, which go in the file if there is one."""
    numbers: list[Any] = []
    columns: dict[str, Any] = {}
    rows = iter(rows)
    while chunk := list(islice(rows, _CHUNK_ROWS if chunk_file else None)):
        named = [row if isinstance(row, dict) else {BARE: row} for _, row in chunk]
        names = dict.fromkeys(chain.from_iterable(named))
        refuse_over(MAX_COLUMNS, len(columns.keys() | names), "columns", place)
        for name in names:
            cells = [row.get(name) for row in named]
            if chunk_file is None:
                columns[name] = cells
            else:
                columns.setdefault(name, FiledCells(chunk_file)).store(len(numbers) // _CHUNK_ROWS, cells)
        numbers += [number for number, _ in chunk]
    for column in columns.values() if chunk_file else ():
        column.length = len(numbers)
    return numbers, columns


def stored_like(column: Cells, cells: Iterable[Any]) -> Cells:
    """Keeps a column's worth of new cells where that column is kept."""
    if not isinstance(column, FiledCells):
        return list(cells)
    return in_columns(((0, {BARE: cell}) for cell in cells), "", column.chunk_file)[1][BARE]


def types_in(column: Cells) -> set[type]:
    """Gives the types of a column's cells, but for None's."""
    return (column.types if isinstance(column, FiledCells) else set(map(type, column))) - {type(None)}
