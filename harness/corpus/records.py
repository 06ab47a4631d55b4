"""A table's rows, read by role."""

import logging
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from tacbench.corpus.cells import (
    CellError,
    checked_text,
    fingerprint,
    is_blank,
    is_number,
    label_of,
    paths_to_texts,
    trimmed,
    unprinted,
    within,
)
from tacbench.corpus.raw_table import BARE, INDEX, Cells, RawTable, stored_like, types_in
from tacbench.corpus.roles import (
    NO_COLUMN,
    TEXT_ROLES,
    Choices,
    advice,
    find_roles,
    is_summary_name,
    plain_name,
    spelt_as,
    stem,
)
from tacbench.corpus.text_columns import WHOLE, TextColumn, decoded
from tacbench.errors import InputError, Problems, listing
from tacbench.limits import MAX_TEXT_CHARACTERS

_T = TypeVar("_T")
_VAGUE_NAMES = ("summary", "summaries")  # a person may have written these, as well as a system
_NO_STRING = "a summary must be a string"
_SHORTEST_PROSE = 5  # words
_ID_BEFORE_TAB = re.compile(r"([\w.-]{0,40}\d[\w.-]{0,40})\t\S")


class NoColumnError(InputError):
    """A table has no column for a role that it needs."""


class Records:
    """A table's rows, numbered from 0. `columns` has the table's own, and one for each path that the user named."""

    def __init__(self, name: str, table: RawTable, choices: Choices, problems: Problems) -> None:
        self.name, self.place, self.table, self.choices, self.problems = name, table.place, table, choices, problems
        paths = {path: cells for _, path in choices.named if (cells := _at_path(table, path)) is not None}
        self.columns = {**table.columns, **paths}
        self.roles = find_roles(tuple(self.columns), choices)
        if not choices.named and self._has_two_names_for_summaries():
            self.roles = find_roles(tuple(self.columns), Choices.of({"references": NO_COLUMN}))
        self.is_bare = table.kind in {"files", "texts", "keyed"} or self.columns.keys() - {INDEX} == {BARE}
        self._text_columns: dict[tuple[str, str], list[TextColumn]] = {}

    def _has_two_names_for_summaries(self) -> bool:
        """Tells files that were put end to end, where each row has `summary` or a prediction, and none has both."""
        names = (*self.roles["summary"][:1], *spelt_as(["summary"], self.roles["references"]))
        return len(names) == 2 and all(
            row.count(None) == 1 for row in zip(*(self.columns[n] for n in names), strict=True)
        )

    def __len__(self) -> int:
        return len(self.table.numbers)

    def has(self, role: str) -> bool:
        return bool(self.roles[role])

    def named(self, *wanted: str) -> str | None:
        """Finds the first of these columns that the table has, however it spells it."""
        return next(iter(spelt_as(wanted, self.columns)), None)

    @property
    def has_runs(self) -> bool:
        """Whether its summaries are systems', and not the references of a data set such as XSum."""
        names = self.roles.rivals["summary"]
        if not names or names[0] in self.roles["references"]:
            return False
        is_said = self.has("run") or self.choices.names_for("summary") or self.choices.is_off("references")
        return bool(is_said) or stem(names[0]) not in (_VAGUE_NAMES[1:] if self.has("references") else _VAGUE_NAMES)

    @property
    def has_lone_summary(self) -> bool:
        """Whether it has a `summary` that a corpus takes for the reference, as in XSum."""
        is_vague = all(stem(name) in _VAGUE_NAMES for name in self.roles["summary"])
        return self.has("summary") and is_vague and not (self.has("references") or self.has_runs)

    @cached_property
    def column_of_several_systems(self) -> str | None:
        """A column that seems to name each row's system, where none was taken for that."""
        name = None if self.has("run") or self.choices.is_off("run") else self.roles.system_column
        return name if name and len(set(map(fingerprint, self.columns[name]))) > 1 else None

    def error(self, row: int, cause: object) -> InputError:
        return InputError(f"{self.table.place_of(row)}: {cause}")

    def lacking(self, *roles: str) -> NoColumnError:
        """Makes the error for a table that has a column for none of these roles."""
        options = " or ".join(advice(role, "NAME") for role in roles)
        cause = (
            f"no {' or '.join(roles)} among {self.names_to_choose() or 'its fields'}; name the column with {options}"
        )
        return NoColumnError(str(self.error(0, cause)))

    def names_to_choose(self) -> str:
        """Lists the columns for a message, and the paths to the prose that is nested in them."""
        first = {name: unprinted(cells[0]) for name, cells in self.table.columns.items() if name != INDEX}
        nested = [path for name, cell in first.items() for path in paths_to_texts(name, cell) if path != name]
        return listing(map(repr, first), 12) + (f", which hold {listing(map(repr, nested), 8)}" if nested else "")

    def note(self, hint: str) -> None:
        logging.getLogger("tacbench").warning("%s: %s.", self.place, hint)

    def note_unread_prose(self, lacking: Sequence[str]) -> None:
        """Names each unread column of prose that could be more references, or the first role that is lacking."""
        for name in self.roles.unread:
            cell = self.columns[name][0]
            if not isinstance(cell, str) or len(cell.split(maxsplit=_SHORTEST_PROSE)) < _SHORTEST_PROSE:
                continue
            is_reference = "ref" in plain_name(name) and self.has("references")
            for role in ["references"] if is_reference else lacking[:1]:
                options = " ".join(advice(role, each) for each in (*self.roles[role], name))
                self.note(f"the column {name!r} is not read; if it holds {role}, add {options}")

    def report(self, row: int, cause: object) -> None:
        self.problems.add(str(self.error(row, cause)))

    def each(self, read: Callable[[int], _T], failed: _T, rows: Iterable[int] | None = None) -> list[_T]:
        """Reads each row. One that cannot be read is reported with its place, and gives `failed`."""
        found = []
        for row in range(len(self)) if rows is None else rows:
            try:
                found.append(read(row))
            except CellError as error:
                self.report(row, error)
                found.append(failed)
        return found

    def cells(self, role: str) -> Cells:
        """Merges the columns that could each play a role, of which a row may fill only one."""
        names = self.roles.rivals[role]
        if len(names) < 2:
            return self.columns[names[0]] if names else [None] * len(self)

        def only_cell(row: int) -> Any:
            filled = [name for name in names if self.columns[name][row] not in (None, "")] or [names[0]]
            if len(filled) > 1:
                rivals = " and ".join(map(repr, filled))
                raise self.error(row, f"{rivals} could each be the {role}; choose with {advice(role, filled[0])}")
            return self.columns[filled[0]][row]

        return stored_like(self.columns[names[0]], map(only_cell, range(len(self))))

    def labels(self, role: str, name: str | None = None) -> list[str]:
        """Reads a column of short values, such as titles: the role's own, or the one that is named."""
        if not (name or self.roles.rivals.get(role)):
            return [""] * len(self)
        cells = self.columns[name] if name else self.cells(role)
        return self.each(lambda row: label_of(cells[row], role), "")

    def text_columns(self, role: str, source: str = "") -> list[TextColumn]:
        """Gives the columns to read for a role: its own, those of the role `source`, or else one that has no name."""
        if (role, source := source or role) not in self._text_columns:
            if self.table.kind == "lines" and len(self) and (id := _ID_BEFORE_TAB.match(self.columns[BARE][0])):
                raise self.error(0, f"{id[1]!r} seems to be an id; add a header, such as id and summary with a tab")
            rivals, merged = self.roles.rivals[source], self.cells(source)  # which refuses a row that fills two
            named = {name: self.columns[name] for name in self.roles[source] or self._unnamed_texts(role)}
            if role == "summary" and rivals:
                named = {rivals[0]: merged} | {name: named[name] for name in self.roles.additions[role]}
            self._text_columns[role, source] = [self._text_column(*each, role) for each in named.items()]
        return self._text_columns[role, source]

    def _unnamed_texts(self, role: str) -> Sequence[str]:
        """Finds the texts of a table in which no name says what they are. A frame's columns may each be a reference."""
        if self.is_bare or self.roles.has_texts or self.choices.names_for(role):
            return [BARE] * self.is_bare
        could = [name for name in self.roles.unread if not is_number(self.columns[name][0])]
        may_be_several = role != "summary" and self.table.is_in_memory and not self.has("topic")
        return could if len(could) == 1 or may_be_several else []

    def _text_column(self, name: str, cells: Cells, role: str) -> TextColumn:
        is_grid = self.table.kind == "grid"
        if not self.table.header and (is_grid or not self.is_bare or (role == "summary" and dict in types_in(cells))):
            try:
                cells = decoded(name, cells, role, is_grid)
            except CellError as error:
                raise self.error(0, error) from None
        is_said = name in self.roles.unread or name in spelt_as(self.choices.names_for(role), self.columns)
        return TextColumn(name, cells, role, role in self.choices.singular if is_said else None)

    def summary_columns(self) -> list[TextColumn]:
        """Gives the one column of summaries, or each of those that the user chose."""
        if not (columns := self.text_columns("summary")):
            raise self.lacking("summary")
        if self.choices.names_for("summary"):
            return columns
        for other in [*(each.name for each in columns[1:]), *filter(is_summary_name, self.roles.unread)][:1]:
            self.note(f"the summaries are read from {columns[0].name!r}; for {other!r}, add {advice('summary', other)}")
        return columns[:1]

    def phrases(self, role: str) -> list[tuple[str, ...]]:
        """Reads the columns in which a cell holds one phrase or a list of them."""
        columns = [self.cells(role), *(self.columns[name] for name in self.roles.additions[role])]

        def phrases(row: int) -> tuple[str, ...]:
            cells = [unprinted(cells[row]) for cells in columns]
            listed = [item for cell in cells for item in (cell if isinstance(cell, list) else [cell])]
            return tuple(filter(None, (label_of(item, role) for item in listed)))

        return self.each(phrases, ())

    def summaries(self, column: TextColumn) -> list[str]:
        """Reads every summary. One may be empty, but not absent."""
        if self._are_final(column.cells):
            return list(column.cells)

        def summary(row: int) -> str:
            if (cell := column.cells[row]) is None:
                lack = f"has no value for its summary, {column.name!r}"
                raise CellError(f'{_NO_STRING if self.is_bare else lack}; an empty summary is written as ""')
            text = checked_text(cell, "summary", column.joiner)
            # Evidence points into a summary, so one that a program holds must stay the same string.
            return text if self.table.is_in_memory else trimmed(text)

        return self.each(summary, "")

    def references(self, source: str, beside: "Records") -> list[tuple[str, ...]]:
        """Reads each row's references from the columns of the role `source`. `beside` is the summaries' table."""
        columns = self.text_columns("references", source)
        if beside.has("summary") and list in types_in(beside.text_columns("summary")[0].cells):
            # Where the summaries are lists of sentences, so is a lone reference.
            is_lone = [each.is_one_text is None and not stem(each.name).endswith("s") for each in columns]
            columns = [replace(c, is_one_text=True) if lone else c for c, lone in zip(columns, is_lone, strict=True)]
        if self.is_bare and self.table.is_in_memory:
            cells = columns[0].cells
            if self._are_final(cells):
                return list(zip(cells))
            if set(map(type, cells)) == {list} and columns[0].holds_several and self._are_final(list(chain(*cells))):
                return list(map(tuple, cells))
        seen: dict[tuple[str, ...], tuple[str, ...]] = {}  # a long table repeats them, and one copy will do

        def references(row: int) -> tuple[str, ...]:
            texts = [trimmed(checked_text(v, "reference", each.joiner)) for each in columns for v in each.values(row)]
            if "" in texts and not self.is_bare:
                raise CellError("a reference is empty")
            return seen.setdefault(group := tuple(filter(None, texts)), group)

        return self.each(references, ())

    def _are_final(self, cells: Cells) -> bool:
        """Tells, without a Python loop, a program's list of strings that needs no more reading."""
        are_strings = self.table.is_in_memory and self.is_bare and set(map(type, cells)) <= {str}
        return are_strings and max(map(len, cells), default=0) <= MAX_TEXT_CHARACTERS

    def fingerprints(self, role: str) -> list[int]:
        """Hashes each row's texts of a role, alike whether they come as a list or in numbered columns."""
        return list(map(sum, zip(*(map(fingerprint, each.cells) for each in self.text_columns(role)), strict=True)))

    @cached_property
    def other_columns(self) -> dict[str, Cells]:
        """The columns that hold no text to score, and do not say whose summary or rating a row is."""
        read = {INDEX, BARE, *(name for role in (*TEXT_ROLES, "run", "annotator") for name in self.roles[role])}
        return {name: cells for name, cells in self.columns.items() if name not in read}


class OtherCells(Mapping[str, Any]):
    """A topic's other columns, read on demand. Of several rows, it has the columns on which they agree."""

    __slots__ = ("_columns", "_rows")

    def __init__(self, columns: Mapping[str, Cells], rows: Sequence[int]) -> None:
        self._columns, self._rows = columns, rows

    def __getitem__(self, name: str) -> Any:
        cells = [self._columns[name][row] for row in self._rows]
        first, *others = [cell for cell in cells if not is_blank(cell)] or cells[:1]
        if any(cell != first for cell in others):
            raise KeyError(name)
        return first

    def __iter__(self) -> Iterator[str]:
        return (name for name in self._columns if len(self._rows) == 1 or name in self)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __repr__(self) -> str:
        return repr(dict(self))


def _at_path(table: RawTable, path: str) -> Cells | None:
    """Makes the column that a dotted path leads to. None if it leads nowhere, or is only a column's name."""
    if path in table.columns or "." not in path:
        return None
    steps = path.removesuffix(WHOLE).replace("[]", "").replace("[", ".").replace("]", "")
    parts = steps.removeprefix(f"{table.path}.").split(".")
    for length in range(len(parts), 0, -1):  # a column's own name may have dots
        for name in spelt_as([".".join(parts[:length])], table.columns):
            cells = stored_like(table.columns[name], (within(cell, parts[length:]) for cell in table.columns[name]))
            return cells if types_in(cells) else None
    return None
