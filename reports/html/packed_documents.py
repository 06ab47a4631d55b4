"""The source documents, for a page that was asked to hold them: each once, and compressed."""

import base64
import json
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cached_property

from tacbench.errors import InputError
from tacbench.model import Corpus, Document, Key, digest

_BLOCK_CHARACTERS = 200_000  # the script unpacks one block to show a topic, which should take a few milliseconds
_FEWEST_WORDS = 3  # in a part of a quotation, since fewer could be from anywhere
_WORD = re.compile(r"\w+")

Place = tuple[int, int, int]
"""A document's place among its topic's, and a start and an end in its text."""


class Shelf:
    """Gathers documents into blocks. A document is known by its block and its place there."""

    def __init__(self) -> None:
        self._addresses: dict[str, tuple[int, int]] = {}
        self._packed: list[str] = []
        self._open: list[list[str]] = []
        self._characters = 0

    def add(self, document: Document) -> tuple[int, int]:
        written = [
            document.headline,
            " ".join(filter(None, [str(document.date or ""), document.dateline])),
            document.text,
        ]
        if (identity := digest(written)) not in self._addresses:
            if self._characters > _BLOCK_CHARACTERS:
                self._close_block()
            self._addresses[identity] = len(self._packed), len(self._open)
            self._open.append(written)
            self._characters += len(written[-1])
        return self._addresses[identity]

    def blocks(self) -> list[str]:
        """Each block as JSON, deflated, in base 64."""
        if self._open:
            self._close_block()
        return self._packed

    def _close_block(self) -> None:
        written = json.dumps(self._open, ensure_ascii=False).encode(errors="replace")
        self._packed.append(base64.b64encode(zlib.compress(written)).decode())
        self._open, self._characters = [], 0


def require_documents(corpus: Corpus) -> None:
    if not corpus.has_documents:
        raise InputError(f"{corpus.name}: no documents to show as the page's sources")


def documents_of(corpus: Corpus, key: Key) -> list[tuple[Document, str]]:
    """Lists a docset's documents and then its earlier docsets', each with the name of its docset."""
    entries = corpus.topics[key.topic]
    seen = entries[: [entry.key for entry in entries].index(key) + 1]
    return [(each, entry.key.docset) for entry in reversed(seen) for each in (entry.read_documents or tuple)()]


class Locator:
    """Finds where quotations come from. A metric may have joined passages, or dropped their markup and spacing."""

    def __init__(self, texts: Sequence[str]) -> None:
        self._texts = texts

    def places(self, quotation: str) -> list[Place]:
        lines = filter(None, map(str.strip, quotation.splitlines()))
        return [place for line in lines for place in self._whole(line) or self._in_parts(line)]

    def _whole(self, line: str) -> list[Place]:
        """Finds a line as it is or, if it is from the middle of a speaker's turn, without that name."""
        _, _, spoken = line.partition(": ")
        for sought in [line, spoken] if len(spoken.split()) >= _FEWEST_WORDS else [line]:
            for number, text in enumerate(self._texts):
                if (start := text.find(sought)) >= 0:
                    return [(number, start, start + len(sought))]
        return []

    def _in_parts(self, line: str) -> Iterator[Place]:
        words = _WORD.findall(line)
        fewest = min(_FEWEST_WORDS, len(words))
        while words:
            count, place = self._longest_opening(words)
            if place and count >= fewest:
                yield place
            del words[: count if count >= fewest else 1]

    def _longest_opening(self, words: Sequence[str]) -> tuple[int, Place | None]:
        """Finds the most of these words, from the first, that a document has in a row."""
        most, place = 0, None
        for number, (joined, found) in enumerate(self._words):
            while most < len(words) and (start := joined.find(f" {' '.join(words[: most + 1])} ")) >= 0:
                first = joined.count(" ", 0, start)
                place = number, found[first].start(), found[first + most].end()
                most += 1
        return most, place

    @cached_property
    def _words(self) -> list[tuple[str, list[re.Match[str]]]]:
        """For each text, its words between single spaces, and where each stands."""
        every = [list(_WORD.finditer(text)) for text in self._texts]
        return [(f" {' '.join(word[0] for word in found)} ", found) for found in every]
