"""Rows of JSONL, and of the many shapes in which a table is saved as one JSON value."""

import itertools
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tacbench.corpus.cells import is_chat, text_in
from tacbench.corpus.columns import BARE, INDEX, TEXT_ROLES, Columns, Layout, plain_name
from tacbench.corpus.json_text import parse_json
from tacbench.corpus.sources.rows import Row, Rows
from tacbench.errors import InputError, Problems, listing
from tacbench.files import suffix_of
from tacbench.limits import MAX_FILE_BYTES, refuse_over

_OPENING = re.compile(r'\s*(?:\{\s*"|\[\s*(?:\{|"|\[\s*[{"])|[\[{]\s*$)')


def opens_as_json(line: str) -> bool:
    return bool(_OPENING.match(line))


def json_rows(lines: Iterator[str], path: Path, columns: Columns, problems: Problems) -> Rows:
    """Streams a file that has a value on each line. Any other is read whole."""
    numbered = ((number, line) for number, line in enumerate(lines, 1) if not line.isspace())
    top = list(itertools.islice(numbered, 2))
    filled = itertools.chain(top, numbered)
    if len(top) == 2 and not _is_whole_value(top[0][1], path):
        value = parse_json(_joined(filled, path), path)
    elif len(top) == 1:
        value = parse_json(top[0][1].rstrip(), path, top[0][0])
    else:
        return Rows(_line_rows(filled, path, problems), "line")
    is_json = suffix_of(path) == "json"
    if (rows := table_rows(value, str(path), columns, prefers_columns=is_json)) is not None:
        return Rows(rows, "item")
    return Rows(iter([(top[0][0], value)]), "line")


def _is_whole_value(line: str, path: Path) -> bool:
    try:
        parse_json(line, path)
    except InputError:
        # A first line that is broken, and not merely left open, is still one of many.
        return line.rstrip().endswith("}") and not line.lstrip().startswith("[")
    return True


def _joined(lines: Iterator[tuple[int, str]], path: Path) -> str:
    """The text again, with its blank lines, so that an error gives the right one."""
    pieces, size, last = [], 0, 0
    for number, line in lines:
        size += len(line)
        refuse_over(MAX_FILE_BYTES, size, "characters in a file that is one JSON value", path)
        pieces.append("\n" * (number - last - 1) + line)
        last = number
    return "".join(pieces).rstrip()


def _line_rows(lines: Iterator[tuple[int, str]], path: Path, problems: Problems) -> Iterator[Row]:
    for number, line in lines:
        try:
            row = parse_json(line.rstrip(), path, number)
        except InputError as error:
            problems.add(str(error))
        else:
            yield number, row


def table_rows(value: Any, place: str, columns: Columns, prefers_columns: bool) -> Iterator[Row] | None:
    """The rows of a list, or of an object that holds a table. None for a value that is itself one row.

    `prefers_columns` is for a source that is not JSONL: an object that could be a table or one row is a table.
    """
    if isinstance(value, list):
        return None if is_chat(value) else enumerate(value, 1)
    if not isinstance(value, dict) or not value:
        return None
    layout = columns.layout(tuple(value))
    if _is_split_frame(value):
        by_column = zip(value["columns"], zip(*value["data"], strict=False), strict=False)
        index = {INDEX: value["index"]} if "index" in value else {}
        return _column_rows(index | {str(name): list(cells) for name, cells in by_column}, place)
    if not any(layout.columns(role) for role in ("topic", *TEXT_ROLES)) and layout.named(BARE) is None:
        return _wrapped_rows(value) or (_rows_by_id(value) if prefers_columns else None)
    if all(isinstance(cells, dict) and text_in(cells) is None for cells in value.values()):
        labels = dict.fromkeys(label for cells in value.values() for label in cells)
        return ((label, {INDEX: label} | {name: value[name].get(label) for name in value}) for label in labels)
    if _are_columns(value, layout, prefers_columns):
        return _column_rows(value, place)
    return _wrapped_rows(value) if len(value) == 1 else None


def _is_split_frame(value: dict[str, Any]) -> bool:
    """What pandas writes with orient="split"."""
    if not {"columns", "data"} <= value.keys() or not all(isinstance(part, list) for part in value.values()):
        return False
    return all(isinstance(row, list) and len(row) == len(value["columns"]) for row in value["data"])


def _are_columns(value: dict[str, Any], layout: Layout, prefers_columns: bool) -> bool:
    def lists(role: str) -> list[str]:
        return [name for name in layout.columns(role) if isinstance(value[name], list) and not is_chat(value[name])]

    if layout.ids:
        return isinstance(value[layout.ids[0]], list)
    if any(plain_name(name).endswith("s") for name in lists("summary")):
        return True
    singular_documents = [name for name in lists("documents") if not plain_name(name).endswith("s")]
    texts = [*lists("summary"), *lists("references"), *singular_documents]
    return prefers_columns and len(texts) > 1 and len({len(value[name]) for name in texts}) == 1


def _column_rows(value: dict[str, Any], place: str) -> Iterator[Row]:
    """A value that is no list, such as a model's name, holds for every row."""
    lists = {name: cells for name, cells in value.items() if isinstance(cells, list)}
    if len(set(map(len, lists.values()))) > 1:
        lengths = listing(f"{name!r} has {len(cells):,}" for name, cells in lists.items())
        raise InputError(f"{place}: its lists differ in length: {lengths}")
    return enumerate((value | dict(zip(lists, row, strict=True)) for row in zip(*lists.values(), strict=True)), 1)


def _wrapped_rows(value: dict[str, Any]) -> Iterator[Row] | None:
    """Such as {"data": [rows]}, with or without details beside them."""
    lists = [part for part in value.values() if isinstance(part, list)]
    if len(lists) == 1 and lists[0] and all(isinstance(row, dict) and text_in(row) is None for row in lists[0]):
        return None if is_chat(lists[0]) else enumerate(lists[0], 1)
    return None


def _rows_by_id(value: dict[str, Any]) -> Iterator[Row] | None:
    """Such as {"17": "Owls hunt."} or {"17": {"summary": "Owls hunt."}}."""
    if "format_version" in value or not all(isinstance(part, str | list | dict) for part in value.values()):
        return None
    return ((repr(id), {"id": id} | (part if isinstance(part, dict) else {BARE: part})) for id, part in value.items())
