"""One input of `score`: the summaries, references or documents of a file, a folder or a frame."""

import logging
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from tacbench.corpus.columns import BARE
from tacbench.corpus.documents import split_documents
from tacbench.corpus.entries import documents_in
from tacbench.corpus.hints import note_other_summaries, note_unread_texts
from tacbench.corpus.records import Record, advice
from tacbench.corpus.shelf import Unsplit
from tacbench.corpus.sources.opening import Opener, Source, as_path
from tacbench.corpus.summary_files import nist_name, read_summary, summary_files
from tacbench.corpus.tables import Table
from tacbench.errors import InputError, listing
from tacbench.files import is_folder, natural_order, stem_of, visible_files
from tacbench.model import Key

FILE_NAMES = "file name"

_UNNAMED = Key("document")


@dataclass
class Side:
    """Parallel lists, with an item for each row or file. A list is empty for a role that was not read.

    `ids` has each column that could be an id, and `plain_id` names the one that plainly is. Failing those,
    `fingerprints` of the columns that describe a topic can match its row to another side's.
    """

    name: str
    place: str
    unit: str = ""
    numbers: list[int | str] = field(default_factory=list)
    summaries: list[str] = field(default_factory=list)
    references: list[tuple[str, ...]] = field(default_factory=list)
    documents: list[list[Unsplit]] = field(default_factory=list)
    runs: set[str] = field(default_factory=set)
    ids: dict[str, list[Key]] = field(default_factory=dict)
    plain_id: str | None = None
    raw_ids: list[Any] = field(default_factory=list)
    fingerprints: dict[str, list[int]] = field(default_factory=dict)
    remedy_for_repeats: str = ""
    remedy_for_lack: str = ""
    system_advice: str = ""
    are_lines: bool = False
    has_sentence_lists: bool = False

    def __len__(self) -> int:
        return len(self.numbers)

    def place_of(self, item: int) -> str:
        return f"{self.place}, {self.unit} {self.numbers[item]}" if self.unit else str(self.numbers[item])

    @property
    def filled_length(self) -> int:
        """A blank line is an item, but not at the end of a file, where it may have nothing to pair with."""
        texts, length = self.summaries or self.references or self.documents, len(self)
        while self.are_lines and length > 1 and not texts[length - 1]:
            length -= 1
        return length

    def drop_lines_after(self, length: int) -> None:
        for column in (self.numbers, self.summaries, self.references, self.documents):
            del column[length:]


def read_side(source: Source, opener: Opener, role: str, beside: Collection[str], sentences: bool = False) -> Side:
    """Reads the role, and those of `beside` that the source has columns for.

    `sentences` says that the summaries came as lists of sentences, so that a reference may too.
    """
    if (path := as_path(source)) and is_folder(path):
        return _folder_side(path, opener, role)
    with opener.open(source) as table:
        side = Side(table.name, table.place, are_lines=table.are_lines)
        table.refuse_ids_in_lines()
        if table.first:
            _TableSide(side, table, table.first, role, beside, sentences).read()
    if not side:
        raise InputError(f"{side.place}: no {'summaries' if role == 'summary' else role}")
    return side


class _TableSide:
    """Fills a side from a table."""

    def __init__(
        self, side: Side, table: Table, first: Record, role: str, beside: Collection[str], sentences: bool
    ) -> None:
        self._side, self._table, self._role, self._sentences = side, table, role, sentences
        self._roles = {role} if table.layout.is_bare else {role, *beside}
        self._stand_in = {role: table.column_for(role)}
        # In a file of references, a "summary" is one.
        self._reference_role = "references" if table.has("references") or role != "references" else "summary"
        given_as = self._reference_role if role == "references" else role
        if not (table.layout.choices[given_as] or self._stand_in[role] or (role != "summary" and table.has(given_as))):
            raise first.lacking(role)
        if role == "summary" and len(table.columns.chosen(role)) > 1:
            raise InputError(f"{table.place}: `score` takes one column of summaries; `leaderboard` ranks several")
        if role == "summary":
            note_other_summaries(table)
        if "references" in self._roles and not self._stand_in[role]:
            is_lacking = not table.has(self._reference_role) and table.has("documents")
            note_unread_texts(table, ["references"] * is_lacking)
        side.unit, side.remedy_for_repeats = first.origin.unit, table.remedy_for_ids
        if unread := [name for name in table.layout.unread if name != self._stand_in[role]]:
            options = f"{advice('references', 'NAME')} or {advice('documents', 'NAME')}"
            side.remedy_for_lack = f"; or name their column, among {listing(map(repr, unread), 12)}, with {options}"
        side.plain_id = table.id_columns[0] if table.layout.choices["topic"] else None
        side.ids = {name: [] for name in ([side.plain_id] if side.plain_id else []) + self._other_ids()}
        described = [*table.layout.unread, *table.layout.columns("documents"), *table.layout.columns("title")]
        if table.columns.allows_ids:
            side.fingerprints = {name: [] for name in described if name not in (BARE, self._stand_in[role])}

    def _other_ids(self) -> list[str]:
        layout = self._table.layout
        return [name for name in layout.ids if name not in layout.choices["topic"]]

    def read(self) -> None:
        has_labels = bool(self._side.ids or self._side.fingerprints) or self._table.has("run")
        for record in self._table.records:
            self._side.numbers.append(record.number)
            self._add_texts(record)
            if has_labels or record.layout.ids:
                self._add_labels(record)
        system = self._table.layout.system_column
        if system and len(set(self._side.fingerprints.get(system, ()))) > 1:
            self._side.system_advice = advice("run", system)
        # A later row may have a column that the first lacks, so only now is it known that none has.
        if not any(self._side.references) and self._role != "references":
            self._side.references = []
        if not any(self._side.documents) and self._role != "documents":
            self._side.documents = []

    def _add_texts(self, record: Record) -> None:
        side, roles = self._side, self._roles
        if "summary" in roles:
            column = self._stand_in.get("summary") or record.column("summary")
            side.summaries.append(record.summary(column))
            side.has_sentence_lists |= isinstance(record.fields[column or ""], list)
        if "references" in roles:
            if column := self._stand_in.get("references"):
                side.references.append(record.bare_texts(column))
            else:
                side.references.append(record.references(self._reference_role, self._sentences))
        if "documents" in roles:
            if column := self._stand_in.get("documents"):
                side.documents.append(_unsplit(record.bare_texts(column)))
            else:
                side.documents.append(documents_in(record, _UNNAMED))

    def _add_labels(self, record: Record) -> None:
        side = self._side
        side.runs.add(record.label("run"))
        if side.ids:
            side.raw_ids.append(record.id(record.layout.ids))
        elif record.layout.choices["topic"]:
            raise record.error("has an id, and the first row has none")
        for name in list(side.ids):
            if name == side.plain_id:
                side.ids[name].append(record.key(record.layout.choices["topic"] or (name,)))
            elif isinstance(value := record.fields.get(name), int | float | str) and str(value).strip():
                side.ids[name].append(record.key((name,)))
            else:
                del side.ids[name]
        for name, fingerprints in side.fingerprints.items():
            value = record.fields.get(name)
            fingerprints.append(hash(value.strip() if isinstance(value, str) else repr(value)))


def _unsplit(texts: tuple[str, ...]) -> list[Unsplit]:
    parts = [part for text in texts for part in split_documents(text)]
    return [Unsplit(f"{_UNNAMED}-{number}", part) for number, part in enumerate(parts, 1)]


def _folder_side(folder: Path, opener: Opener, role: str) -> Side:
    """A file is named by NIST's scheme, or for its id, or lies in a subfolder that is."""
    paths = visible_files(folder)
    if nist := summary_files(paths, folder):
        wanted = [file for file in nist if file.is_human == (role != "summary")] or nist
        files = [(file.key, file.path) for file in wanted]
        folders = {file.path.parent for file in wanted}
        if left_out := [path for path in paths if path.parent in folders and not nist_name(path)]:
            logging.getLogger("tacbench").warning("Left out, as NIST's names are not theirs: %s.", listing(left_out))
    else:
        files = [(Key(stem_of(path) if path.parent == folder else path.parent.name), path) for path in paths]
    if not files:
        raise InputError(f"{folder}: the folder is empty")
    files.sort(key=lambda file: natural_order(file[0].topic))
    # A topic has one summary, but may have a file for each reference or document.
    by_key: dict[Key, list[Path]] = {}
    for key, path in files:
        by_key.setdefault(key, []).append(path)
    items = [(key, [path]) for key, path in files] if role == "summary" else list(by_key.items())
    side = Side(stem_of(folder), str(folder), numbers=[str(paths[0]) for _, paths in items])
    side.ids, side.plain_id = {FILE_NAMES: [key for key, _ in items]}, FILE_NAMES
    for _, paths in items:
        texts = {str(path): read_summary(path, opener.encoding_of(path)) for path in paths}
        if role == "summary":
            side.summaries += texts.values()
        elif empty := [name for name, text in texts.items() if not text]:
            raise InputError(f"{empty[0]}: is empty")
        elif role == "references":
            side.references.append(tuple(texts.values()))
        else:
            side.documents.append([Unsplit(name, part) for name in texts for part in split_documents(texts[name])])
    return side
