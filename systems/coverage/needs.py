"""What each candidate needs the summary to have said before it, and what each says."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Flags, Ints
from tacbench.systems.coverage.antecedents import Reference, references
from tacbench.systems.coverage.editor import Candidate
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.people import Person
from tacbench.systems.coverage.terms import main_term, terms_of
from tacbench.text.length import count_words

_PLACE_OR_WORD = re.compile(r"\bin(?: [A-Z]\w+)+(?![\w'’])|\b[a-z]+")
KNOWN_SHARE = 0.3  # of the earlier articles, for the reader of an update to know a term
_USES_READ = 10
_ANYWHERE = -1


class _Need(NamedTuple):
    """A term or a full name, in a sentence that tells the same story as `document`."""

    term: str
    document: int = _ANYWHERE


_ANY_SENTENCE = _Need("")


class Dependencies(NamedTuple):
    """`needs` and `gives` are (candidates, things). A thing that is given again is shorter by its `savings`."""

    needs: Flags
    gives: Flags
    savings: Ints


def dependencies(offered: Sequence[Candidate], evidence: Evidence, people: Mapping[str, Person]) -> Dependencies:
    wanted = list(_needs(offered, evidence))
    said = [
        {"", *map(str.lstrip, each.sentence.words), *chain(*map(terms_of, each.sentence.lowered))} for each in offered
    ]
    named = {_Need(full) for terms in said for full in terms.intersection(people)}
    things = sorted(named.union(*wanted))
    needs = np.array([[thing in own for thing in things] for own in wanted], bool)
    says = np.array([[thing.term in terms for thing in things] for terms in said], bool)

    # The extra column is for things that may come from anywhere.
    is_related = np.pad(evidence.is_same_story, [(0, 0), (0, 1)], constant_values=True)
    documents = evidence.documents[[each.draft.source for each in offered]]
    gives = says & is_related[documents][:, [thing.document for thing in things]]
    savings = [
        count_words(thing.term) - count_words(people[thing.term].again) if thing in named else 0 for thing in things
    ]
    return Dependencies(needs, gives, np.array(savings, int))


def _needs(offered: Sequence[Candidate], evidence: Evidence) -> Iterator[set[_Need]]:
    tokens_of = _index(evidence)
    sentences_with = cache(lambda term: evidence.tokens.sentences[tokens_of(term)])
    is_known_name = cache(lambda term: _is_known_name(term, sentences_with(term), evidence))

    def in_earlier(term: str) -> float:
        return float(evidence.word_usage.in_earlier[evidence.words.numbers[tokens_of(term)]].max(initial=0))

    references_of = cache(lambda sentence: set(references(sentence)))

    def need_for(reference: Reference, candidate: Candidate) -> _Need | None:
        source, term = candidate.draft.source, reference.term
        if reference.is_name:
            uses = sentences_with(term)
            is_first_use = not ((source - evidence.positions[source] <= uses) & (uses < source)).any()
            # If its article had not introduced it either, it is a name that readers know.
            if (is_first_use and reference in references_of(candidate.draft.sentence)) or is_known_name(term):
                return None
        if in_earlier(term) >= KNOWN_SHARE:
            return _ANY_SENTENCE
        return _Need(term) if reference.is_name else _Need(term, int(evidence.documents[source]))

    for candidate in offered:
        found = [need_for(reference, candidate) for reference in references_of(candidate.sentence)]
        yield {*filter(None, found), *map(_Need, candidate.strangers)}


def _is_known_name(term: str, uses: Ints, evidence: Evidence) -> bool:
    """Whether the articles use it as a place, or as a common word, neither of which needs an introduction."""
    words = set(_PLACE_OR_WORD.findall(" ".join(evidence.sentences[source] for source in uses[:_USES_READ])))
    return any(main_term(word.rpartition(" ")[2].lower()) == term for word in words)


def _index(evidence: Evidence) -> Callable[[str], Ints]:
    """Finds the tokens of a term."""
    tokens = evidence.tokens
    terms = list(map(main_term, map(str.lower, tokens.spellings)))
    numbers = dict(zip(terms, range(len(terms)), strict=True))
    by_token = np.fromiter(map(numbers.get, terms), int, len(terms))[tokens.spelling_of_token]
    return cache(lambda term: np.flatnonzero(by_token == numbers.get(term, -1)))
