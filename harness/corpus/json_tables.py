"""Rows of JSONL, and of the many shapes in which a table is saved as one JSON value."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tacbench.corpus.cells import is_chat, text_in
from tacbench.corpus.json_text import parse_json
from tacbench.corpus.raw_table import BARE, INDEX, NumberedRow, Rows
from tacbench.corpus.roles import Choices, Roles, advice, find_roles, plain_name, spelt_as
from tacbench.errors import InputError, Problems, listing
from tacbench.files import suffix_of
from tacbench.limits import MAX_FILE_BYTES, refuse_over

_OPENING = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{|"|\[\s*[{"])|[\[{]\s*$)')


def opens_as_json(line: str) -> bool:
    return bool(_OPENING.match(line))


def json_rows(lines: Iterator[str], path: Path, choices: Choices, problems: Problems) -> Rows:
    """Streams a file that has a value on each line. Any other is read whole."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    top = list(itertools.islice(numbered, 2))
    filled = itertools.chain(top, numbered)
    if len(top) == 2 and not _is_whole_value(top[0][1], path):
        value = parse_json(_joined(filled, path), path)
    elif len(top) == 1:
        value = parse_json(top[0][1].rstrip(), path, top[0][0])
    else:
        return Rows(_line_rows(filled, path, problems), "json", "line")
    rows = table_rows(value, str(path), choices, prefers_columns=suffix_of(path) == "json")
    return rows or Rows([(top[0][0], value)], "json", "line")


def _is_whole_value(line: str, path: Path) -> bool:
    try:
        parse_json(line, path)
    except InputError:
        # A first line that is broken, and not merely left open, is still one of many.
        return line.rstrip().endswith("}") and not line.lstrip().startswith("[")
    return True


def _joined(lines: Iterator[tuple[int, str]], path: Path) -> str:
    """Gives the text again, with its blank lines, so that an error names the right one."""
    pieces, size, last = [], 0, 0
    for number, line in lines:
        refuse_over(MAX_FILE_BYTES, size := size + len(line), "characters in a file that is one JSON value", path)
        pieces.append("\n" * (number - last - 1) + line)
        last = number
    return "".join(pieces).rstrip()


def _line_rows(lines: Iterator[tuple[int, str]], path: Path, problems: Problems) -> Iterator[NumberedRow]:
    for number, line in lines:
        try:
            yield number, parse_json(line.rstrip(), path, number)
        except InputError as error:
            problems.add(str(error))


def table_rows(value: Any, place: str, choices: Choices, prefers_columns: bool) -> Rows | None:
    """Finds the rows of a list, or of an object that holds a table. None for a value that is itself one row.

    `prefers_columns` is for a source that is not JSONL: an object that could be a table or one row is a table.
    """
    if isinstance(value, list):
        return None if is_chat(value) else Rows(enumerate(value, 1), "json", "item")
    if not isinstance(value, dict) or not value:
        return None
    roles = find_roles(tuple(value), choices)
    if _is_split_frame(value):
        by_column = zip(value["columns"], zip(*value["data"], strict=False), strict=False)
        index = {INDEX: value["index"]} if "index" in value else {}
        return column_rows(index | {str(name): list(cells) for name, cells in by_column}, place)
    if not (roles["topic"] or roles.has_texts or spelt_as([BARE], value)):
        are_rows = all(isinstance(row, dict) and find_roles(tuple(row), choices).has_texts for row in value.values())
        nested = None if are_rows else _nested_rows(value, place, choices)
        return nested or (_rows_by_id(value) if prefers_columns else None)
    if all(isinstance(cells, dict) and text_in(cells) is None for cells in value.values()):
        labels = dict.fromkeys(label for cells in value.values() for label in cells)
        rows = ((label, {INDEX: label} | {name: value[name].get(label) for name in value}) for label in labels)
        return Rows(rows, "json", "item")
    if _are_columns(value, roles, prefers_columns):
        return column_rows(value, place)
    return _nested_rows(value, place, choices) if len(value) == 1 or (prefers_columns and not roles.has_texts) else None


def _is_split_frame(value: dict[str, Any]) -> bool:
    """What pandas writes with orient="split"."""
    if not {"columns", "data"} <= value.keys() or not all(isinstance(part, list) for part in value.values()):
        return False
    return all(isinstance(row, list) and len(row) == len(value["columns"]) for row in value["data"])


def _are_columns(value: dict[str, Any], roles: Roles, prefers_columns: bool) -> bool:
    def lists(role: str) -> list[str]:
        return [name for name in roles[role] if isinstance(value[name], list) and not is_chat(value[name])]

    if roles.ids:
        return isinstance(value[roles.ids[0]], list)
    if any(plain_name(name).endswith("s") for name in lists("summary")):
        return True
    singular_documents = [name for name in lists("documents") if not plain_name(name).endswith("s")]
    texts = [*lists("summary"), *lists("references"), *singular_documents]
    return prefers_columns and len(texts) > 1 and len({len(value[name]) for name in texts}) == 1


def column_rows(value: dict[str, Any], place: str) -> Rows:
    """A value that is no list, such as a model's name, holds for every row."""
    lists = {name: cells for name, cells in value.items() if isinstance(cells, list)}
    if len(set(map(len, lists.values()))) > 1:
        lengths = listing(f"{name!r} has {len(cells):,}" for name, cells in lists.items())
        raise InputError(f"{place}: its lists differ in length: {lengths}")
    rows = (value | dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True))
    return Rows(enumerate(rows, 1), "json", "item")


def _nested_rows(value: dict[str, Any], place: str, choices: Choices) -> Rows | None:
    """Finds rows at any depth, as in {"results": {"results": [rows]}}: the list with the most known columns."""
    lists = dict(_lists_of_objects(value, ""))
    paths = [name.replace("[]", "") for _, name in choices.named]

    def merit(path: str) -> tuple[int, ...]:
        names, is_named = tuple(lists[path][0]), any(each.startswith(f"{path}.") for each in paths)
        return is_named, find_roles(names, choices).has_texts, choices.count_known(names), "." not in path

    merits = {path: merit(path) for path in lists}
    first, *rivals = [*sorted(merits, key=merits.__getitem__, reverse=True)[:2]] or [""]
    if rivals and merits[first] == merits[rivals[0]]:
        if merits[first][1] and merits[first][3]:
            example = advice("summary", f"{first}[].NAME")
            raise InputError(f"{place}: has the tables {first!r} and {rivals[0]!r}; name one, as in {example}")
        return None
    return Rows(enumerate(lists[first], 1), "json", "item", first) if any(merits.get(first, ())) else None


def _lists_of_objects(value: dict[str, Any], prefix: str) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    for key, part in value.items():
        if isinstance(part, dict):
            yield from _lists_of_objects(part, f"{prefix}{key}.")
        elif isinstance(part, list) and part and all(map(_is_row, part)) and not is_chat(part):
            yield prefix + key, part


def _is_row(value: Any) -> bool:
    return isinstance(value, dict) and (len(value) > 1 or text_in(value) is None)


def _rows_by_id(value: dict[str, Any]) -> Rows | None:
    """Reads such as {"17": "Owls hunt."} or {"17": {"summary": "Owls hunt."}}."""
    if "format_version" in value or not all(isinstance(part, str | list | dict) for part in value.values()):
        return None
    rows = ((repr(id), {"id": id} | (part if isinstance(part, dict) else {BARE: part})) for id, part in value.items())
    return Rows(rows, "json", "item")
