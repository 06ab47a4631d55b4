"""A source's records, and the topic of each."""

import itertools
import logging
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any

from tacbench.corpus.cells import parse_number
from tacbench.corpus.columns import BARE, NO_COLUMN, TEXT_ROLES, Columns, is_index, is_systems_summary, plain_name
from tacbench.corpus.marks import describing_columns, fingerprint, id_columns
from tacbench.corpus.records import Origin, Record, advice
from tacbench.corpus.sources.rows import Rows
from tacbench.errors import InputError, Problems, listing
from tacbench.model import DEFAULT_DOCSET, Key, SourceRows

Consumer = Callable[[Key, Record], None]

_HEADER_NAMES = ("format_version", "system", "name")
_ID_BEFORE_TAB = re.compile(r"([\w.-]{0,40}\d[\w.-]{0,40})\t\S")
_OF_ONE_DOCSET = re.compile(r"(documents|summaries)_([A-C])")


class Table:
    """Records that can be read once. `layout` is the first one's, and `header` is a run's, where the source has one."""

    def __init__(self, name: str, place: str, rows: Rows, columns: Columns, problems: Problems) -> None:
        self.name, self.place, self.columns, self.problems = name, place, columns, problems
        self.are_lines = rows.are_lines
        records = _records(rows, Origin(place, rows.unit, columns, rows.has_printed_lists))
        first, self.header = next(records, None), None
        if first and not rows.has_printed_lists and _is_header(first):
            self.header, first = first, next(records, None)
        self.first = first
        self.layout = first.layout if first else columns.layout(())
        self.records = itertools.chain([first] if first else [], records)
        self.id_columns = self._id_columns(rows.index_only_counts)
        self._marks: dict[Key, list[int]] = {}
        self._marked_ids = id_columns(self.layout)
        self._marked_details = describing_columns(self.layout) if columns.allows_ids else {}

    def has(self, role: str) -> bool:
        return bool(self.layout.columns(role))

    @property
    def has_runs(self) -> bool:
        """Whether its summaries are systems', and not the references of a data set such as XSum."""
        names = self.layout.choices["summary"]
        if not names or self.has("run") or self.columns.chosen("summary") or self.columns.is_off("references"):
            return bool(names)
        return is_systems_summary(names[0]) or (self.has("references") and plain_name(names[0]) == "summary")

    @property
    def has_lone_summary(self) -> bool:
        """Whether it has documents and a `summary` that a corpus takes for the reference, as in XSum."""
        are_systems = self.has_runs or any(map(is_systems_summary, self.layout.columns("summary")))
        return self.has("summary") and not (self.has("references") or self.has("run") or are_systems)

    @cached_property
    def rows(self) -> SourceRows:
        """Known once it has been fed."""
        columns = list(zip(*self._marks.values(), strict=True))
        ids = dict(zip(self._marked_ids, columns, strict=False))
        details = dict(zip(self._marked_details, columns[len(ids) :], strict=False))
        return SourceRows(list(self._marks), ids, details, self.has_lone_summary and self.has("documents"))

    def column_for(self, role: str) -> str | None:
        """The column to read for a role that is needed but has none: the only one that could hold a text."""
        if self.first is None or any(map(self.has, TEXT_ROLES)):
            return None
        if self.layout.is_bare:
            return BARE
        could = [name for name in self.layout.unread if _could_be_text(self.first.fields[name])]
        return could[0] if len(could) == 1 and not self.columns.chosen(role) else None

    def feed(self, consumers: Sequence[Consumer]) -> None:
        """Gives each record, with its key, to each consumer."""
        self.refuse_ids_in_lines()
        numbering = _Numbering(by_content=self.has("run"))
        marked = [*self._marked_ids.values(), *self._marked_details.values()]
        for record in self.records:
            try:
                key = self.key_of(record) or numbering.key_of(record)
                if key not in self._marks:
                    self._marks[key] = [fingerprint(record.fields.get(name)) for name in marked]
                for consume in consumers:
                    consume(key, record)
            except InputError as error:
                if not self.problems.collect:
                    raise
                self.problems.add(str(error))

    def refuse_ids_in_lines(self) -> None:
        """An id before a tab would be scored as a word, and not joined by."""
        if self.are_lines and self.first and (id := _ID_BEFORE_TAB.match(self.first.fields[BARE])):
            raise self.first.error(
                f"{id[1]!r} seems to be an id; add a header, such as id and summary with a tab between"
            )

    def key_of(self, record: Record) -> Key | None:
        """None in a table that has no ids."""
        names = record.layout.choices["topic"]
        if self.id_columns:
            return record.key(names or self.id_columns)
        if names:
            raise record.error("has an id, and the first row has none")
        return None

    def repeated(self, what: str, record: Record) -> InputError:
        """The error for a second row about one topic, with its likeliest cause."""
        return record.error(what + self.remedy_for_ids)

    @property
    def remedy_for_ids(self) -> str:
        """The end of a message about ids that do not behave as those of topics."""
        if not self.has("run") and (system := self.layout.system_column):
            return f"; if {system!r} names each row's system, add {advice('run', system)}"
        if not self.id_columns:
            return ""
        other = next((name for name in self.layout.ids if name != self.id_columns[0]), NO_COLUMN)
        return f"; if {self.id_columns[0]!r} is not the id of a topic, add {advice('topic', other)}"

    def _id_columns(self, index_only_counts: bool) -> tuple[str, ...]:
        named, chosen = self.layout.choices["topic"], self.columns.chosen("topic")
        if named and chosen and not self.layout.named(*chosen):
            logging.getLogger("tacbench").warning("%s has no %r, so %r is its id.", self.place, chosen[0], named[0])
        if named:
            return named
        if self.first and chosen and not self.layout.is_bare:
            names = listing(map(repr, self.layout.names), 12)
            raise self.first.error(f"no column {chosen[0]!r}, which was named as the id, among {names}")
        # Where a topic has a row for each run, pandas' index is of rows and not of topics.
        skips_index = index_only_counts or self.has("run")
        return tuple(name for name in self.layout.ids if not (is_index(name) and skips_index))[:1]


class _Numbering:
    """Numbers topics from 1. Where there are several runs, the rows with the same texts are one topic."""

    def __init__(self, by_content: bool) -> None:
        self._by_content = by_content
        self._count = 0
        self._numbers: dict[tuple[int, int], int] = {}
        self._repeats: Counter[tuple[object, ...]] = Counter()

    def key_of(self, record: Record) -> Key:
        self._count += 1
        number = self._number_by_content(record) if self._by_content else self._count
        return Key(str(number), record.label("docset") or DEFAULT_DOCSET)

    def _number_by_content(self, record: Record) -> int:
        names = (*record.layout.columns("documents"), *record.layout.columns("references"))
        content = hash(repr([record.fields[name] for name in names]))
        metric = record.layout.named("metric")
        owner = (content, record.label("run"), record.label("annotator"), metric and str(record.fields[metric]))
        self._repeats[owner] += 1
        return self._numbers.setdefault((content, self._repeats[owner]), len(self._numbers) + 1)


def _records(rows: Rows, origin: Origin) -> Iterator[Record]:
    layout_of = origin.columns.layout
    for number, row in rows.rows:
        if not isinstance(row, dict):
            yield Record({BARE: row}, layout_of((BARE,)), origin, number)
        elif "documents_A" in row and "instance_id" in row:
            yield from (Record(part, layout_of(tuple(part)), origin, number) for part in _by_docset(row))
        else:
            yield Record(row, layout_of(tuple(row)), origin, number)


def _by_docset(row: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """SacreROUGE's files of both docsets have documents_A, summaries_A and so on in one row."""
    parts = {name: _OF_ONE_DOCSET.fullmatch(name) for name in row}
    shared = {name: row[name] for name, part in parts.items() if not part}
    for docset in sorted({part[2] for part in parts.values() if part}):
        own = {part[1]: row[name] for name, part in parts.items() if part and part[2] == docset}
        yield shared | own | {"docset": docset}


def _is_header(record: Record) -> bool:
    layout = record.layout
    is_data = layout.ids or any(layout.columns(role) for role in TEXT_ROLES) or layout.named(BARE)
    return not is_data and layout.named(*_HEADER_NAMES) is not None


def _could_be_text(value: Any) -> bool:
    return parse_number(value) is None if isinstance(value, str) else not isinstance(value, int | float)
