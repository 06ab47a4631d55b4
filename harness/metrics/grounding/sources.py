"""A docset's text, indexed once for all the summaries that are held against it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise

from tacbench.metrics.grounding.terms import Word, read_terms, read_words
from tacbench.model import Docset


class Sources:
    """The sentences that a summary may draw on: a docset's, its title and headlines, and those of earlier docsets.

    A sentence is known by its place in `texts` and `terms`.
    """

    def __init__(self, docset: Docset) -> None:
        self.documents = [document for each in (docset, *docset.earlier) for document in each.documents]
        parts = [(document.headline, *document.sentences) for document in self.documents]
        self.texts = [text for part in (*parts, (docset.title, docset.narrative)) for text in part if text]
        self.terms = [read_terms(text) for text in self.texts]
        self._places = defaultdict(list)
        for place, terms in enumerate(self.terms):
            for term in set(terms):
                self._places[term].append(place)
        self._words: dict[int, list[Word]] = {}

    def __contains__(self, term: str) -> bool:
        return term in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def places(self, term: str) -> Sequence[int]:
        """The sentences that have the term."""
        return self._places.get(term, ())

    def occurrences(self, term: str) -> Iterator[tuple[int, int]]:
        """Each use of the term, as a sentence and an index in it."""
        for place in self.places(term):
            yield from ((place, index) for index, each in enumerate(self.terms[place]) if each == term)

    def words(self, place: int) -> list[Word]:
        """A sentence's words as they are written. Few sentences are ever read so closely."""
        if place not in self._words:
            self._words[place] = read_words(self.texts[place])
        return self._words[place]

    @cached_property
    def bigrams(self) -> set[tuple[str, str]]:
        return set(pairwise(chain.from_iterable(self.terms)))
