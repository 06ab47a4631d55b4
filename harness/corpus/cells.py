"""What one cell holds: a text in any of its shapes, a list that was printed as text, a label or a number."""

import json
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from typing import Any

from tacbench.corpus.json_text import is_too_deep
from tacbench.errors import InputError
from tacbench.limits import MAX_TEXT_CHARACTERS

_TEXT_KEYS = ("choices", "output", "text", "summary_text", "generated_text", "content", "value", "message", "body")
_NOT_SAID = re.compile("reasoning|thinking|tool_use|_call$")  # the types of a reply's other parts
_ASSISTANTS = {"assistant", "gpt", "model"}
_STRING = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
# NumPy prints an array with no commas, so that Python would read its strings as one.
_PRINTED_ARRAY = re.compile(rf"\[\s*(?:(?:{_STRING}|np\.str_\({_STRING}\)|\.\.\.)[\s,]*+)++\]")
_ARRAY_CALL = re.compile(r"array\((\[.*\])(?:,\s*dtype=[^()]*)?\)", re.DOTALL)
_INDENTED_LINE = re.compile(r"\n[ \t]+\S")
_AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


class CellError(InputError):
    """A row cannot be read. The message has no place, which whoever knows the row adds."""


def text_in(value: Any, joiner: str = "\n") -> str | None:
    """Finds the text of a string, a list of its pieces, a chat or an object. `joiner` goes between the pieces."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        key = text_key(value)
        is_one = key and not (key == "choices" and len(value[key]) != 1)
        return text_in(value[key], joiner) if is_one else None
    if not isinstance(value, list):
        return None
    pieces = list(filter(_is_said, value))
    if is_chat(pieces):
        replies = [turn for turn in pieces if str(_speaker(turn)).lower() in _ASSISTANTS]
        return text_in(replies[-1], joiner) if replies else None
    texts = [text for piece in pieces if (text := text_in(piece, joiner)) is not None]
    if len(texts) < len(pieces):
        return None
    if any(isinstance(piece, list) for piece in pieces):  # sentences of tokens, or paragraphs of sentences
        return ("\n" if joiner == " " else "\n\n").join(texts)
    return joiner.join(texts)


def text_key(value: dict[str, Any]) -> str | None:
    return next((key for key in _TEXT_KEYS if isinstance(value.get(key), str | list | dict)), None)


def _is_said(part: Any) -> bool:
    return not (isinstance(part, dict) and _NOT_SAID.search(str(part.get("type"))))


def is_chat(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_speaker, value))


def _speaker(turn: Any) -> Any:
    return isinstance(turn, dict) and (turn.get("role") or turn.get("from") or turn.get("speaker"))


def transcribed(value: Any) -> Any:
    """Writes a chat as a document: every turn that has text, after its speaker. Any other value stays as it is."""
    if not is_chat(value):
        return value
    return "\n".join(f"{_speaker(turn)}: {text}" for turn in value if (text := text_in(turn)))


def checked_text(value: Any, what: str, joiner: str = "\n") -> str:
    """Gives a value's text, which must exist and be within the limit."""
    if (text := text_in(value, joiner)) is None:
        if is_chat(value):
            raise CellError(f"the chat that holds the {what} has no assistant's turn with text")
        raise CellError(f"the {what} must be text or a list of sentences, not {repr(value)[:40]}")
    if len(text) > MAX_TEXT_CHARACTERS:
        raise CellError(f"over the limit of {MAX_TEXT_CHARACTERS:,} characters in a {what}")
    return text if text.isascii() else text.encode(errors="replace").decode()  # JSON can spell half of a character


def trimmed(text: str) -> str:
    """Strips a text, but keeps the first line's indentation where other lines are indented too."""
    text = (text.replace("\r\n", "\n") if "\r" in text else text).rstrip()
    if len(body := text.lstrip()) == len(text) or not _INDENTED_LINE.search(body):
        return body
    return text[text.rfind("\n", 0, -len(body)) + 1 :]


def label_of(value: Any, what: str = "label") -> str:
    """Gives a short value, such as a title or an id, as one line. Of an object, that is its label, name or id."""
    if isinstance(value, dict):
        value = value.get("label") or value.get("name") or value.get("id") or value
    if value is None or isinstance(value, int | float):
        return "" if value is None else whole(str(value))
    return " ".join(checked_text(value, what).split())


def is_blank(value: Any) -> bool:
    return not value or value.isspace() if isinstance(value, str) else value in (None, [])


def fingerprint(value: Any) -> int:
    """Hashes a cell alike in any format: 1 as "1.0", a list as its items in any order, and a blank as 0."""
    if isinstance(value, str):
        return hash(whole((value.replace("\r\n", "\n") if "\r" in value else value).strip()))
    if isinstance(value, list):
        return sum(map(fingerprint, value))
    return 0 if value is None else fingerprint(text_in(value) or str(value))


def within(value: Any, path: Sequence[str]) -> Any:
    """Follows a path of keys and positions into a cell, and through any JSON that is printed in it."""
    for step in path:
        value = unprinted(value)
        if isinstance(value, list) and step.isdecimal():
            value = value[int(step)] if int(step) < len(value) else None
        elif isinstance(value, list):
            value = [found for item in value if (found := within(item, [step])) is not None] or None
        else:
            value = value.get(step) if isinstance(value, dict) else None
    return value


def paths_to_texts(name: str, value: Any) -> Iterator[str]:
    """Lists the dotted paths to the prose inside an object."""
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from paths_to_texts(f"{name}.{key}", inner)
    elif isinstance(value, list):
        yield from dict.fromkeys(path for item in value for path in paths_to_texts(name, item))
    elif isinstance(value, str) and (" " in value.strip() or not value.isascii()):
        yield name


def is_printed(cell: Any) -> bool:
    return isinstance(cell, str) and cell.startswith(("[", "{", "('", '("', "array([")) and cell.rstrip()[-1] in "]})"


def unprinted(cell: Any) -> Any:
    """Reads the list or object that JSON, Python or NumPy printed into a cell. Any other value stays as it is.

    A list from which NumPy left items out has Ellipsis in their place.
    """
    if not is_printed(cell):
        return cell
    try:
        return cell if is_too_deep(cell, value := json.loads(cell, strict=False)) else value
    except (ValueError, RecursionError):
        printed = call[1] if (call := _ARRAY_CALL.fullmatch(cell.strip())) else cell.strip()
    if _PRINTED_ARRAY.fullmatch(printed):
        printed = "[" + ",".join(re.findall(rf"{_STRING}|\.\.\.", printed)) + "]"
    import ast

    try:
        with warnings.catch_warnings(action="ignore"):  # of escapes that Python does not know
            value = ast.literal_eval(printed)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return cell
    return list(value) if isinstance(value, tuple) else value if isinstance(value, list | dict) else cell


def whole(id: str) -> str:
    """Drops the ".0" that pandas adds to whole numbers once their column has a gap."""
    return id[:-2] if id.endswith(".0") and id[:-2].isdecimal() else id


def loosely(name: str) -> str:
    """Gives what is the same however a person types a name: in any case or width, with or without a full stop.

    An apostrophe before a name only keeps a spreadsheet from taking it for a formula.
    """
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".").removeprefix("'")


def is_number(value: Any) -> bool:
    return parse_number(value) is not None if isinstance(value, str) else isinstance(value, int | float)


def parse_number(written: str) -> float | None:
    """Reads a number with a decimal point or comma. None for anything else, and for 1,200, which has two readings."""
    written = unicodedata.normalize("NFKC", written).replace("−", "-")
    if _AMBIGUOUS_NUMBER.fullmatch(written) or "_" in written:
        return None
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        return None
    return number if abs(number) < 1e12 else None
