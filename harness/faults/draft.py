"""A summary beside its sources, as each check of form gets it."""

from dataclasses import dataclass
from functools import cached_property

from tacbench.claims.languages import Language, language_of
from tacbench.claims.outline import Outline, read_outline
from tacbench.claims.terms import is_content, is_number
from tacbench.faults.style import Style
from tacbench.model import Corpus, Key
from tacbench.text.words import words


@dataclass(frozen=True)
class Original:
    """What a topic's summaries are written from. Without documents, `text` is its references, which have few words."""

    text: str
    has_documents: bool = True
    word_limit: int | None = None

    @classmethod
    def of(cls, corpus: Corpus, key: Key) -> "Original":
        entry = corpus.entries[key]
        if entry.read_documents is None:
            return cls("\n".join(entry.references), False, entry.word_limit)
        parts = (part for each in entry.read_documents() for part in (each.headline, each.dateline, each.text))
        return cls("\n".join([*filter(None, parts), entry.title, entry.narrative]), True, entry.word_limit)

    @cached_property
    def language(self) -> Language:
        return language_of(self.text)

    @cached_property
    def content(self) -> set[str]:
        return self.content_of(self.text)

    def content_of(self, text: str) -> set[str]:
        """Finds the terms of a text that say what it is about."""
        terms = map(self.language.term_of, set(words(text)))
        return {term for term in terms if is_content(term) and not is_number(term)}

    def share_of(self, text: str) -> float:
        """Measures the share of a text's content that it has."""
        content = self.content_of(text)
        return len(content & self.content) / max(1, len(content))

    def has(self, wording: str) -> bool:
        """Whether it has these very words, in any case and spacing."""
        return "".join(wording.casefold().split()) in self._unspaced

    def ends_line(self, wording: str) -> bool:
        """Whether one of its documents' lines or sentences ends with these words, as a headline may."""
        is_closed = wording.endswith((".", "…"))
        return self.has_documents and (f"{wording}\n" in self.text or (is_closed and self.has(wording)))

    @cached_property
    def _unspaced(self) -> str:
        return "".join(self.text.casefold().split())


@dataclass(frozen=True)
class Draft:
    """A summary, what it was written from, and the style that it is meant to have."""

    text: str
    original: Original
    style: Style

    @cached_property
    def outline(self) -> Outline:
        return read_outline(self.text)

    @cached_property
    def sentences(self) -> list[tuple[int, int]]:
        """The start and end of all that it says, be it a claim or talk."""
        return sorted((each.start, each.end) for each in (*self.outline.claims, *self.outline.talk))

    @property
    def shares_words(self) -> bool:
        """Whether a sound summary would have its words from the sources: there are documents, and in its language."""
        return self.original.has_documents and self.style.language in (None, self.original.language)

    def count_content(self, start: int, end: int) -> tuple[int, int]:
        """Counts the distinct content words of a stretch that the sources have, and those that they lack."""
        content = self.original.content_of(self.text[start:end])
        known = len(content & self.original.content)
        return known, len(content) - known
