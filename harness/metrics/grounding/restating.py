"""Putting a sentence's dates, numbers and names as the sources do, where they are one thing written otherwise."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.dates import Day, is_year
from tacbench.metrics.grounding.names import CALENDAR_TERMS, is_calendar_name, is_name, other_spelling
from tacbench.metrics.grounding.numbers import read_number, stands_for
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.terms import Word, is_content, is_number, term_of

_LONGEST_RUN = 12  # numbers and calendar names; more is a table


def restate(words: Sequence[Word], sources: Sources) -> list[Word]:
    """The words with the sources' terms. A date becomes one word, such as "Tuesday", or none if it is a document's."""
    if _has_date(words):
        words = list(_with_days(words, sources))
    return [
        word if word.term in sources else _with_source_term(words, index, sources) for index, word in enumerate(words)
    ]


def _with_days(words: Sequence[Word], sources: Sources) -> Iterator[Word]:
    for _, group in groupby(words, lambda word: is_number(word.term) or is_calendar_name(word)):
        run = list(group)
        is_other_date = len(run) <= _LONGEST_RUN and _has_date(run) and not sources.has_phrase(run)
        yield from _with_day(run, sources) if is_other_date else run


def _has_date(words: Iterable[Word]) -> bool:
    return any(word.term in CALENDAR_TERMS or is_year(word.term) for word in words)


def _with_day(run: list[Word], sources: Sources) -> list[Word]:
    """Replaces the longest part of a run of numbers and calendar names that is a day which the sources mean."""
    longest: list[Word] = []
    for day in sources.days:
        for part in _parts_of(day, run):
            if len(part) > len(longest) and _has_date(part):
                longest, name = part, day.word
    if not longest or sources.has_phrase(longest):
        return run
    first = run.index(longest[0])
    names_a_day = name and any(is_number(word.term) and not is_year(word.term) for word in longest)
    stand_in = [longest[0]._replace(term=term_of(name), text=name, end=longest[-1].end)] if names_a_day else []
    return [*_with_day(run[:first], sources), *stand_in, *_with_day(run[first + len(longest) :], sources)]


def _parts_of(day: Day, run: Iterable[Word]) -> list[list[Word]]:
    return [list(group) for is_part, group in groupby(run, lambda word: word.term in day.terms) if is_part]


def _with_source_term(words: Sequence[Word], index: int, sources: Sources) -> Word:
    word, term = words[index], None
    if is_number(word.term):
        # Some number in a long text is near any other, so a rounded one must be about the same thing.
        shared = Counter(place for each in words if is_content(each.term) for place in sources.places(each.term))
        term = exact_number(words, index, (each for place, _ in shared.most_common() for each in sources.words(place)))
    elif is_name(word):
        term = other_spelling(words, index, sources)
    return word._replace(term=term) if term else word


def exact_number(words: Sequence[Word], index: int, source: Iterable[Word]) -> str | None:
    """The term of the first source word that this number is, rounded, shortened or put in figures."""
    said = read_number(words[index].text)
    before = [word.text.lower() for word in words[max(0, index - 2) : index]]
    hedge = english.HEDGES.get(" ".join(before)) or english.HEDGES.get("".join(before[-1:]), ())
    for word in source:
        known = read_number(english.COUNTING_WORDS.get(word.text.lower(), word.text))
        if said and known and stands_for(said, known, hedge):
            return word.term
    return None
