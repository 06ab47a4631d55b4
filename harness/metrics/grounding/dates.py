"""Dates that a source gives without writing them out, as an article of 3 May does by "yesterday" or "Tuesday"."""

import datetime
from collections.abc import Iterator, Sequence

from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.terms import term_of
from tacbench.text.calendar import MONTHS, WEEKDAYS

_NEAR_DAYS = range(-7, 8)
_NAMED_YEARS = {"last": -1, "next": 1}


def is_implied(terms: Sequence[str], index: int, sources: Sources) -> bool:
    """Whether this term is a year, month, day or weekday that follows from the date of a document."""
    term, beside = terms[index], terms[max(0, index - 2) : index + 3]
    for date in _dates_meant(sources):
        year, month, day, weekday = _terms(date)
        if term in (year, month, weekday) or (term == day and month in beside):
            return True
    return term in _years_meant(sources)


def _dates_meant(sources: Sources) -> Iterator[datetime.date]:
    for written in _dates_written(sources):
        for days in _NEAR_DAYS:
            date = written + datetime.timedelta(days)
            if abs(days) <= 1 or term_of(WEEKDAYS[date.weekday()]) in sources:
                yield date


def _years_meant(sources: Sources) -> set[str]:
    steps = [step for word, step in _NAMED_YEARS.items() if term_of(word) in sources]
    return {term_of(str(written.year + step)) for written in _dates_written(sources) for step in steps}


def _dates_written(sources: Sources) -> set[datetime.date]:
    dates = {document.date for document in sources.documents}
    return {date for date in dates if date and datetime.MINYEAR < date.year < datetime.MAXYEAR}


def _terms(date: datetime.date) -> list[str]:
    return [term_of(str(part)) for part in (date.year, MONTHS[date.month - 1], date.day, WEEKDAYS[date.weekday()])]
