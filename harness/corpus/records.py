"""Rows of JSONL, JSON and CSV files, under the column names that other tools use."""

import csv
import itertools
import json
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tacbench.corpus.json_text import parse_json
from tacbench.errors import InputError, Problems, listing
from tacbench.files import read_lines, read_text
from tacbench.limits import MAX_LINE_BYTES, MAX_TEXT_CHARACTERS, refuse_over
from tacbench.model import DEFAULT_DOCSET, Key

Columns = Mapping[str, Sequence[str]]
"""For each role, the names that its column may have."""

ID_NAMES = ("topic", "topic_id", "instance_id", "id")
SUMMARY_NAMES = (
    "summary",
    "prediction",
    "candidate",
    "hypothesis",
    "output",
    "generated",
    "generated_summary",
)
REFERENCE_NAMES = (
    "references",
    "reference",
    "highlights",
    "summaries",
    "target",
    "gold",
    "reference_summary",
)

_NIST_DOCSET = re.compile(r"(D\d{4}[A-Z]?)-([A-C])", re.IGNORECASE)
_DELIMITERS = ",;\t|"
_TITLE_LINES = 20  # how far down a table's header may be


@dataclass(frozen=True, slots=True)
class Record:
    """One row. `place` is its file and line, and `fields` has lower-case names."""

    place: str
    fields: Mapping[str, Any]
    columns: Columns

    def find(self, role: str) -> Any:
        """The value of the column that plays this role, or None."""
        present = [name for name in self.columns.get(role, (role,)) if self.fields.get(name) is not None]
        if len(present) > 1:
            raise self.error(
                f"{' and '.join(map(repr, present))} could each be the {role}; choose with --column {role}={present[0]}"
            )
        return self.fields[present[0]] if present else None

    def require(self, role: str) -> Any:
        if (value := self.find(role)) is None:
            if not self.fields.keys().isdisjoint(self.columns.get(role, ())):
                raise self.error(f"has null for its {role}")
            raise self.error(
                f"no {role} among {listing(map(repr, self.fields), 8) or 'its fields'}; "
                f"name its column with --column {role}=NAME"
            )
        return value

    def label(self, role: str) -> str:
        """A short value, such as an id or a title."""
        return self.as_label(self.find(role), role)

    def as_label(self, value: Any, role: str) -> str:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if isinstance(value, list | dict):
            raise self.error(f"the {role} must be text or a number")
        return "" if value is None else " ".join(self.as_text(str(value), role).split())

    @property
    def has_id(self) -> bool:
        return not self.fields.keys().isdisjoint(self.columns["topic"])

    def key(self) -> Key:
        """The topic and docset. Files often have several id-like columns, so the most specific name wins."""
        values = (self.fields.get(name) for name in self.columns["topic"])
        topic = self.as_label(next((v for v in values if v is not None and not isinstance(v, dict)), None), "id")
        if not topic:
            raise self.error("no topic id; add a 'topic' column, or name it with --column topic=NAME")
        docset = self.label("docset")
        if not docset and (nist := _NIST_DOCSET.fullmatch(topic)):
            return Key(nist[1], nist[2].upper())
        return Key(whole(topic), docset or DEFAULT_DOCSET)

    def as_text(self, value: Any, role: str) -> str:
        """A text, given as a string, a list of sentences, or an object with a `text`."""
        if isinstance(value, dict):
            value = value.get("text")
        if isinstance(value, list) and all(isinstance(sentence, str) for sentence in value):
            value = "\n".join(value)
        if not isinstance(value, str):
            raise self.error(f"the {role} must be text or a list of sentences, not {json.dumps(value)[:40]}")
        refuse_over(MAX_TEXT_CHARACTERS, len(value), f"characters in a {role}", self.place)
        # JSON can spell half of a surrogate pair, which no file can hold.
        return value.replace("\r\n", "\n").encode(errors="replace").decode().strip()

    def items(self, role: str) -> list[Any]:
        """The values of a role that may have several: a list, or columns such as reference_1, reference_2."""
        value = self.find(role)
        if isinstance(value, str) and value.startswith("[") and value.endswith("]"):
            value = _list_in_cell(value)
        stems = {name.removesuffix("s") for name in self.columns.get(role, (role,))}
        numbered = [
            cell
            for name, cell in self.fields.items()
            if cell and name[-1:].isdigit() and name.rstrip("0123456789").rstrip("_") in stems
        ]
        return [*(value if isinstance(value, list) else [] if value is None else [value]), *numbered]

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")


def whole(id: str) -> str:
    """pandas writes the id 7 as 7.0, once its column has a gap."""
    return id[:-2] if id.endswith(".0") and id[:-2].isdecimal() else id


def parse_number(written: str) -> float | None:
    """With a decimal point or comma. None for anything else, and for 1,200, which could be read both ways."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", written):
        return None
    try:
        number = float(unicodedata.normalize("NFKC", written).replace(",", "."))
    except ValueError:
        return None
    return number if abs(number) < 1e12 else None


def _list_in_cell(cell: str) -> list[str] | str:
    """A list of strings as pandas or json writes one into a CSV cell; any other text as it is."""
    import ast

    try:
        value = ast.literal_eval(cell)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return cell
    return value if isinstance(value, list) and all(isinstance(item, str) for item in value) else cell


def choose_columns(defaults: Columns, chosen: Mapping[str, str] | None) -> Columns:
    """The usual names, less those that the user gave to another role."""
    named = {role: (_field_name(name),) for role, name in (chosen or {}).items()}
    taken = {name for role, (name,) in named.items() if role in defaults}
    return {role: [name for name in names if name not in taken] for role, names in defaults.items()} | named


def file_format(path: Path) -> str:
    return Path(path.name.lower().removesuffix(".gz")).suffix.lstrip(".")


def is_tabular(path: Path) -> bool:
    return file_format(path) in {"csv", "tsv", "json", "jsonl", "ndjson"}


def read_records(path: Path, columns: Columns, problems: Problems | None = None) -> Iterator[Record]:
    """Streams a file's rows. A CSV header is the first row that has one of the names in `columns`."""
    problems = problems or Problems()
    if file_format(path) in {"csv", "tsv"}:
        rows = _table_rows(path, {name for names in columns.values() for name in names}, problems)
    else:
        rows = _json_rows(path, problems)
    for place, row in rows:
        if isinstance(row, dict):
            yield Record(place, {_field_name(name): value for name, value in row.items()}, columns)
        else:
            problems.add(f"{place}: expected a JSON object, not {json.dumps(row)[:40]}")


def _field_name(name: str) -> str:
    return "_".join(name.lower().replace("-", " ").split())


def _json_rows(path: Path, problems: Problems) -> Iterator[tuple[str, Any]]:
    lines = ((number, line) for number, line in enumerate(read_lines(path), 1) if line.strip())
    first = list(itertools.islice(lines, 1))
    if first and (first[0][1].lstrip().startswith("[") or first[0][1].strip() == "{"):
        parsed = parse_json(read_text(path), path)
        for number, row in enumerate(parsed if isinstance(parsed, list) else [parsed], 1):
            yield f"{path}, item {number}", row
        return
    for number, line in itertools.chain(first, lines):
        with problems.noted():
            yield f"{path}, line {number}", parse_json(line.rstrip(), path, number)


def _table_rows(path: Path, known: Collection[str], problems: Problems) -> Iterator[tuple[str, dict[str, str]]]:
    lines = read_lines(path)
    top = list(itertools.islice(lines, _TITLE_LINES))
    csv.field_size_limit(MAX_LINE_BYTES)
    skipped, delimiter = _find_header(top, known, path)
    rows = csv.reader(itertools.chain(top[skipped:], lines), delimiter=delimiter, strict=True, skipinitialspace=True)
    start = skipped + 1
    try:
        header = [_field_name(name) for name in next(rows)]
        if twice := {name for name in header if name and header.count(name) > 1}:
            raise InputError(f"{path}, line {start}: two columns are named {listing(sorted(twice))}")
        width = max(index for index, name in enumerate(header, 1) if name)
        start = skipped + rows.line_num + 1
        for row in rows:
            place, start = f"{path}, line {start}", skipped + rows.line_num + 1
            if any(cell.strip() for cell in row[width:]):
                problems.add(f"{place}: {len(row)} cells under {width} columns; is a {delimiter!r} unquoted?")
            elif any(cell.strip() for cell in row) or (row and width == 1):
                yield place, {name: cell for name, cell in zip(header, row, strict=False) if name}
    except csv.Error as error:
        raise InputError(f"{path}, line {start}: broken CSV: {error}") from None


def _find_header(lines: Sequence[str], known: Collection[str], path: Path) -> tuple[int, str]:
    """The line and delimiter that give the most known column names."""
    matches = {
        (index, delimiter): sum(_field_name(cell.strip().strip('"')) in known for cell in line.split(delimiter))
        for index, line in enumerate(lines)
        for delimiter in _DELIMITERS
    }
    if not any(matches.values()):
        raise InputError(f"{path}: no header row with a column such as {listing(sorted(known), 12)}")
    return max(matches, key=matches.__getitem__)
