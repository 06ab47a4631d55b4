"""The dates that sources give in other words, as an article of 3 May does by "yesterday" or "Tuesday"."""

import datetime
from collections.abc import Container, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from tacbench.claims.languages import ENGLISH
from tacbench.claims.terms import Word
from tacbench.claims.values import MONTH_TERMS, Value
from tacbench.text.calendar import MONTHS, WEEKDAYS

CALENDAR_TERMS = frozenset([*MONTH_TERMS, *(ENGLISH.term_of(day.lower()) for day in WEEKDAYS)])

_NAMED_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}
_NAMED_YEARS = {-1: "last", 1: "next"}


def implied_dates(known: Iterable[datetime.date], terms: Container[str]) -> dict[str | Value, str]:
    """Maps each part of these dates, and of the days near them that `terms` name, to a sentence that explains it."""
    implied: dict[str | Value, str] = {}
    for date in sorted(set(known)):
        if not datetime.MINYEAR < date.year < datetime.MAXYEAR:
            continue
        for distance in sorted(range(-7, 8), key=abs):
            day = date + datetime.timedelta(distance)
            weekday = WEEKDAYS[day.weekday()]
            names = [name for name in (weekday, _NAMED_DAYS.get(distance)) if name and _term(name) in terms]
            if names or not distance:
                month = MONTH_TERMS[day.month - 1]
                sentence = f"{[*names, weekday][0].title()} is {MONTHS[day.month - 1]} {day.day}, {day.year}."
                parts: list[str | Value] = [_term(weekday), month, Value(day.day, month), Value(day.year)]
                implied = dict.fromkeys(parts, sentence) | implied
        for distance, name in _NAMED_YEARS.items():
            if _term(name) in terms:
                implied.setdefault(Value(date.year + distance), f"{name.title()} year is {date.year + distance}.")
    return implied


def written_dates(words: Sequence[Word]) -> Iterator[datetime.date]:
    """Finds the dates that a passage gives in full."""
    values = [word.values[0] for word in words if word.values]
    for day, year in pairwise(values):
        if day.unit in MONTH_TERMS and year.is_year:
            with suppress(ValueError):
                yield datetime.date(int(year.size), MONTH_TERMS.index(day.unit) + 1, int(day.size))


def _term(name: str) -> str:
    return ENGLISH.term_of(name.lower())
