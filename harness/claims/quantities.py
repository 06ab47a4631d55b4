"""Reading a number in its sentence: with its scale, sign, unit or currency, or as a time or a date."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tacbench.claims import english
from tacbench.claims.languages import ENGLISH, Language
from tacbench.claims.opposites import sides_of
from tacbench.claims.values import MONTH_TERMS, Value, date_values, numeral_values, scale_of, spelt_values, unit_names

CURRENCY_SYMBOLS = tuple("$€£¥₹₩₽")

_SIGN = re.compile(rf"(?:^|(?<=[\s(\[=:~]))[-−+](?=[{''.join(CURRENCY_SYMBOLS)}]?$)")
_TRENDS = {term: sign for terms, sign in zip(sides_of("rise"), (1, -1), strict=True) for term in terms}
_NEAR = ("", "-", "°")  # what may stand between a number and its scale or unit, beside spaces
_HALVES_OF_DAY = {"am": "am", "a.m.": "am", "a.m": "am", "pm": "pm", "p.m.": "pm", "p.m": "pm"}
# What may stand within a spelt number, in the languages whose numbers are read.
_JOINING = frozenset("and point oh y coma e virgule et un une uno vírgula virgola komma".split())
_LONGEST_NUMBER = 14  # words


class Word(NamedTuple):
    """A word or number, `text[start:end]`. A number has each value that it may mean, the likeliest first."""

    term: str
    text: str
    start: int
    end: int
    values: Sequence[Value] = ()
    has_unit: bool = False  # as the next word


class NumberReader(NamedTuple):
    """Joins the `tokens` of a number with those of its scale, sign and unit, and adds the result to `words`."""

    text: str
    tokens: Sequence[Word]
    language: Language
    words: list[Word]

    def read(self, first: int) -> int:
        """Reads the number that starts at this token, and gives the index of the token after it."""
        token = self.tokens[first]
        if date := len(token.text) > 5 and date_values(token.text):
            days, year = date
            self.words.extend([token._replace(term=days[0].unit), _number(token, days), _number(token, [year])])
            return first + 1
        if token.text.lstrip(".")[0].isnumeric():
            length, values = 1, numeral_values(token.text.lower(), self.language)
        else:
            length, values = spelt_values(tuple(self._spelt_run(first)), self.language)
        length, values = self._with_half(first, length, values)
        currency, bare = self._currency_before(token), self._on_the_clock(values)
        after, values = self._scaled(first + length, bare, is_money=bool(currency))
        self._share_scale(values[0].step / bare[0].step)
        end = self.tokens[after - 1].end
        unit = currency or self._unit_at(after)
        sign, trend = self._sign_before(token), self._trend_before()
        name = unit.term if unit else self._unit_apart(after, values[0])
        if name or sign or trend:
            values = [Value(value.size, name or value.unit, sign, value.step, trend) for value in values]
        self.words.append(Word(values[0].term, self.text[token.start : end], token.start, end, values, bool(unit)))
        if unit:
            self.words.append(Word(_unit_term(name), *unit[1:]))
        return after + bool(unit and not currency)

    def _near(self, index: int) -> str:
        """Gives a token in lower case if it closely follows the one before, and else nothing."""
        tokens = self.tokens
        if index < len(tokens) and self.text[tokens[index - 1].end : tokens[index].start].strip() in _NEAR:
            return self.tokens[index].text.lower()
        return ""

    def _spelt_run(self, first: int) -> Iterator[str]:
        yield self.tokens[first].text.lower()
        for index in range(first + 1, first + _LONGEST_NUMBER):
            word = self._near(index)
            if not word.isalpha() or not (self.tokens[index].term[0] == "#" or word in _JOINING):
                return
            yield "zero" if word == "oh" else word

    def _scaled(self, index: int, values: list[Value], is_money: bool) -> tuple[int, list[Value]]:
        """Applies the scales from this token on, as in "1.2 million", "$4bn" and "3億5000万"."""
        total = 0.0
        while word := self._near(index):
            is_joined = self.tokens[index].start == self.tokens[index - 1].end
            if scale := scale_of(word, self.language) if not word[0].isdigit() else 0:
                values = [value.times(scale) for value in values]
            elif word in english.SHORT_SCALES and (is_money or is_joined or self._near(index + 1) in CURRENCY_SYMBOLS):
                values = [value.times(english.SHORT_SCALES[word]) for value in values] + values * (not is_money)
            elif is_joined and word.isnumeric() and not self.tokens[index - 1].text.isascii():
                total, values = total + values[0].size, numeral_values(word, self.language)
            else:
                break
            index += 1
        return index, [value._replace(size=total + value.size) for value in values] if total else values

    def _currency_before(self, token: Word) -> Word | None:
        """Takes back a currency that was written first, as in "$5" and "USD 5", or the sign of Basque's "%5"."""
        last = self.words[-1] if self.words else token
        name = unit_names().get(last.text.lower()) if len(last.text) <= 3 else None
        if not name or self.text[last.end : token.start].strip(" -−+." if last.term == "rs" else " -−+"):
            return None
        is_taken = len(self.words) > 1 and self.words[-2].has_unit
        is_written_first = name in english.CURRENCIES or (name == "%" and last.end == token.start)
        return self.words.pop()._replace(term=name) if is_written_first and not is_taken else None

    def _unit_at(self, index: int) -> Word | None:
        word = self._near(index).replace("µ", "μ").replace("％", "%").replace(" ", "")
        if word in CURRENCY_SYMBOLS and self.text[self.tokens[index].end :][:1].isdigit():
            return None  # it belongs to the next number
        if word in ("c", "f") and "°" in self.text[self.tokens[index - 1].end : self.tokens[index].start]:
            word = "celsius" if word == "c" else "fahrenheit"
        if name := unit_names().get(self.language.in_english(word)):
            return self.tokens[index]._replace(term=name)
        name = unit_names().get(word) or (_HALVES_OF_DAY.get(word) if self.language.is_english else None)
        is_spelt_in_english = len(word) > 3 and not self.language.is_english and name not in english.CURRENCIES
        return self.tokens[index]._replace(term=name) if name and not is_spelt_in_english else None

    def _sign_before(self, token: Word) -> int:
        if sign := _SIGN.search(self.text, max(0, token.start - 2), token.start):
            is_range = bool(self.words) and bool(self.words[-1].values)
            return 0 if is_range else 1 if sign[0] == "+" else -1
        return english.SIGNS.get(self.words[-1].text.lower(), 0) if self.words else 0

    def _trend_before(self) -> int:
        last = self.words[-2:-1] if self.words and self.words[-1].term in ("_by", "_of") else self.words[-1:]
        return _TRENDS.get(last[0].term, 0) if last else 0

    def _with_half(self, first: int, length: int, values: list[Value]) -> tuple[int, list[Value]]:
        """Reads "two and a half" and "half a million"."""
        following = [token.term for token in self.tokens[first + length : first + length + 3]]
        if following == ["_and", "_a", "half"] or following[:2] == ["_and", "half"]:
            return length + following.index("half") + 1, [Value(values[0].size + 0.5, step=0.1)]
        if first > 1 and (self.tokens[first - 2].term, self.tokens[first - 1].term) == ("half", "_a"):
            return length, [values[0].times(0.5)]
        return length, values

    def _on_the_clock(self, values: list[Value]) -> list[Value]:
        if len(self.words) < 2 or self.words[-1].term not in ("past", "_to"):
            return values
        minutes = english.PAST_THE_HOUR.get(" ".join(word.text for word in self.words[-2:]).lower())
        return [Value(100 * values[0].size + minutes), *values] if minutes else values

    def _share_scale(self, scale: float) -> None:
        """Gives the first number of a range the scale of the second too, as in "from 5 to 6 million"."""
        back = -2 if self.words and self.words[-1].term in ("_to", "_and") else -1
        if scale > 1 and len(self.words) >= -back and (first := self.words[back]).values:
            self.words[back] = first._replace(values=[*first.values, first.values[0].times(scale)])

    def _unit_apart(self, after: int, value: Value) -> str:
        """Finds the unit of "5 business days", or the month of "May 3", "May the third" and "3rd of May"."""
        if self._near(after) in english.BEFORE_UNITS and (unit := self._unit_at(after + 1)):
            return unit.term
        if value.size > 31:
            return ""
        before = [word.term for word in self.words[-2:] if word.term != "_the"][-1:]
        following = [token.term for token in self.tokens[after : after + 2] if token.term not in ("_of", "_de")][:1]
        months = [term for term in before + following if term in MONTH_TERMS]
        return months[0] if months else ""


def _number(word: Word, values: Sequence[Value]) -> Word:
    return Word(values[0].term, word.text, word.start, word.end, values)


@cache
def _unit_term(name: str) -> str:
    """Gives a unit the term of its name, so that "two weeks" and "weekly" have one in common."""
    return f"_{name}" if name in ("am", "pm") else ENGLISH.term_of(name)
