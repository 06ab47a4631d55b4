"""A summary as the checks of form read it: in sentences, each with how much of it the sources have."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tacbench.gate.checks.background import Background
from tacbench.metrics.grounding.terms import is_content, read_terms, term_of
from tacbench.text.sentences import sentence_spans
from tacbench.text.words import words

_QUOTATION = re.compile(
    r"""["“][^"“”\n]*["”]|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){0,600}['’](?!\w)|``[^`\n]{0,600}?''"""
)
_COPIED = 0.7  # of a passage's pairs of words


@dataclass(frozen=True)
class Passage:
    """A stretch of a summary. Its content words are `known` to the sources, or `novel`."""

    start: int
    end: int
    text: str
    words: list[str]
    known: list[str]
    novel: list[str]

    @property
    def novelty(self) -> float:
        """The share of its content that the sources lack. With no content, it owes them nothing."""
        return 1 - len(self.known) / max(1, len(self.known) + len(self.novel))

    def capitalizes(self, word: str) -> bool:
        """Whether it writes the word as a name."""
        return word.title() in self.text[1:] and word != word.title()


@dataclass(frozen=True)
class Reading:
    text: str
    background: Background

    @classmethod
    def of(cls, text: str, background: Background) -> "Reading":
        return cls(text, background.narrowed(text))

    @cached_property
    def sentences(self) -> list[Passage]:
        return [self.passage(start, end) for start, end in sentence_spans(self.text)]

    @cached_property
    def words(self) -> list[str]:
        return [word for sentence in self.sentences for word in sentence.words]

    @cached_property
    def unquoted(self) -> str:
        """The text with spaces for its quotations, which are not the system's own voice."""
        return _QUOTATION.sub(lambda quotation: " " * len(quotation[0]), self.text)

    def passage(self, start: int, end: int) -> Passage:
        text, sources = self.text[start:end], self.background.sources
        every = words(text)
        known: list[str] = []
        novel: list[str] = []
        for word in every:
            if is_content(term := term_of(word)):
                (known if term in sources else novel).append(word)
        return Passage(start, end, text, every, known, novel)

    def is_copied(self, passage: Passage) -> bool:
        """Whether the sources say much the same in the same words, so that it is their voice and not the system's."""
        pairs = list(pairwise(read_terms(passage.text)))
        if not pairs:
            return passage.text in self.background.sources.texts
        shared = sum(pair in self.background.sources.bigrams for pair in pairs)
        return shared >= _COPIED * len(pairs)
