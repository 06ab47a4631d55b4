"""What a column of texts holds. Each question is decided once, by most of its cells, and holds for all of them."""

import datetime
import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, product
from typing import Any

from tacbench.corpus.cells import (
    CellError,
    checked_text,
    is_blank,
    is_chat,
    is_printed,
    label_of,
    paths_to_texts,
    text_in,
    text_key,
    transcribed,
    trimmed,
    unprinted,
)
from tacbench.corpus.documents import checked_docset, find_date, plain_document, split_documents
from tacbench.corpus.raw_table import Cells, RawTable, stored_like, types_in
from tacbench.corpus.roles import advice, stem
from tacbench.limits import MAX_DOCSET_DOCUMENTS
from tacbench.model import Document

WHOLE = ".*"  # ends the name of a column whose objects are texts in JSON
_MOST_ONE_WORD_TEXTS = 7  # where several texts are expected, a longer list of single words is tokens

_VAGUE_KEYS = {"content", "value", "message", "body"}  # beside other prose, these are a model's own fields
_VOTERS = 200  # cells
_JSON_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')
_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)\s]*$""")
_INNER_END = re.compile(r"(?:[a-z]{3}| )[.!?]\s+\S|[。！？]\w|\n")


@dataclass(frozen=True)
class TextColumn:
    """A column of one role. `is_one_text` is what the user said of its lists, or what the summaries' shape implies."""

    name: str
    cells: Cells
    role: str
    is_one_text: bool | None = None

    @cached_property
    def _shaped(self) -> list[Any]:
        return _voters(self.cells, lambda cell: isinstance(cell, list | dict) and not is_chat(cell))

    @cached_property
    def has_word_lists(self) -> bool:
        return _most(filter(_is_flat, self._shaped), _are_tokens)

    @cached_property
    def holds_several(self) -> bool:
        """Whether a list is several texts, and not the pieces of one."""
        name, lists = stem(self.name), list(filter(_is_flat, self._shaped))
        if self.has_word_lists and any(isinstance(c, list) and len(c) > _MOST_ONE_WORD_TEXTS for c in self.cells):
            return False
        if self.role == "summary" or name in {"summary", "highlights"}:
            return self.role != "summary" and any(map(_has_objects, self._shaped))
        if self.is_one_text is not None or name.endswith("s") or not lists:
            return not self.is_one_text
        if self.role == "references" and _most(lists, _are_sentences):
            raise CellError(
                f"the list under {self.name!r} could be the sentences of one reference, or several references; "
                f"say {advice('reference', self.name)} for one, or {advice(self.role, self.name)} for several"
            )
        return not (name in {"dialogue", "transcript"} or _most(lists, _are_sentences))

    @cached_property
    def joiner(self) -> str:
        """What goes between the pieces of one text."""
        texts = [text for c in self._shaped for text in (c if isinstance(c, list) and self.holds_several else [c])]
        return " " if _most((pieces for text in texts for pieces in _flat_lists(text)), _are_tokens) else "\n"

    def values(self, row: int) -> list[Any]:
        """Lists the row's texts, each in the shape that it was given. A blank cell has none."""
        if not isinstance(cell := self.cells[row], list):
            return [] if is_blank(cell) else [cell]
        if ... in cell:
            raise CellError(f"the list under {self.name!r} has ... for some of its items; save it as JSONL or Parquet")
        return cell if not cell or (self.holds_several and not is_chat(cell)) else [cell]


@dataclass(frozen=True, slots=True)
class WaitingDocuments:
    """A docset that waits in some rows of a table. Calling it splits its documents into sentences."""

    columns: Sequence[TextColumn]
    rows: Sequence[int]
    name: object
    table: RawTable

    def __call__(self) -> tuple[Document, ...]:
        return checked_docset([plain_document(*each) for each in self.unsplit()], self.table.place_of(self.rows[0]))

    def unsplit(self) -> list[tuple[str, str, str, datetime.date | None]]:
        """Reads each document's id, text, headline and date. One that has no id is named for its docset and place."""
        documents: list[tuple[str, str, str, datetime.date | None]] = []
        for row, column in product(self.rows, self.columns):
            for value in map(transcribed, column.values(row)):
                fields = {str(name).lower(): part for name, part in value.items()} if isinstance(value, dict) else {}
                id, headline = (
                    label_of(fields.get("id", fields.get("filename")), "id"),
                    label_of(fields.get("headline")),
                )
                written = label_of(fields.get("date"), "date")
                if (date := find_date(written)) is None and written:
                    raise CellError(f"the date {written!r} is not written as YYYY-MM-DD")
                for part in split_documents(trimmed(checked_text(fields or value, "document", column.joiner))):
                    documents.append((id or f"{self.name}-{len(documents) + 1}", part, headline, date))
                if len(documents) > MAX_DOCSET_DOCUMENTS:
                    raise CellError(f"over the limit of {MAX_DOCSET_DOCUMENTS:,} documents in a docset")
        return documents


def decoded(name: str, cells: Cells, role: str, is_grid: bool) -> Cells:
    """Undoes what a logger or a CSV writer did to a column's texts, and writes a model's objects as JSON."""
    if name.endswith(WHOLE):
        return stored_like(cells, map(_as_json, cells))
    if types_in(cells) == {str}:
        cells = _unprinted(name, cells, role, is_grid)
    objects = _voters(cells, _has_objects)
    if _most(objects, lambda cell: _is_wrapper(name, cell)):
        return decoded("", stored_like(cells, (_unwrapped(name, cell) for cell in cells)), role, is_grid=False)
    if role == "documents" or not objects:
        return cells
    rivalled = [cell for cell in objects if _has_prose_beside_text(cell)]
    if sure := next((cell for cell in rivalled if text_key(cell) not in _VAGUE_KEYS), None):
        part, all_of_it = advice(role, f"{name}.{text_key(sure)}"), advice(role, name + WHOLE)
        raise CellError(f"the objects under {name!r} hold several texts; say {part} for one, or {all_of_it} for JSON")
    is_json = rivalled or not _most(objects, lambda cell: _is_reply(cell) or text_in(cell) is not None)
    return stored_like(cells, map(_as_json, cells)) if is_json else cells


def _unprinted(name: str, cells: Cells, role: str, is_grid: bool) -> Cells:
    """Reads the JSON or Python that is printed in a column of strings, unless a model wrote it."""
    filled = _voters(cells, lambda cell: not is_blank(cell), of_any_type=True)
    if filled and all(map(_JSON_STRING.fullmatch, filled)) and (is_grid or any("\\" in cell for cell in filled)):
        strings = (json.loads(cell) if cell and _JSON_STRING.fullmatch(cell) else cell for cell in cells)
        return _unprinted(name, stored_like(cells, strings), role, is_grid)

    def packaging(cell: Any) -> Any:
        value = unprinted(cell)
        if value is cell or _is_wrapper(name, value):
            return value
        has_text = text_in(value) is not None or is_chat(value) or (isinstance(value, list) and ... in value)
        is_models = role == "summary" and not is_grid
        is_json = role != "documents" and _has_prose_beside_text(value)
        return value if has_text and not is_models and not is_json else cell

    # A lone summary that looks like a list is a model's slip, but a column of references may mix texts and lists.
    is_packaged = _most(filled, lambda c: packaging(c) is not c) if role == "summary" else any(map(is_printed, cells))
    return stored_like(cells, map(packaging, cells)) if is_packaged else cells


def _has_objects(cell: Any) -> bool:
    return isinstance(cell, dict) or (isinstance(cell, list) and any(isinstance(item, dict) for item in cell))


def _is_wrapper(name: str, cell: Any) -> bool:
    """Tells the {"output": ...} in which tracers put a function's value, and any lone field under `outputs`."""
    if not isinstance(cell, dict) or len(cell) != 1:
        return False
    return bool(cell.keys() & {"output", "input"}) or stem(name).endswith(("outputs", "inputs"))


def _unwrapped(name: str, cell: Any) -> Any:
    """Takes a value out of its wrapper. An object that has none, as after an error, has no value."""
    if not isinstance(value := unprinted(cell), dict):
        return cell
    return next(iter(value.values())) if _is_wrapper(name, value) else value.get("output")


def _is_reply(cell: Any) -> bool:
    return is_chat(cell) or (isinstance(cell, dict) and bool(cell.keys() & {"role", "choices", "usage", "status_code"}))


def _has_prose_beside_text(cell: Any) -> bool:
    if not isinstance(cell, dict) or _is_reply(cell) or not (key := text_key(cell)):
        return False
    return any(paths_to_texts("", {other: value for other, value in cell.items() if other != key}))


def _as_json(cell: Any) -> Any:
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, dict | list) else cell


def _are_tokens(pieces: list[str]) -> bool:
    """Tells a text's words. A sentence of a script that has no spaces is told from one by its length or its end."""
    if any(len(piece.split(maxsplit=1)) > 1 for piece in pieces):
        return False
    mean_length = sum(map(len, pieces)) / len(pieces)
    return mean_length <= (12 if "".join(pieces).isascii() else 8) and not _are_sentences(pieces)


def _are_sentences(pieces: list[str]) -> bool:
    return _most(pieces, lambda piece: _SENTENCE_END.search(piece[-12:]) and not _INNER_END.search(piece.strip()))


def _is_flat(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1 and all(isinstance(piece, str) for piece in value)


def _flat_lists(value: Any) -> Iterator[list[str]]:
    if _is_flat(value):
        yield value
    elif isinstance(value, list):
        for item in value:
            yield from _flat_lists(item)
    elif isinstance(value, dict) and (key := text_key(value)):
        yield from _flat_lists(value[key])


def _voters(cells: Cells, can_vote: Callable[[Any], bool], of_any_type: bool = False) -> list[Any]:
    has_any = of_any_type or types_in(cells) & {list, dict}
    return list(islice(filter(can_vote, cells), _VOTERS)) if has_any else []


def _most(items: Iterable[Any], test: Callable[[Any], object]) -> bool:
    return sum(1 if test(item) else -1 for item in items) > 0
