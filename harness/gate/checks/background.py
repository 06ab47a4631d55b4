"""What a summary is held against: its sources, and the words of the accepted run."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from tacbench.metrics.grounding.sources import Sources
from tacbench.model import Docset, Document
from tacbench.text.sentences import sentence_spans
from tacbench.text.words import words

_FEWEST_SUMMARIES = 8  # to tell a language's commonest words from a subject's
_COMMONEST = 40
_OPENING = 30  # characters, which show at once that most summaries are no extracts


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
    """Without documents, `docset` holds the references, which have far fewer of a sound summary's words."""

    docset: Docset
    has_documents: bool = True
    word_limit: int | None = None
    vocabulary: Vocabulary = field(default_factory=Vocabulary)

    @cached_property
    def sources(self) -> Sources:
        return Sources(self.docset)

    @cached_property
    def documents(self) -> list[Document]:
        return [document for each in (self.docset, *self.docset.earlier) for document in each.documents]

    @cached_property
    def text(self) -> str:
        """The sources as they are written, a sentence a line."""
        lines = (line for each in self.documents for line in (each.headline, each.dateline, *each.sentences))
        return "\n".join([*lines, self.docset.title, self.docset.narrative, ""])

    def narrowed(self, summary: str) -> "Background":
        """For an extract, just the sentences that it copied. The rest have nothing to add, and are slow to index."""
        if len(summary) < _OPENING or summary[:_OPENING].partition("\n")[0] not in self.text:
            return self
        sentences = [summary[start:end] for start, end in sentence_spans(summary)]
        places = [self.text.find(sentence) for sentence in sentences]
        has_repeats = len(set(sentences)) < len(sentences)  # only the whole text can say if the sources have them too
        if not places or -1 in places or has_repeats:
            return self
        lines = (self.text[self.text.rfind("\n", 0, place) + 1 : self.text.find("\n", place)] for place in places)
        copied = Document("", (tuple(dict.fromkeys(lines)),))
        return replace(self, docset=Docset(*self.docset.key, (copied,)))
