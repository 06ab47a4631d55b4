"""A summary's sentences, each beside the source sentences that cover its words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.names import name_indexes
from tacbench.metrics.grounding.restating import restate
from tacbench.metrics.grounding.sources import Sources, short_sentence_spans
from tacbench.metrics.grounding.terms import Word, is_content, read_words, terms_of

_MOST_EVIDENCE = 4  # sentences
_WORTH_AGAIN = 0.1  # of a word that the evidence has already: it breaks ties in favour of the same subject
_CONTEXT = 6  # words on each side

_LONGEST_HEADING = 3  # content words before a colon


@dataclass(frozen=True)
class Alignment:
    """A sentence, whose `text` is `summary[start:end]`. `evidence` has places in the sources, the best first."""

    start: int
    end: int
    text: str
    words: list[Word]
    terms: list[str]
    content: list[str]
    evidence: list[int]
    sources: Sources

    @property
    def source(self) -> str:
        """The source sentence that supports it best, if any shares a word with it."""
        return self.sources.texts[self.evidence[0]] if self.evidence else ""

    @property
    def restated_text(self) -> str:
        """The text with the sources' words for its dates."""
        text = self.text
        for word in reversed(self.words):
            text = text[: word.start - self.start] + word.text + text[word.end - self.start :]
        return text

    @cached_property
    def evidence_terms(self) -> set[str]:
        return set().union(*(self.sources.terms[place] for place in self.evidence))

    @cached_property
    def names(self) -> list[int]:
        """The indexes of the words that are names."""
        return name_indexes(self.words, self.sources)

    def fit(self, index: int, terms: Iterable[str]) -> int:
        """How well the sources' best use of any of these terms fits at this word: 1 and its `likeness`, or else 0."""
        uses = (use for term in terms for use in self.sources.occurrences(term))
        fits = (1 + likeness(self.terms, index, self.sources.terms[place], other) for place, other in uses)
        return max(fits, default=0)


def align(summary: str, sources: Sources) -> list[Alignment]:
    """The sentences that claim something, which a greeting, a heading or "Here is a summary:" does not."""
    alignments = []
    for start, end in short_sentence_spans(summary):
        text = summary[start:end]
        words = restate(read_words(text, start), sources)
        terms = [word.term for word in words]
        content = list(filter(is_content, terms))
        if content and len(terms) > 1 and not _introduces(text, terms, content):
            alignments.append(Alignment(start, end, text, words, terms, content, _cover(content, sources), sources))
    return alignments


def _introduces(text: str, terms: Sequence[str], content: Sequence[str]) -> bool:
    if not text.rstrip("*_ ").endswith(":"):
        return False
    return len(content) <= _LONGEST_HEADING or not terms_of(english.ABOUT_THE_TEXT).isdisjoint(terms)


def _cover(content: Sequence[str], sources: Sources) -> list[int]:
    """Greedily, the sentences that have the most of these terms, with rare terms counting more."""
    rarities = {
        term: math.log(1 + len(sources.texts) / len(places)) for term in content if (places := sources.places(term))
    }
    gains: dict[int, float] = defaultdict(float)
    for term, rarity in rarities.items():
        for place in sources.places(term):
            gains[place] += rarity
    chosen: list[int] = []
    while rarities and len(chosen) < _MOST_EVIDENCE:
        best = max(gains, key=gains.__getitem__)
        chosen.append(best)
        for term in [term for term in rarities if term in sources.terms[best]]:
            spent = rarities.pop(term) * (1 - _WORTH_AGAIN)
            for place in sources.places(term):
                gains[place] -= spent
        del gains[best]
    return chosen


def likeness(terms: Sequence[str], index: int, other_terms: Sequence[str], other_index: int) -> int:
    """How alike the surroundings of two words are: the content words that they share, and the same run of words."""
    shared = set(_around(terms, index)).intersection(_around(other_terms, other_index))
    before = _same_run(terms[:index][::-1], other_terms[:other_index][::-1])
    after = _same_run(terms[index + 1 :], other_terms[other_index + 1 :])
    return sum(map(is_content, shared)) + before + after


def _around(terms: Sequence[str], index: int) -> list[str]:
    return [*terms[max(0, index - _CONTEXT) : index], *terms[index + 1 : index + 1 + _CONTEXT]]


def _same_run(terms: Sequence[str], others: Sequence[str]) -> int:
    length = 0
    for term, other in zip(terms[: _CONTEXT // 2], others, strict=False):
        if term != other:
            break
        length += 1
    return length
