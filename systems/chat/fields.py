"""A docset as a template sees it: the same fields, each of which prints as its text and not as Python would."""

import dataclasses
from functools import cached_property
from typing import Any

from tacbench.model import Docset, Document, Sentence


class _Texts(tuple[Any, ...]):
    separator = "\n\n"

    def __str__(self) -> str:
        return self.separator.join(map(str, self))

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return type(self)(found) if isinstance(index, slice) else found


class _Lines(_Texts):
    separator = "\n"


class _ShownDocument(Document):
    def __str__(self) -> str:
        return self.text


class _ShownSentence(Sentence):
    def __str__(self) -> str:
        return self.text


class ShownDocset(Docset):
    @classmethod
    def of(cls, docset: Docset) -> "ShownDocset":
        documents = _Texts(_ShownDocument(**_fields(each)) for each in docset.documents)
        printable: dict[str, Any] = {
            "documents": documents,
            "aspects": _Lines(docset.aspects),
            "earlier": _Texts(map(cls.of, docset.earlier)),
        }
        return cls(**_fields(docset) | printable)

    @cached_property
    def sentences(self) -> _Lines:
        return _Lines(_ShownSentence(*sentence) for sentence in super().sentences)

    def __str__(self) -> str:
        return str(self.documents)


def _fields(record: Document | Docset) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in dataclasses.fields(record)}


def printed(value: Any) -> object:
    """What a template writes for a value."""
    if value is None:
        return ""
    return _Lines(map(printed, value)) if type(value) in (list, tuple) else value
