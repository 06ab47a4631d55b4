"""A docset's text, indexed once for all the summaries that are held against it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from tacbench.metrics.grounding.dates import Day, days_meant, written_dates
from tacbench.metrics.grounding.terms import Word, read_terms, read_words
from tacbench.model import Docset
from tacbench.text.sentences import sentence_spans

_LONGEST_SENTENCE = 600  # characters


class Sources:
    """The sentences that a summary may draw on: a docset's, its title and headlines, and those of earlier docsets.

    A sentence is known by its place in `texts` and `terms`.
    """

    def __init__(self, docset: Docset) -> None:
        documents = [document for each in (docset, *docset.earlier) for document in each.documents]
        parts = [(document.headline, document.dateline, *document.sentences) for document in documents]
        sentences = chain(*parts, (docset.title, docset.narrative))
        text = "\n".join(sentences)
        self.texts = [text[start:end] for start, end in short_sentence_spans(text)]
        self.terms = [read_terms(text) for text in self.texts]
        self._places = defaultdict(list)
        for place, terms in enumerate(self.terms):
            for term in set(terms):
                self._places[term].append(place)
        self._dates = [document.date for document in documents if document.date]
        self._words: dict[int, list[Word]] = {}

    def __contains__(self, term: object) -> bool:
        return term in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def places(self, term: str) -> Sequence[int]:
        """The sentences that have the term."""
        return self._places.get(term, ())

    def occurrences(self, term: str) -> Iterator[tuple[int, int]]:
        """Each use of the term, as a sentence and an index in it."""
        for place in self.places(term):
            terms, index = self.terms[place], -1
            for _ in range(terms.count(term)):
                index = terms.index(term, index + 1)
                yield place, index

    def words(self, place: int) -> list[Word]:
        """A sentence's words as they are written. Few sentences are ever read so closely."""
        if place not in self._words:
            self._words[place] = read_words(self.texts[place])
        return self._words[place]

    def has_phrase(self, words: Sequence[Word]) -> bool:
        """Whether the sources have each of these words, and beside each of its neighbours."""
        terms = [word.term for word in words]
        return terms[0] in self and self.bigrams.issuperset(pairwise(terms))

    @cached_property
    def days(self) -> list[Day]:
        """The days that they mean, by their own dates and those that they write out."""
        written = (date for terms in self.terms for date in written_dates(terms))
        return list(days_meant([*self._dates, *written], self))

    @cached_property
    def bigrams(self) -> set[tuple[str, str]]:
        return set(pairwise(chain.from_iterable(self.terms)))

    @cached_property
    def trigrams(self) -> set[tuple[str, str, str]]:
        return set(trigrams(list(chain.from_iterable(self.terms))))


def trigrams(terms: Sequence[str]) -> Iterator[tuple[str, str, str]]:
    return zip(terms, terms[1:], terms[2:], strict=False)


def short_sentence_spans(text: str) -> list[tuple[int, int]]:
    """The text's sentences, those in a quotation too. One that runs on, as a raw transcript does, is cut in pieces."""
    return [piece for start, end in sentence_spans(text) for piece in _pieces(text, start, end)]


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_SENTENCE:
        middle = start + _LONGEST_SENTENCE // 2
        breaks = (text.find(mark, middle, middle + _LONGEST_SENTENCE // 4) for mark in (", ", " "))
        cut = next((place + 1 for place in breaks if place >= 0), middle)
        yield start, cut
        start = cut + (text[cut] == " ")
    yield start, end
