"""Dates that a source gives in other words, as an article of 3 May does by "yesterday" or "Tuesday"."""

import datetime
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from tacbench.metrics.grounding.terms import is_number, term_of
from tacbench.text.calendar import MONTHS, WEEKDAYS

_NEAR_DAYS = sorted(range(-7, 8), key=abs)
_NAMED_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_NAMED_YEARS = {-1: "last", 1: "next"}


class Day(NamedTuple):
    """The terms of a date's parts, and the sources' word for it, if they have one."""

    terms: frozenset[str]
    word: str


def days_meant(known_dates: Iterable[datetime.date], source_terms: Container[str]) -> Iterator[Day]:
    """These dates, and the days and years near them that the sources name."""
    for known in sorted(set(known_dates)):
        if not datetime.MINYEAR < known.year < datetime.MAXYEAR:
            continue
        for distance in _NEAR_DAYS:
            date = known + datetime.timedelta(distance)
            weekday = WEEKDAYS[date.weekday()]
            names = [name for name in (weekday, _NAMED_DAYS.get(distance)) if name and term_of(name) in source_terms]
            if names or not distance:
                parts = weekday, MONTHS[date.month - 1], str(date.day), str(date.year)
                yield Day(frozenset(map(term_of, parts)), names[0] if names else "")
        for distance, name in _NAMED_YEARS.items():
            if term_of(name) in source_terms:
                yield Day(frozenset([term_of(str(known.year + distance))]), "")


def written_dates(terms: Sequence[str]) -> Iterator[datetime.date]:
    """The dates that a sentence gives in full: "March 3, 2020", "3 March 2020" or "2020-03-03"."""
    months = {term_of(name): f"#{number}" for number, name in enumerate(MONTHS, 1)}
    for index in filter(lambda index: is_year(terms[index]), range(len(terms))):
        before = terms[max(0, index - 2) : index]
        named_month_first = sorted(before, key=is_number) if not months.keys().isdisjoint(before) else ()
        parts = [terms[index], *(months.get(term, term) for term in named_month_first or terms[index + 1 : index + 3])]
        if len(parts) == 3 and all(map(is_number, parts)):
            with suppress(ValueError, OverflowError):
                yield datetime.date(*(int(part[1:]) for part in parts))


def is_year(term: str) -> bool:
    return len(term) == 5 and term.startswith(("#19", "#20")) and term[1:].isdigit()
