"""The data model: documents, docsets, corpora and runs."""

import datetime
import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from tacbench.errors import InputError

DEFAULT_DOCSET = "A"
DEFAULT_WORD_LIMIT = 100
OVERALL = "all"
CATEGORIES = {  # TAC's, by the numbers in its topic files
    "1": "Accidents and Natural Disasters",
    "2": "Attacks",
    "3": "Health and Safety",
    "4": "Endangered Resources",
    "5": "Investigations and Trials",
}


class Key(NamedTuple):
    """What joins a summary to its documents and references."""

    topic: str
    docset: str = DEFAULT_DOCSET

    def __str__(self) -> str:
        return f"{self.topic}-{self.docset}"


@dataclass(frozen=True, repr=False)
class SourceRows:
    """Some rows of a table, in its order, with all that could match them to another table's.

    Each mapping is by column. `texts` and `details` have fingerprints, which hold only within one process.
    """

    place: str = ""
    keys: Sequence[Key] = field(default=(), hash=False)
    ids: Mapping[str, Sequence[Key]] = field(default_factory=dict, hash=False)
    """The columns that could be an id, the likeliest first."""
    texts: Mapping[str, Sequence[int]] = field(default_factory=dict, hash=False)
    """The columns that plainly name an item, such as its documents or its URL."""
    details: Mapping[str, Sequence[int]] = field(default_factory=dict, hash=False)
    """All other columns."""
    has_plain_id: bool = False
    """Whether the first of `ids` is called an id, or was chosen as one."""
    is_chosen: bool = False
    """Whether the user said which column is the id, or that none is."""
    is_ordered: bool = True
    """Whether the order of the rows means anything."""
    has_lone_summary: bool = False
    """Whether the table has documents, no references, and a `summary` that could be a person's or a system's."""

    def __len__(self) -> int:
        return len(self.keys)

    def taking(self, rows: Sequence[int]) -> "SourceRows":
        """Keeps only these rows."""
        if len(rows) == len(self) and list(rows) == list(range(len(self))):
            return self

        def taken(columns: Mapping[str, Sequence[Any]]) -> dict[str, list[Any]]:
            return {name: [cells[row] for row in rows] for name, cells in columns.items()}

        keys = [self.keys[row] for row in rows]
        return replace(self, keys=keys, ids=taken(self.ids), texts=taken(self.texts), details=taken(self.details))


@dataclass(frozen=True)
class Document:
    """One article, split into paragraphs of sentences."""

    id: str
    paragraphs: tuple[tuple[str, ...], ...]
    headline: str = ""
    date: datetime.date | None = None
    dateline: str = ""
    """The place and agency that opened a user's text. A summary may cite it, but it is no sentence."""
    lines: str = field(default="", compare=False)
    """The rest of a user's text, with its own line breaks."""

    @cached_property
    def sentences(self) -> tuple[str, ...]:
        return tuple(sentence for paragraph in self.paragraphs for sentence in paragraph)

    @property
    def text(self) -> str:
        """All of it, with its lists, tables and turns on the lines where they were written."""
        return self.lines or self.prose

    @property
    def prose(self) -> str:
        """All of it, with a line for each paragraph. This is the same however the text was wrapped."""
        return "\n\n".join(" ".join(paragraph) for paragraph in self.paragraphs)


class Sentence(NamedTuple):
    """A sentence and its place: `document` indexes the docset, `position` the document, both from 0."""

    text: str
    document: int
    position: int


@dataclass(frozen=True)
class Docset:
    """All that a summarizer may see. `earlier` holds the topic's previous docsets, oldest first."""

    topic: str
    name: str
    documents: tuple[Document, ...]
    title: str = ""
    narrative: str = ""
    category: str = ""
    aspects: tuple[str, ...] = ()
    earlier: tuple["Docset", ...] = ()

    @property
    def key(self) -> Key:
        return Key(self.topic, self.name)

    @cached_property
    def text_digest(self) -> str:
        """Identifies its documents' text, in any order."""
        return digest(sorted(document.prose for document in self.documents))

    @cached_property
    def marks(self) -> frozenset[str]:
        """Fingerprints that recognise this docset in another corpus: by its text, or by its id and title."""
        by_title = [digest([self.topic, self.title])] if self.title else []
        return frozenset([self.text_digest, *by_title])

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        return tuple(
            Sentence(text, index, position)
            for index, document in enumerate(self.documents)
            for position, text in enumerate(document.sentences)
        )


class Example(NamedTuple):
    """A docset and its references, to learn from."""

    docset: Docset
    references: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Entry:
    """A corpus's record of one docset. Documents are read on demand, so a corpus can exceed memory.

    `documents_digest` identifies them, where a reader can tell that without a pass of its own.
    `row` has the topic's other columns, under the user's own names. `must_say` and `must_not_say` are the phrases
    in those two columns.
    """

    key: Key
    references: tuple[str, ...] = ()
    read_documents: Callable[[], tuple[Document, ...]] | None = None
    title: str = ""
    narrative: str = ""
    category: str = ""
    aspects: tuple[str, ...] = ()
    word_limit: int | None = None
    documents_digest: str = ""
    row: Mapping[str, Any] = field(default_factory=dict, compare=False)
    must_say: tuple[str, ...] = ()
    must_not_say: tuple[str, ...] = ()

    @property
    def canonical_references(self) -> list[str]:
        """The same whatever their order, spacing or file format."""
        return sorted(" ".join(text.split()) for text in self.references)


@dataclass(frozen=True, repr=False)
class Corpus:
    """Docsets and their references, in key order. `note` is shown wherever the corpus's scores are."""

    name: str
    entries: Mapping[Key, Entry]
    note: str = ""
    rows: SourceRows = field(default_factory=SourceRows, compare=False)

    def __len__(self) -> int:
        return len(self.entries)

    def __repr__(self) -> str:
        return f"Corpus({self.name!r}, {len(self.topics)} topics, {len(self)} docsets)"

    @cached_property
    def topics(self) -> Mapping[str, tuple[Entry, ...]]:
        grouped: dict[str, tuple[Entry, ...]] = {}
        for key, entry in self.entries.items():
            grouped[key.topic] = (*grouped.get(key.topic, ()), entry)
        return grouped

    @cached_property
    def has_several_docsets(self) -> bool:
        """Whether it has docsets of several names, such as A and B. If not, no output speaks of docsets."""
        return len({key.docset for key in self.entries}) > 1

    def name_of(self, key: Key) -> str:
        """Names a docset for people: by its topic alone, unless the corpus has several docsets."""
        return str(key) if self.has_several_docsets else key.topic

    @cached_property
    def has_references(self) -> bool:
        """Whether any docset has."""
        return any(entry.references for entry in self.entries.values())

    @cached_property
    def has_documents(self) -> bool:
        """Whether any docset has."""
        return any(entry.read_documents for entry in self.entries.values())

    @cached_property
    def is_cut(self) -> bool:
        """Whether every docset has a word limit."""
        return all(entry.word_limit for entry in self.entries.values())

    @cached_property
    def reference_digest(self) -> str:
        return digest([key, entry.canonical_references] for key, entry in self.entries.items())

    @cached_property
    def content_digest(self) -> str:
        """Identifies everything in the corpus."""

        def documents(entry: Entry) -> list[object]:
            return [[each.id, each.headline, each.date, each.text] for each in (entry.read_documents or tuple)()]

        return digest(
            [
                [key, entry.title, entry.narrative, entry.category, entry.aspects, entry.word_limit],
                entry.references,
                entry.documents_digest or documents(entry),
            ]
            for key, entry in self.entries.items()
        )

    def docsets(self, topics: Iterable[str] | None = None) -> Iterator[Docset]:
        """Reads the docsets of these topics (by default, all), one topic at a time."""
        for topic in self.topics if topics is None else topics:
            earlier: tuple[Docset, ...] = ()
            for entry in self.topics[topic]:
                if entry.read_documents is None:
                    raise InputError(f"{self.name}: {entry.key} has no documents to summarize")
                docset = Docset(
                    *entry.key,
                    documents=entry.read_documents(),
                    title=entry.title,
                    narrative=entry.narrative,
                    category=entry.category,
                    aspects=entry.aspects,
                    earlier=earlier,
                )
                yield docset
                earlier = (*earlier, docset)

    def examples(self, topics: Iterable[str] | None = None) -> Iterator[Example]:
        """The docsets that have references, with them."""
        for docset in self.docsets(topics):
            if references := self.entries[docset.key].references:
                yield Example(docset, references)


class Usage(NamedTuple):
    """What a run asked of a language model, in all. `seconds` is the sum of its requests' waits."""

    requests: int
    input_tokens: int | None
    output_tokens: int | None
    seconds: float
    cost: float | None = None


@dataclass(frozen=True, repr=False)
class Run:
    """A system's summaries, each with a sentence a line, and how they were made.

    `folds` is above 0 if the system also learned from the run's own topics, by cross-validation.
    """

    name: str
    summaries: Mapping[Key, str]
    system: str = ""
    options: Mapping[str, Any] = field(default_factory=dict)
    training_topics: tuple[str, ...] = ()
    folds: int = 0
    saw_references: bool = False
    seconds: float | None = field(default=None, compare=False)
    usage: Usage | None = field(default=None, compare=False)
    trained_on: tuple[str, ...] = field(default=(), compare=False)
    """The names of the corpora that it was given to learn from."""
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What a reader of its scores should know."""
    versions: Mapping[str, str] = field(default_factory=dict, compare=False)
    """Of the libraries that decide its summaries."""
    uncut: Mapping[Key, str] = field(default_factory=dict, compare=False)
    """The whole of each summary that was cut to the word limit."""
    is_numbered: bool = field(default=False, compare=False)
    """Whether its rows had no ids. Its topics then only count them, and it joins a corpus by its `rows`."""
    rows: SourceRows = field(default_factory=SourceRows, compare=False)

    def __repr__(self) -> str:
        return f"Run({self.name!r}, {len(self.summaries)} summaries)"


def is_human_id(author: str) -> bool:
    """NIST gives each of its own summary writers a letter, and each run a number."""
    return len(author) == 1 and author.isupper()


def digest(values: Iterable[object]) -> str:
    """A short fingerprint of JSON-like values that is the same on every machine."""
    running = hashlib.sha256()
    for value in values:
        running.update(json.dumps(value, sort_keys=True, default=str).encode() + b"\n")
    return running.hexdigest()[:12]
