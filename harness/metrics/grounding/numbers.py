"""Numbers by their value, so that "five" is 5 and "1.2 million" is 1,200,000."""

import re
from collections.abc import Container, Iterable
from decimal import Context, Decimal
from functools import lru_cache
from typing import NamedTuple

_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = """first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth
fifteenth sixteenth seventeenth eighteenth nineteenth twentieth""".split()
_SMALL = {
    **{word: value for value, word in enumerate(_UNITS)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{word: value for value, word in enumerate(_ORDINALS, 1)},
}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mn": 10**6, "mln": 10**6, "b": 10**9, "bn": 10**9, "tn": 10**12}
_MULTIPLIERS = _SCALES | _SHORT_SCALES

_NUMERAL = r"\d{1,3}(?:,\d{3}){1,9}(?!\d)(?:\.\d{1,30})?|\d{1,30}(?:\.\d{1,30})?"
_SCALE = f"(?:{'|'.join(_SCALES)})"
_LAST_DIGIT = "|".join(_UNITS[1:10] + _ORDINALS[:9])
_BELOW_100 = rf"(?:(?:{'|'.join(_TENS)})(?:(?: - |[ -])(?:{_LAST_DIGIT})\b)?|{'|'.join(_UNITS + _ORDINALS)})\b"
_SPELLED = rf"(?:{_BELOW_100}|{_SCALE}\b)(?:[ -]{_SCALE}\b(?: (?:and )?{_BELOW_100})?){{0,4}}"
NUMBER = rf"(?:{_NUMERAL})(?:[ -]?(?:{'|'.join(_MULTIPLIERS)})\b|(?:st|nd|rd|th|s|:00)\b)?|{_SPELLED}"
"""A number in digits or words, in lower case."""

_WHOLE_NUMBER = re.compile(NUMBER)
_PIECE = re.compile(r"[\d,.]+|[a-z]+")
_EXACT = Context(prec=80)
_HEDGED_ERROR = Decimal("0.2")  # of the value: "over 50" may be 57


class Number(NamedTuple):
    """`digits` is the value without its scale, which a source may leave to its context: "from 5 to 6 million"."""

    value: Decimal
    digits: Decimal

    @property
    def term(self) -> str:
        return f"#{self.value.normalize(_EXACT):f}"


@lru_cache(maxsize=1 << 14)
def read_number(text: str) -> Number | None:
    """The number that the whole text is, if it is one."""
    if not _WHOLE_NUMBER.fullmatch(text := text.lower()):
        return None
    first, *rest = _PIECE.findall(text)
    if first[0].isdigit():
        digits = Decimal(first.replace(",", ""))
        return Number(digits * (_MULTIPLIERS.get(rest[0], 1) if rest else 1), digits)
    value = Decimal(_spelled_value([first, *rest]))
    return Number(value, value)


def _spelled_value(words: Iterable[str]) -> int:
    total = group = 0
    for word in words:
        if word in _SMALL:
            group += _SMALL[word]
        elif word in ("dozen", "hundred"):
            group = (group or 1) * _SCALES[word]
        elif word in _SCALES:
            total, group = total + (group or 1) * _SCALES[word], 0
    return total + group


def stands_for(said: Number, known: Number, hedge: Container[int] = ()) -> bool:
    """Whether a summary's number is a fair way to write a source's. `hedge` has the signs of its allowed errors."""
    if said.value in known or said.digits == known.value:
        return True
    if _is_year(said.value) or _is_year(known.value):
        return abs(said.value - known.value) in (1900, 2000)  # as in "2014-15"
    error = abs(said.value - known.value)
    if (1 if known.value > said.value else -1) not in hedge:
        return error <= _last_digit(said) / 2
    is_round = _EXACT.remainder(said.digits, 5) == 0
    return error < _last_digit(said) or (is_round and error <= _HEDGED_ERROR * said.value)


def _is_year(value: Decimal) -> bool:
    return 1900 < value < 2100 and value != 2000


def _last_digit(number: Number) -> Decimal:
    """What the last digit written is worth: 0.1 million for "1.2 million"."""
    scale = number.value / number.digits if number.digits else 1
    return scale * Decimal(1).scaleb(int(number.digits.as_tuple().exponent))
