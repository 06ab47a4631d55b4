"""What one cell holds: a text in any of its shapes, a list that was printed as text, or a number."""

import json
import re
import unicodedata
import warnings
from collections.abc import Iterable
from typing import Any

MOST_ONE_WORD_TEXTS = 7  # where several texts are expected, a longer list of single words is tokens

_TEXT_KEYS = ("text", "summary_text", "generated_text", "content", "value", "message", "body")
_ASSISTANTS = {"assistant", "gpt", "model"}
_STRING = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
# NumPy prints an array with no commas, so that Python would read its strings as one.
_PRINTED_ARRAY = re.compile(rf"\[\s*(?:(?:{_STRING}|np\.str_\({_STRING}\)|\.\.\.)[\s,]*+)++\]")
_ARRAY_CALL = re.compile(r"array\((\[.*\])(?:,\s*dtype=[^()]*)?\)", re.DOTALL)
_SENTENCE_END = re.compile(r"""[.!?。！？]["'”’)\s]*$""")
_INNER_END = re.compile(r"(?:[a-z]{3}| )[.!?]\s+\S|[。！？]\w|\n")
_AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")


def text_in(value: Any) -> str | None:
    """The text of a string, of a list of tokens, sentences or paragraphs, of a chat, or of an object with a `text`."""
    if isinstance(value, str):
        return value
    if isinstance(value, dict):
        if isinstance(choices := value.get("choices"), list) and "text" not in value:  # a chat API's reply
            return text_in(choices[0]) if len(choices) == 1 else None
        return text_in(next((value[key] for key in _TEXT_KEYS if key in value), None))
    if not isinstance(value, list):
        return None
    if is_chat(value):
        replies = [turn for turn in value if str(_speaker(turn)).lower() in _ASSISTANTS]
        return text_in(replies[-1]) if replies else None
    parts = [part for part in map(text_in, value) if part is not None]
    if len(parts) < len(value):
        return None
    if any(isinstance(part, list) and not are_tokens(part) for part in value):
        return "\n\n".join(parts)  # paragraphs, each a list of sentences
    return (" " if are_tokens(value) else "\n").join(parts)


def transcribed(value: Any) -> Any:
    """A chat as a document: every turn that has text, after its speaker. Any other value is as it was."""
    if not is_chat(value):
        return value
    return "\n".join(f"{_speaker(turn)}: {text}" for turn in value if (text := text_in(turn)))


def is_chat(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(_speaker, value))


def _speaker(turn: Any) -> Any:
    return isinstance(turn, dict) and (turn.get("role") or turn.get("from") or turn.get("speaker"))


def are_words(pieces: Iterable[Any]) -> bool:
    return all(isinstance(piece, str) and len(piece.split(maxsplit=1)) <= 1 for piece in pieces)


def are_tokens(pieces: list[Any]) -> bool:
    """Whether a list is one text's words. A sentence of a script that has no spaces is told by its length or end."""
    if len(pieces) < 3 or not are_words(pieces):
        return False
    mean_length = sum(map(len, pieces)) / len(pieces)
    return mean_length <= (12 if "".join(pieces).isascii() else 8) and not are_sentences(pieces)


def is_plainly_one_text(pieces: list[Any]) -> bool:
    """Whether a list is a chat or a text's tokens, even where several texts are expected."""
    return is_chat(pieces) or (len(pieces) > MOST_ONE_WORD_TEXTS and are_tokens(pieces))


def are_sentences(pieces: list[Any]) -> bool:
    """Whether most of a list's strings are one whole sentence each."""
    if not all(isinstance(piece, str) for piece in pieces):
        return False
    whole = sum(bool(_SENTENCE_END.search(piece[-12:])) and not _INNER_END.search(piece.strip()) for piece in pieces)
    return 2 * whole > len(pieces)


def unprinted(cell: Any) -> Any:
    """The list or object that JSON, Python or NumPy printed into a cell; any other value as it is.

    A list from which NumPy left items out has Ellipsis in their place.
    """
    if not isinstance(cell, str) or not cell.startswith(("[", "{", "('", '("', "array([")):
        return cell
    value = _literal(cell.strip())
    pieces = list(value) if isinstance(value, list | tuple) else None
    if pieces is not None and all(piece is ... or text_in(piece) is not None for piece in pieces):
        return pieces
    return value if isinstance(value, dict) and text_in(value) is not None else cell


def _literal(printed: str) -> Any:
    import ast

    try:
        return json.loads(printed, strict=False)
    except (ValueError, RecursionError):
        if call := _ARRAY_CALL.fullmatch(printed):
            printed = call[1]
        if _PRINTED_ARRAY.fullmatch(printed):
            printed = "[" + ",".join(re.findall(rf"{_STRING}|\.\.\.", printed)) + "]"
    try:
        with warnings.catch_warnings(action="ignore"):  # of escapes that Python does not know
            return ast.literal_eval(printed)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError):
        return None


def whole(id: str) -> str:
    """An id without the ".0" that pandas adds to whole numbers once their column has a gap."""
    return id[:-2] if id.endswith(".0") and id[:-2].isdecimal() else id


def parse_number(written: str) -> float | None:
    """A number with a decimal point or comma. None for anything else, and for 1,200, which could be read both ways."""
    written = unicodedata.normalize("NFKC", written).replace("−", "-")
    if _AMBIGUOUS_NUMBER.fullmatch(written) or "_" in written:
        return None
    try:
        number = float(written.replace(",", "."))
    except ValueError:
        return None
    return number if abs(number) < 1e12 else None
