"""One row of any source, read by role."""

import re
import shlex
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from tacbench.corpus.cells import are_sentences, is_chat, is_plainly_one_text, text_in, transcribed, unprinted, whole
from tacbench.corpus.columns import BARE, INDEX, TEXT_ROLES, Columns, Layout, plain_name
from tacbench.errors import InputError, listing
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over
from tacbench.model import DEFAULT_DOCSET, Key

_NIST_DOCSET = re.compile(r"(D\d{4}[A-Z]?)-([A-C])", re.IGNORECASE)


class NoColumnError(InputError):
    """A row has no column for a role that it needs."""


@dataclass(frozen=True)
class Origin:
    """What the records of one source share. `has_printed_lists` is for formats whose cells cannot hold a list."""

    place: str
    unit: str
    columns: Columns
    has_printed_lists: bool = False


@dataclass(slots=True)
class Record:
    """One row. `number` counts in its origin's unit, such as lines."""

    fields: Mapping[str, Any]
    layout: Layout
    origin: Origin
    number: int | str

    @property
    def place(self) -> str:
        return f"{self.origin.place}, {self.origin.unit} {self.number}"

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.place}: {cause}")

    def column(self, role: str) -> str | None:
        """The column that plays this role in this row."""
        choices = self.layout.choices[role]
        if len(choices) > 1:
            choices = tuple(name for name in choices if self.fields[name] not in (None, "")) or choices[:1]
            if len(choices) > 1:
                rivals = " and ".join(map(repr, choices))
                raise self.error(f"{rivals} could each be the {role}; choose with {advice(role, choices[0])}")
        return choices[0] if choices else None

    def find(self, role: str) -> Any:
        name = self.column(role)
        return None if name is None else self.fields[name]

    def lacking(self, *roles: str) -> NoColumnError:
        """The error for a row that has a column for none of these roles."""
        options = " or ".join(advice(role, "NAME") for role in roles)
        names = listing(map(repr, self.fields), 12) or "its fields"
        return NoColumnError(f"{self.place}: no {' or '.join(roles)} among {names}; name the column with {options}")

    def label(self, role: str) -> str:
        """A short value, such as a title."""
        return self.as_label(self.find(role), role) if self.layout.choices[role] else ""

    def as_label(self, value: Any, what: str) -> str:
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if value is None or isinstance(value, int | float):
            return "" if value is None else str(value)
        return " ".join(self.as_text(value, what).split())

    def id(self, names: tuple[str, ...]) -> Any:
        """The value of the first of these columns that has one. SacreROUGE's `topic` is a statement, and no id."""
        for name in names:
            if (value := self.fields.get(name)) is not None and not isinstance(value, dict):
                return value
        return None

    def key(self, names: tuple[str, ...]) -> Key:
        """The topic, from one of these columns, and the docset."""
        value = self.id(names)
        if isinstance(value, list) or not (topic := self.as_label(value, "id")):
            raise self.error(f"no id under {listing(map(repr, names))}; each row needs text or a number there")
        if docset := self.label("docset"):
            return Key(whole(topic), whole(docset))
        if nist := _NIST_DOCSET.fullmatch(topic):
            return Key(nist[1], nist[2].upper())
        return Key(whole(topic), DEFAULT_DOCSET)

    def within(self, name: str) -> "Record":
        """The object in this column as a record, as SacreROUGE's `topic` holds the title. Else this record."""
        if not isinstance(inner := self.fields.get(name), dict):
            return self
        return Record(inner, self.origin.columns.layout(tuple(inner)), self.origin, self.number)

    def summary(self, name: str | None = None) -> str:
        """The summary in this column, or in its own. It may be empty, but not absent."""
        if (name := name or self.column("summary")) is None:
            raise self.lacking("summary")
        if (value := self.fields.get(name)) is None:
            raise self.error(f'has no value for its summary, {name!r}; an empty summary is written as ""')
        return self.as_text(self.value(name) if self.origin.has_printed_lists else value, "summary")

    def value(self, name: str) -> Any:
        """A cell's value, and its list if one was printed into it."""
        value = unprinted(self.fields[name])
        if isinstance(value, list) and ... in value:
            raise self.error(f"the list under {name!r} has ... for some of its items; save it as JSONL or Parquet")
        return value

    def as_text(self, value: Any, what: str) -> str:
        if (text := text_in(value)) is None:
            if is_chat(value):
                raise self.error(f"the chat that holds the {what} has no assistant's turn with text")
            raise self.error(f"the {what} must be text or a list of sentences, not {repr(value)[:40]}")
        if len(text) > MAX_TEXT_CHARACTERS:
            refuse_over(MAX_TEXT_CHARACTERS, len(text), f"characters in a {what}", self.place)
        if not text.isascii():
            text = text.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair
        return (text.replace("\r\n", "\n") if "\r" in text else text).strip()

    def values(self, role: str, beside_sentences: bool = False) -> list[Any]:
        """The references or documents, say, each in the shape that it was given. A blank cell has none.

        `beside_sentences` says that the summaries are lists of sentences, so that a lone reference may be one too.
        """
        found: list[Any] = []
        if not (self.layout.choices[role] or self.layout.additions[role]):
            return found
        for name in (self.column(role), *self.layout.additions[role]):
            if name is None or _is_blank(value := self.value(name)):
                continue
            is_several = isinstance(value, list) and not self._is_one_text(role, name, value, beside_sentences)
            found += value if is_several else [value]
        return found

    def phrases(self, role: str) -> tuple[str, ...]:
        """Reads a cell that holds one phrase or a list of them."""
        return tuple(filter(None, (self.as_label(phrase, role) for phrase in self.values(role))))

    @property
    def other_cells(self) -> dict[str, Any]:
        """The cells that hold no text to score, and do not say whose summary or rating the row is."""
        read = {name for role in (*TEXT_ROLES, "run", "annotator") for name in self.layout.columns(role)}
        return {name: cell for name, cell in self.fields.items() if name not in read and name not in {BARE, INDEX}}

    def references(self, role: str = "references", beside_sentences: bool = False) -> tuple[str, ...]:
        texts = tuple(self.as_text(value, "reference") for value in self.values(role, beside_sentences))
        if "" in texts:
            raise self.error("a reference is empty")
        return texts

    def bare_texts(self, name: str, are_documents: bool = False) -> tuple[str, ...]:
        """The texts in a column whose name says nothing of them: one, or a list of several."""
        value = self.fields.get(name)
        if self.origin.has_printed_lists and value:
            value = self.value(name)
        if are_documents:
            value = transcribed(value)
        if value is None:
            return ()
        is_several = isinstance(value, list) and not is_plainly_one_text(value)
        texts = (self.as_text(each, "text") for each in (value if is_several else [value]))
        return tuple(filter(None, texts))

    def _is_one_text(self, role: str, name: str, pieces: list[Any], beside_sentences: bool) -> bool:
        """Whether a list is the sentences or tokens of one text, and not several texts."""
        if role in {"aspects", "must_say", "must_not_say"}:
            return False
        if is_plainly_one_text(pieces):
            return True
        plain = plain_name(name).rstrip("0123456789")
        if role == "summary" or plain == "highlights":
            return plain != "summaries" and not any(isinstance(piece, dict) for piece in pieces)
        if (said := self.origin.columns.holds_one_text(role, name)) is not None:
            return said
        if plain.endswith("s") or len(pieces) == 1 or not all(isinstance(piece, str) for piece in pieces):
            return False
        if role == "documents":
            return plain in {"dialogue", "transcript"} or are_sentences(pieces)
        if beside_sentences or any(isinstance(self.value(each), list) for each in self.layout.choices["summary"]):
            return True
        if are_sentences(pieces):
            raise self.error(
                f"the list under {name!r} could be the sentences of one reference, or several references; "
                f"say {advice('reference', name)} for one, or {advice(role, name)} for several"
            )
        return False


def _is_blank(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value in (None, [])


def advice(role: str, name: str) -> str:
    """The option that gives a column its role, as it is typed in a shell."""
    return f"--column {shlex.quote(f'{role}={name}')}"
