"""Setting each claim of a summary beside the passages of the sources that cover its words."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from tacbench.claims.dates import CALENDAR_TERMS
from tacbench.claims.findings import Kind
from tacbench.claims.languages import Language
from tacbench.claims.outline import Claim
from tacbench.claims.sources import Sources
from tacbench.claims.terms import Word, is_content, read_words, terms_of

_MOST_EVIDENCE = 4  # passages
_WORTH_AGAIN = 0.1  # of a word that the evidence has already: it breaks ties in favour of the same subject
FRAGMENT = 2  # content words; a claim with so few leans on its label to say what it is about
_CONTEXT = 6  # words on each side
_MOST_USES = 12  # of a word that are looked at, so that time does not grow with the sources


class Cue(NamedTuple):
    """A reason to doubt the words of a claim from `first` to `last`, and the passage that shows it, if one does."""

    kind: Kind
    first: int
    last: int
    features: Mapping[str, float]
    place: int | None = None


class Use(NamedTuple):
    """The word `at` an index in a passage, and how alike its surroundings are to those of a word of a claim."""

    likeness: int
    place: int
    at: int


class Alignment:
    """A claim beside the sources, whose passages are known by their places."""

    def __init__(self, claim: Claim, language: Language, sources: Sources) -> None:
        self.claim, self.language, self.sources = claim, language, sources
        self.words = list(read_words(claim.text, language))
        self.glosses = _take_implied_dates(self.words, sources)
        """Sentences that say how the sources imply a date that it has."""
        self.terms = [word.term if word.term in sources.places else sources.kin_of(word.term) for word in self.words]
        """The sources' term for each word."""
        self.content = [index for index, term in enumerate(self.terms) if term[0] != "_"]
        """The indexes of the words that say something."""
        self.evidence = _cover(self._telling_terms(), sources)
        """The passages that cover its words, the best first."""
        beside = [place + step for place in self.evidence for step in (-1, 1)]
        self.nearby = [place for place in dict.fromkeys(self.evidence + beside) if 0 <= place < len(sources.passages)]
        """The evidence, and then the passages beside it, which say who "he" is and what a reply answers."""
        nearby = [sources.passages[place].terms for place in self.nearby]
        self.evidence_terms: set[str] = set().union(*nearby[: len(self.evidence)])
        self.nearby_terms = self.evidence_terms.union(*nearby[len(self.evidence) :])
        known = f" | {' | '.join(map(' '.join, nearby))} | "
        terms = ["|", *self.terms, "|"]
        self.is_in_pair = [f" {before} {term} " in known for before, term in pairwise(terms)]
        """For each word, and then for the end, whether the passages nearby have it after the same word."""
        self.is_in_phrase = [
            is_after and is_before and f" {' '.join(terms[index : index + 3])} " in known
            for index, (is_after, is_before) in enumerate(pairwise(self.is_in_pair))
        ]
        """For each word, whether they have it between the same two."""
        self.closeness = sum(self.is_in_phrase) / max(len(self.terms), 1)
        """The share of the claim that is copied. The closer it keeps to the sources, the more a difference means."""

    @property
    def is_translated(self) -> bool:
        return self.language not in self.sources.languages

    @property
    def is_copied(self) -> bool:
        """Whether it is the whole of a passage. A part may leave out the "not" or the "if"."""
        return bool(self.evidence) and self.claim.text.lower() == self.quoted(None).lower()

    def quoted(self, place: int | None) -> str:
        """Gives the passage at this place, or else the best evidence, if there is any."""
        places = self.evidence if place is None else [place]
        return self.sources.passages[places[0]].quoted if places else ""

    def span_of(self, cue: Cue) -> tuple[int, int]:
        words = self.words[cue.first : cue.last + 1]
        return self.claim.span_of(min(word.start for word in words), max(word.end for word in words))

    def uses(self, index: int, terms: Iterable[str], places: Iterable[int] | None = None) -> Iterator[Use]:
        """Finds these terms in the sources, or at these places, and compares their surroundings with this word's."""
        for term in terms:
            anywhere = self.sources.places.get(term, ())
            for place in places or dict.fromkeys([*self.evidence, *anywhere[:_MOST_USES]]):
                source = self.sources.passages[place].terms
                for other in _indexes(source, term):
                    yield Use(likeness(self.terms, index, source, other), place, other)

    def fit(self, index: int, terms: Iterable[str]) -> int:
        """Measures how well the best use of any of these terms fits at this word: 1 and its likeness, or else 0."""
        return max((1 + use.likeness for use in self.uses(index, terms)), default=0)

    def rivals(self, index: int) -> Iterator[Use]:
        """Finds the words that the best evidence has in this one's place: after the same word, or before the same."""
        terms = self.terms
        for place in self.evidence[:2]:
            source = self.sources.passages[place].terms
            for step in (-1, 1):
                if 0 <= index + step < len(terms) and terms[index + step] in source:
                    for at in _indexes(source, terms[index + step]):
                        other = at - step
                        if 0 <= other < len(source) and is_content(source[other]) and source[other] not in terms:
                            yield Use(likeness(terms, index, source, other), place, other)

    def term_at(self, use: Use) -> str:
        return self.sources.passages[use.place].terms[use.at]

    def word_at(self, use: Use) -> Word:
        return self.sources.passages[use.place].words[use.at]

    def _telling_terms(self) -> list[str]:
        terms = [self.terms[index] for index in self.content]
        if len(terms) <= FRAGMENT and self.claim.context:
            terms += filter(is_content, terms_of(self.claim.context[-1], self.language))
        return terms


def _indexes(terms: list[str], term: str) -> list[int]:
    index = -1
    return [index := terms.index(term, index + 1) for _ in range(terms.count(term))]


def _take_implied_dates(words: list[Word], sources: Sources) -> list[str]:
    """Turns into function words the parts of dates that the sources imply, and gives sentences that explain them."""
    glosses = []
    for index, word in enumerate(words):
        value = word.values[0] if word.values else None
        month = value.unit if value else word.term
        if not (month in CALENDAR_TERMS or (value and value.is_year)):
            continue
        is_written = set(sources.places.get(word.term, ())).intersection(sources.places.get(month or word.term, ()))
        if not is_written and (gloss := sources.implied_dates.get(value or word.term)):
            for at in range(max(0, index - 2), min(index + 3, len(words))):
                if at == index or words[at].term == month:  # a day takes its month with it
                    words[at] = Word("_date", words[at].text, words[at].start, words[at].end)
            glosses.append(gloss)
    return list(dict.fromkeys(glosses))


def _cover(content: Sequence[str], sources: Sources) -> list[int]:
    """Picks greedily the passages that have the most of these terms, with rare terms counting more."""
    known = {term: places for term in content if (places := sources.places.get(term))}
    rarities = {term: math.log(1 + len(sources.passages) / len(places)) for term, places in known.items()}
    gains: dict[int, float] = defaultdict(float)
    for term, rarity in rarities.items():
        for place in known[term]:
            gains[place] += rarity
    chosen: list[int] = []
    while rarities and len(chosen) < _MOST_EVIDENCE:
        best = max(gains, key=gains.__getitem__)
        chosen.append(best)
        for term in [term for term in rarities if term in sources.passages[best].terms]:
            spent = rarities.pop(term) * (1 - _WORTH_AGAIN)
            for place in known[term]:
                gains[place] -= spent
        gains[best] = -math.inf
    return chosen


def likeness(terms: Sequence[str], index: int, other_terms: Sequence[str], other_index: int) -> int:
    """Counts what the surroundings of two words share: content words, and the same run of words on each side."""
    before, after = terms[max(0, index - _CONTEXT) : index], terms[index + 1 : index + 1 + _CONTEXT]
    other_before = other_terms[max(0, other_index - _CONTEXT) : other_index]
    other_after = other_terms[other_index + 1 : other_index + 1 + _CONTEXT]
    shared = {*before, *after}.intersection([*other_before, *other_after])
    if not shared:
        return 0
    return sum(map(is_content, shared)) + _same_run(before[::-1], other_before[::-1]) + _same_run(after, other_after)


def _same_run(terms: Sequence[str], others: Sequence[str]) -> int:
    length = 0
    for term, other in zip(terms[: _CONTEXT // 2], others, strict=False):
        if term != other:
            break
        length += 1
    return length
