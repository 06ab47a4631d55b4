"""Quantities, times and dates as values, so that "five milligrams" is 5 mg and 14:30 is 2:30 pm."""

import math
import re
import unicodedata
from collections.abc import Container, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from text_to_num import alpha2digit

from tacbench.claims import english
from tacbench.claims.languages import ENGLISH, Language
from tacbench.text.calendar import MONTHS

NUMERAL = (
    r"\d{4}-\d\d-\d\d(?!\d)|\d\d?[/.]\d\d?[/.](?:\d{4}|\d\d)(?![\d/])|\d{1,3}(?: \d{3})+(?!\d)"
    r"|\d(?: \d\b){3,15}(?![.,:]\d)|(?<![^\s($])\.\d{1,30}"
    r"|\d{1,30}(?:[.,:'’\u00a0\u2009\u202f]\d{1,30}){0,9}(?:(?:st|nd|rd|th|s)\b)?"
)
"""A number, time or date in digits."""

MONTH_TERMS = tuple(ENGLISH.term_of(month.lower()) for month in MONTHS)
_DATE = re.compile(r"(\d{4})-(\d\d)-(\d\d)|(\d\d?)[/.](\d\d?)[/.](\d{4}|\d\d)")
_TIME = re.compile(r"([01]?\d|2[0-4]):([0-5]\d)(?::\d\d)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?P<mark>\D)(?:\d{2,3}(?P=mark))*\d{3}(?:(?!(?P=mark))[.,](?P<decimals>\d+))?")
_DIGIT_BY_DIGIT = re.compile(r"\d+(?: 0*\d){3,}")  # as an order's number is read out
_DECIMAL = re.compile(r"(\d+)(?:[.,](\d+))?")
_HEDGED_ERROR = 0.2  # of the value: "over 50" may be 57


class Value(NamedTuple):
    """A size, with what else is said of it. `step` is what its last digit is worth, and `sign` is 0 if none is written.

    `trend` is the sign that a word gives, as in "fell by". A time's size is as it is spoken, 230 for 2:30, and its
    unit is am or pm. A date's unit is its month.
    """

    size: float
    unit: str = ""
    sign: int = 0
    step: float = 1
    trend: int = 0

    @property
    def term(self) -> str:
        return f"#{self.size:.12g}"

    @property
    def is_year(self) -> bool:
        return 1900 < self.size < 2100 and self.size != 2000 and not self.unit

    def times(self, scale: float) -> "Value":
        return self._replace(size=self.size * scale, step=self.step * scale)

    def conflicts_with(self, other: "Value") -> bool:
        """Tells whether two values of one size have different units or signs. Two trends are a matter of polarity."""
        signs = self.sign * (other.sign or other.trend), self.trend * other.sign
        return min(signs) < 0 or bool(self.unit and other.unit and self.unit != other.unit)

    def is_same_as(self, other: "Value") -> bool:
        other = other.converted(self.unit)
        return math.isclose(self.size, other.size) and not self.conflicts_with(other)

    def rounds(self, exact: "Value", hedge: Container[int] = ()) -> bool:
        """Tells whether this is a fair way to write another value. `hedge` has the signs of the errors allowed."""
        if self.is_year or exact.is_year:
            return abs(self.size - exact.size) in (0, 1900, 2000)  # as in "2014-15"
        exact = exact.converted(self.unit)
        error = abs(self.size - exact.size)
        if self.conflicts_with(exact) or (1 if exact.size > self.size else -1) not in hedge:
            return not self.conflicts_with(exact) and error <= self.step / 2
        is_round = round(self.size / self.step) % 5 == 0
        return error < self.step or (is_round and error <= _HEDGED_ERROR * self.size)

    def converted(self, unit: str) -> "Value":
        """Gives the same quantity in another unit, or this value if the two measure different things."""
        own, other = _unit_sizes().get(self.unit), _unit_sizes().get(unit)
        if own and other and own[0] == other[0]:
            return self.times(own[1] / other[1])._replace(unit=unit)
        return self


def readings(first: Sequence[Value], second: Sequence[Value]) -> list[tuple[Value, Value]]:
    """Pairs what two numbers may mean. Not both are far-fetched at once, or "40 000" could be "400 000"."""
    return [*((first[0], each) for each in second), *((each, second[0]) for each in first[1:])]


@lru_cache(maxsize=1 << 14)
def numeral_values(numeral: str, language: Language) -> list[Value]:
    """Reads a number or time in digits. Where it is ambiguous, as 1.500 is, the likeliest reading is first."""
    numeral = "0" * numeral.startswith(".") + numeral.rstrip("stndrh")
    if time := _TIME.fullmatch(numeral):
        hour, minute = int(time[1]), int(time[2])
        half = "pm" if 12 < hour < 24 else "am" if hour in (0, 24) else ""
        spoken = [each * 100 + minute if minute else each for each in dict.fromkeys([hour % 12 or 12, hour])]
        return [Value(spoken[0], half), *(Value(size) for size in spoken[1:])]
    values = []
    if _DIGIT_BY_DIGIT.fullmatch(numeral):
        values.append(Value(float(numeral.replace(" ", ""))))
    if (grouped := _GROUPED.fullmatch(numeral)) and not (language.is_english and grouped["mark"] == "."):
        decimals = grouped["decimals"] or ""
        values.append(Value(float(re.sub(r"\D", "", numeral))).times(10 ** -len(decimals)))
    if (decimal := _DECIMAL.fullmatch(numeral)) and not (values and language.is_english):
        values.append(Value(float(f"{decimal[1]}.{decimal[2] or 0}"), step=10 ** -len(decimal[2] or "")))
    if not values or " " in numeral:
        values += [Value(float(digits)) for digits in re.findall(r"\d+", numeral)]
    return values or [Value(unicodedata.numeric(numeral[0], 0))]


def date_values(numeral: str) -> tuple[list[Value], Value] | None:
    """Reads a date in digits as its day, in each month that it may mean, and its year."""
    if not (date := _DATE.fullmatch(numeral)):
        return None
    first, second, third = (int(part) for part in date.groups() if part)
    orders, year = ([(second, third)], first) if date[1] else ([(first, second), (second, first)], third)
    days = [Value(day, MONTH_TERMS[month - 1]) for month, day in orders if 1 <= month <= 12 and 1 <= day <= 31]
    return (days, Value(year if year > 99 else 2000 + year)) if days else None


@lru_cache(maxsize=1 << 14)
def spelt_values(tokens: tuple[str, ...], language: Language) -> tuple[int, list[Value]]:
    """Reads the number that a run of words opens with, and gives how many of them it takes."""
    for length in range(len(tokens), 0, -1):
        if values := _spoken(alpha2digit(" ".join(tokens[:length]), language.code, threshold=0).split()):
            return length, values
    return 1, [Value(0)]


def _spoken(digits: Sequence[str]) -> list[Value]:
    """Reads one number, or several that speech runs together: "one twenty" is 120, and "twenty twenty-six" is 2026."""
    found = [_DECIMAL.match(each) for each in digits]
    values = [Value(float(f"{each[1]}.{each[2] or 0}"), step=10 ** -len(each[2] or "")) for each in found if each]
    is_pair = len(digits) == 2 and "".join(digits).isdigit() and len(digits[0]) <= len(digits[1]) == 2
    if is_pair or _DIGIT_BY_DIGIT.fullmatch(" ".join(digits)):
        return [Value(float("".join(digits))), *values]
    return values if len(digits) == 1 else []


@lru_cache(maxsize=1 << 14)
def scale_of(token: str, language: Language) -> float:
    """Gives what a word such as "million", "crore" or 億 multiplies by, or 0 for any other word."""
    if known := english.SCALES.get(token) or language.scales.get(token):
        return known
    if len(token) == 1:
        size = 0 if token.isdigit() else unicodedata.numeric(token, 0)
    else:
        digits = alpha2digit(token, language.code or "en", threshold=0)
        size = int(digits) if digits != token and digits.isdecimal() else 0
    return size if size >= 10 and (size > 10 or len(token) == 1) and math.log10(size).is_integer() else 0


@cache
def unit_names() -> dict[str, str]:
    """Maps each spelling of a unit, and its plural, to the unit's name."""
    groups = [group.partition(":")[0].split() for group in re.split(r"[,\n]", english.UNITS.strip())]
    return {name + plural: group[0] for group in groups for name in group for plural in ("", "s", "es")[: len(name)]}


@cache
def _unit_sizes() -> dict[str, tuple[int, float]]:
    """Maps each unit that can be converted to its dimension and size."""
    lines = enumerate(english.UNITS.splitlines())
    sized = ((line, group.split()) for line, groups in lines for group in groups.split(",") if ":" in group)
    return {group[0].rstrip(":"): (line, float(group[-1])) for line, group in sized}
