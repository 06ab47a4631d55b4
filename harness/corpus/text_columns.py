"""What a column of texts holds. Each question is decided once, by most of its cells, and holds for all of them."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tacbench.corpus.cells import (
    SURE_TEXT_KEYS,
    CellError,
    is_blank,
    is_chat,
    is_printed,
    paths_to_texts,
    speaker_of,
    text_in,
    text_key,
    unprinted,
)
from tacbench.corpus.raw_table import Cells, stored_like, types_in
from tacbench.corpus.roles import advice, stem

WHOLE = ".*"  # ends the name of a column whose objects are texts in JSON
MOST_ONE_WORD_TEXTS = 7  # where several texts are expected, a longer list of single words is tokens

_VOTERS = 200  # cells
_JSON_STRING = re.compile(r'"(?:[^"\\\x00-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"')
_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)\s]*$""")
_INNER_END = re.compile(r"(?:[a-z]{3}| )[.!?]\s+\S|[。！？]\w|\n")


@dataclass(frozen=True)
class TextColumn:
    """Cells, and how to read their lists: as several texts, or as the pieces of one, which `joiner` joins."""

    name: str
    cells: Cells
    holds_several: bool = False
    joiner: str = "\n"
    may_be_tokens: bool = False

    def values(self, row: int) -> list[Any]:
        """Lists the row's texts, each in the shape that it was given. A blank cell has none."""
        if not isinstance(cell := self.cells[row], list):
            return [] if is_blank(cell) else [cell]
        if ... in cell:
            raise CellError(f"the list under {self.name!r} has ... for some of its items; save it as JSONL or Parquet")
        return cell if not cell or (self.holds_several and not is_chat(cell)) else [cell]


def decoded(name: str, cells: Cells, role: str, is_grid: bool) -> Cells:
    """Undoes what a logger or a CSV writer did to a column's texts, and writes a model's objects as JSON."""
    if name.endswith(WHOLE):
        return stored_like(cells, map(_as_json, cells))
    if types_in(cells) == {str}:
        cells = _unprinted(name, cells, role, is_grid)
    objects = _voters(cells, _has_objects)
    if _most(objects, lambda cell: _is_wrapper(name, cell)):
        inner = (next(iter(cell.values())) if _is_wrapper(name, cell) else cell for cell in cells)
        return decoded("", stored_like(cells, inner), role, is_grid=False)
    if role == "documents" or not objects:
        return cells
    rivalled = [cell for cell in objects if _has_prose_beside_text(cell)]
    if sure := next((cell for cell in rivalled if text_key(cell) in SURE_TEXT_KEYS), None):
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


def _is_reply(cell: Any) -> bool:
    return is_chat(cell) or bool(
        speaker_of(cell) or (isinstance(cell, dict) and cell.keys() & {"choices", "usage", "status_code"})
    )


def _has_prose_beside_text(cell: Any) -> bool:
    if not isinstance(cell, dict) or _is_reply(cell) or not (key := text_key(cell)):
        return False
    return any(paths_to_texts("", {other: value for other, value in cell.items() if other != key}))


def _as_json(cell: Any) -> Any:
    return json.dumps(cell, ensure_ascii=False, default=str) if isinstance(cell, dict | list) else cell


def text_column(name: str, cells: Cells, role: str, is_one_text: bool | None) -> TextColumn:
    """Decides what a column's lists are. `is_one_text` is what the user said, or what the summaries' shape implies."""
    shaped = _voters(cells, lambda cell: isinstance(cell, list | dict) and not is_chat(cell))
    lists = [cell for cell in shaped if _is_flat(cell)]
    holds_several = role != "summary" and _holds_several(name, cells, role, lists, is_one_text)
    texts = [item for cell in shaped for item in (cell if holds_several and isinstance(cell, list) else [cell])]
    joiner = " " if _most([pieces for text in texts for pieces in _flat_lists(text)], are_tokens) else "\n"
    return TextColumn(name, cells, holds_several, joiner, may_be_tokens=holds_several and _most(lists, are_tokens))


def _holds_several(name: str, cells: Cells, role: str, lists: list[list[str]], is_one_text: bool | None) -> bool:
    if _most(lists, are_tokens) and any(isinstance(c, list) and len(c) > MOST_ONE_WORD_TEXTS for c in cells):
        return False
    if stem(name) in {"summary", "highlights"}:
        return bool(_voters(cells, _has_objects))
    if is_one_text is not None:
        return not is_one_text
    if stem(name).endswith("s") or not lists:
        return True
    if role == "documents":
        return not (stem(name) in {"dialogue", "transcript"} or _most(lists, _are_sentences))
    if _most(lists, _are_sentences):
        raise CellError(
            f"the list under {name!r} could be the sentences of one reference, or several references; "
            f"say {advice('reference', name)} for one, or {advice(role, name)} for several"
        )
    return True


def are_tokens(pieces: list[str]) -> bool:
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
