"""How much each passage of a topic's sources matters, from that topic's text alone."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import chain, pairwise, repeat

import numpy as np

from tacbench.claims.sources import Passage, Sources, sources_of
from tacbench.metrics.completeness.key_terms import information, key_terms_of, read_key_terms
from tacbench.metrics.completeness.tuning import Tuning
from tacbench.model import Docset
from tacbench.numeric import Floats, Ints

_SMALL_TALK = 1.5  # rare words' worth of information, at which a passage has half its weight
_OLD_NEWS = 0.05  # of its weight is left to a passage that an earlier docset has word for word


@dataclass(frozen=True)
class WeighedSources:
    """The passages that have content, and their terms, each of which is known by its number in `numbers`.

    `use_passages` and `use_terms` are parallel, with an entry for each distinct term of each passage.
    """

    passages: Sequence[Passage]
    weights: Floats
    """How much each passage matters. They sum to 1."""
    numbers: Mapping[str, int]
    in_passages: Ints
    """How many passages have each term."""
    telling: Floats
    """How much each term tells of a passage that has it."""
    use_passages: Ints
    use_terms: Ints
    neighbours: Set[tuple[str, str]]
    """Each two terms that follow one another in a passage, function words aside."""
    length: float
    """The words of all the passages."""

    def total_by_passage(self, of_terms: Floats) -> Floats:
        """Sums a value of each term over each passage's terms."""
        return np.asarray(np.bincount(self.use_passages, of_terms[self.use_terms], len(self.passages)))


def weigh_sources(docset: Docset, tuning: Tuning) -> WeighedSources:
    """Weighs a passage by its terms: how much they say, how often they recur, and whether the topic asks for them."""
    sources = sources_of(docset)
    body = [passage for passage in sources.passages if not passage.is_heading]
    own = [passage for passage in body if passage.document < len(docset.documents)]
    read = list(map(key_terms_of, own))
    passages = [passage for passage, each in zip(own, read, strict=True) if each.content]
    contents = [each.content for each in read if each.content]

    distinct = [dict.fromkeys(content) for content in contents]
    numbers = {term: number for number, term in enumerate(dict.fromkeys(chain.from_iterable(distinct)))}
    use_terms = np.fromiter(map(numbers.__getitem__, chain.from_iterable(distinct)), np.int64)
    use_passages = np.repeat(np.arange(len(passages)), np.fromiter(map(len, distinct), np.int64))
    documents = np.array([passage.document for passage in passages], np.int64)

    informing = np.fromiter(map(information, numbers, repeat(sources.language)), float)
    in_passages = np.bincount(use_terms)
    recurring = in_passages * np.sqrt(_count_documents(use_terms, documents[use_passages]))
    is_asked = np.fromiter(map(_asked_for(docset, sources).__contains__, numbers), bool)
    mattering = informing * recurring**tuning.recurrence * (1 + tuning.asked_for * is_asked)

    weights = np.bincount(use_passages, mattering[use_terms]) * _earliness(documents) ** tuning.earliness
    # A passage that says hardly anything is small talk, however often its words recur.
    informed = np.bincount(use_passages, informing[use_terms])
    weights *= informed / (informed + _SMALL_TALK)
    if earlier := body[len(own) :]:
        weights *= _novelty(contents, earlier) ** tuning.novelty
    return WeighedSources(
        passages=passages,
        weights=weights / weights.sum(),
        numbers=numbers,
        in_passages=in_passages,
        telling=informing * np.log((len(passages) + 1) / (in_passages + 0.5)) ** tuning.rarity,
        use_passages=use_passages,
        use_terms=use_terms,
        neighbours=set(chain.from_iterable(map(pairwise, contents))),
        length=sum(each.length for each in read),
    )


def _count_documents(use_terms: Ints, use_documents: Ints) -> Ints:
    """Counts the documents that have each term, from the term and the document of each use."""
    pairs = np.sort(use_terms << 32 | use_documents)
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32)


def _asked_for(docset: Docset, sources: Sources) -> set[str]:
    """Gives the terms of the topic's title, narrative and aspects."""
    texts = filter(None, [docset.title, docset.narrative, *docset.aspects])
    return {term for text in texts for term in read_key_terms(text, sources.language).terms}


def _earliness(documents: Ints) -> Floats:
    """Falls from 1 along each document, given each passage's, and the faster the more documents there are.

    Many documents on one topic are mostly reports, which open with their point. One is as often a story or a meeting.
    """
    places = np.arange(len(documents)) - np.searchsorted(documents, documents)
    count = max(1, int((places == 0).sum()))
    return np.asarray((1.0 + places) ** (1 / count - 1))


def _novelty(contents: Sequence[Sequence[str]], earlier: Sequence[Passage]) -> Floats:
    """Falls from 1 with the share of each passage's pairs of terms that the earlier ones have, at first slowly."""
    known = {pair for passage in earlier for pair in pairwise(key_terms_of(passage).content)}
    known_shares = [sum(map(known.__contains__, pairwise(terms))) / max(1, len(terms) - 1) for terms in contents]
    return np.asarray(np.maximum(_OLD_NEWS, 1 - np.square(known_shares)))
