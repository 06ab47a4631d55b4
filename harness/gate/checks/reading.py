"""A summary as the checks of form read it: in sentences, each with how much of it the sources have."""

import datetime
import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.terms import is_content, read_terms, term_of
from tacbench.text.sentences import sentence_spans
from tacbench.text.words import words

_QUOTATION = re.compile(
    r"""["“][^"“”\n]*["”]|(?<!\w)['‘](?:[^'‘’\n]|(?<=\w)['’](?=\w)){0,600}['’](?!\w)|``[^`\n]{0,600}?''"""
)
_COPIED = 0.7  # of a passage's pairs of words
_FEWEST_SUMMARIES = 8  # to tell a language's commonest words from a subject's
_COMMONEST = 40


@dataclass(frozen=True)
class Vocabulary:
    """The words of the accepted run. `commonest` are those in the most summaries, such as "the" in English."""

    uses: Counter[str] = field(default_factory=Counter)
    in_lower_case: frozenset[str] = frozenset()
    commonest: frozenset[str] = frozenset()
    left_out: frozenset[str] = frozenset()

    @classmethod
    def of(cls, summaries: Collection[str]) -> "Vocabulary":
        word_sets = [set(words(summary)) for summary in summaries]
        uses = Counter(word for each in word_sets for word in each)
        in_lower_case = frozenset(word for summary in summaries for word in summary.split() if word.islower())
        if len(word_sets) < _FEWEST_SUMMARIES:
            return cls(uses, in_lower_case)
        shared = [word for word, count in uses.items() if count > len(word_sets) / 4]
        shared.sort(key=lambda word: (-uses[word], word))
        return cls(uses, in_lower_case, frozenset(shared[:_COMMONEST]))

    def without(self, summary: str) -> "Vocabulary":
        """That of the other summaries, so that this one cannot vouch for its own words."""
        return replace(self, left_out=frozenset(words(summary)))

    def ordinary_words(self, candidates: Iterable[str]) -> set[str]:
        """Those of the words that the run writes in lower case, and that a capital does not make names."""
        return {word for word in candidates if word in self.in_lower_case and word in self}

    def __contains__(self, word: str) -> bool:
        return self.uses[word] > (word in self.left_out)


@dataclass(frozen=True)
class Background:
    """What a summary is held against.

    Without documents, `sources` holds the references, which have far fewer of a sound summary's words.
    """

    sources: Sources
    has_documents: bool = True
    word_limit: int | None = None
    vocabulary: Vocabulary = field(default_factory=Vocabulary)
    dates: tuple[datetime.date | None, ...] = ()

    @cached_property
    def text(self) -> str:
        return "\n".join(self.sources.texts)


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
        shared = sum(pair in self.background.sources.bigrams for pair in pairs)
        return bool(pairs) and shared >= _COPIED * len(pairs)
