"""Text as terms: forms in which a word or number compares equal however it is inflected, cased or spelt."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import accumulate, repeat
from typing import TYPE_CHECKING, NamedTuple

from tacbench.claims import english
from tacbench.claims.languages import Language, language_of
from tacbench.claims.values import (
    MONTH_TERMS,
    NUMERAL,
    Value,
    date_values,
    numeral_values,
    scale_of,
    spelt_values,
    unit_names,
)
from tacbench.text.words import CHARACTER, unicode_pattern

if TYPE_CHECKING:
    import regex

_DOTTED = r"(?:[a-z]\.){2,6}|[a-z]\.[a-z]\b|(?:united states|united kingdom|per cent)\b"
_SYMBOL = "[%$€£¥₹]"
_LATIN_WORD = r"[^\W\d_][^\W_]*(?:['’]t\b)?"
_PLAIN_WORD = r"(?!united |per )[a-z]++(?=[ ,])"  # most are, and need no other test
_LATIN_TOKEN = re.compile(rf"(?! )({_PLAIN_WORD}|{_DOTTED}|{_LATIN_WORD}|(?=\d)(?:{NUMERAL})|{_SYMBOL})")
_ANY_WORD = rf"(?=\p{{L}})(?:(?!{CHARACTER})[\p{{L}}\p{{M}}\d\u00ad])+(?:['’]t\b)?"
_ANY_TOKEN = rf"({NUMERAL}|{_DOTTED}|{CHARACTER}|{_ANY_WORD}|{_SYMBOL}|％)"
_BEYOND_LATIN = re.compile(r"[^\x00-\xac\xae-\u02af\u2000-\u2bff]")
_DIGIT = re.compile(r"[0-9]")
_SIGN = re.compile(r"(?:^|(?<=[\s(\[=:~]))[-−+](?=[$€£¥₹]?$)")
_NEAR = ("", "-", "°")  # what may stand between a number and its scale or unit, beside spaces
_HALVES_OF_DAY = {"am": "am", "a.m.": "am", "a.m": "am", "pm": "pm", "p.m.": "pm", "p.m": "pm"}
_JOINING = frozenset("and point oh y coma e virgule et vírgula virgola komma".split())  # within a spelt number
_LONGEST_NUMBER = 14  # words


class Word(NamedTuple):
    """A word or number, `text[start:end]`. A number has each value that it may mean, the likeliest first."""

    term: str
    text: str
    start: int
    end: int
    values: Sequence[Value] = ()
    has_unit: bool = False  # as the next word


def terms_of(text: str, language: Language | None = None) -> list[str]:
    """Reads a text's terms, in order. To compare two texts, read both in one language."""
    language = language or language_of(text)
    # Most passages have no number, and then no word needs its place.
    if not _DIGIT.search(text):
        terms = list(map(language.term_of, _tokens(text).findall(_lowered(text))))
        if "#" not in "".join(terms):
            return terms
    return [word.term for word in read_words(text, language)]


@lru_cache(maxsize=64)  # a passage with a number is read for its terms, and often again for its values
def read_words(text: str, language: Language) -> Sequence[Word]:
    """Reads the same terms with their places. A unit or currency comes after its number, wherever it is written."""
    # This is most of the cost of a score, so no step runs Python for each word.
    pieces = _tokens(text).split(_lowered(text))
    bounds = list(accumulate(map(len, pieces)))
    terms, starts, ends = list(map(language.term_of, pieces[1::2])), bounds[:-1:2], bounds[1::2]
    fields = zip(terms, map(text.__getitem__, map(slice, starts, ends)), starts, ends, repeat(()), repeat(False))
    tokens: list[Word] = list(map(tuple.__new__, repeat(Word), fields))
    if "#" not in "".join(terms):
        return tokens
    numbers, read = _Numbers(text, tokens, language, []), 0
    for index in [index for index, term in enumerate(terms) if term[0] == "#"]:
        if index >= read:
            numbers.words.extend(tokens[read:index])
            read = numbers.read(index)
    return numbers.words + tokens[read:]


def is_number(term: str) -> bool:
    return term[0] == "#"


def is_content(term: str) -> bool:
    """Tells whether a term says something that a source could support, as a function word does not."""
    return term[0] != "_"


def _lowered(text: str) -> str:
    """Puts a text in lower case, with every word in its place. Only İ would grow."""
    return text.replace("İ", "i").lower()


def _tokens(text: str) -> "re.Pattern[str] | regex.Pattern[str]":
    is_latin = text.isascii() or not _BEYOND_LATIN.search(text)
    return _LATIN_TOKEN if is_latin else unicode_pattern(_ANY_TOKEN)


class _Numbers(NamedTuple):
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
        if token.text[0].isnumeric():
            length, values = 1, numeral_values(token.text.lower(), self.language)
        else:
            length, values = spelt_values(tuple(self._spelt_run(first)), self.language)
        currency = self._currency_before(token)
        after, values = self._scaled(first + length, values, is_money=bool(currency))
        end = self.tokens[after - 1].end
        unit = currency or self._unit_at(after)
        sign = self._sign_before(token)
        name = unit.term if unit else self._month_beside(after) if values[0].size <= 31 else ""
        if name or sign:
            values = [Value(value.size, name or value.unit, sign, value.step) for value in values]
        self.words.append(Word(values[0].term, self.text[token.start : end], token.start, end, values, bool(unit)))
        if unit:
            self.words.append(Word(_unit_term(name, self.language), *unit[1:]))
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
            if not word.isalpha() or not (is_number(self.tokens[index].term) or word in _JOINING):
                return
            yield "zero" if word == "oh" else word

    def _scaled(self, index: int, values: list[Value], is_money: bool) -> tuple[int, list[Value]]:
        """Applies the scales from this token on, as in "1.2 million", "$4bn" and "3億5000万"."""
        total = 0.0
        while word := self._near(index):
            is_joined = self.tokens[index].start == self.tokens[index - 1].end
            if scale := scale_of(word, self.language) if not word[0].isdigit() else 0:
                values = [value.times(scale) for value in values]
            elif word in english.SHORT_SCALES and (is_money or is_joined):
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
        if word in ("$", "€", "£", "¥", "₹") and self.text[self.tokens[index].end :][:1].isdigit():
            return None  # it belongs to the next number
        if word in ("c", "f") and "°" in self.text[self.tokens[index - 1].end : self.tokens[index].start]:
            word = "celsius" if word == "c" else "fahrenheit"
        name = unit_names().get(word) or (self.language.is_english and _HALVES_OF_DAY.get(word))
        is_spelt_in_english = len(word) > 3 and not self.language.is_english and name not in english.CURRENCIES
        return self.tokens[index]._replace(term=name) if name and not is_spelt_in_english else None

    def _sign_before(self, token: Word) -> int:
        if sign := _SIGN.search(self.text, max(0, token.start - 2), token.start):
            is_range = bool(self.words) and is_number(self.words[-1].term)
            return 0 if is_range else 1 if sign[0] == "+" else -1
        return english.SIGNS.get(self.words[-1].text.lower(), 0) if self.words else 0

    def _month_beside(self, after: int) -> str:
        """Finds the month of a day's number, as in "May 3", "May the third" and "3rd of May"."""
        before = [word.term for word in self.words[-2:] if word.term != "_the"][-1:]
        following = [token.term for token in self.tokens[after : after + 2] if token.term != "_of"][:1]
        months = [term for term in before + following if term in MONTH_TERMS]
        return months[0] if months and self.language.is_english else ""


def _number(word: Word, values: Sequence[Value]) -> Word:
    return Word(values[0].term, word.text, word.start, word.end, values)


@cache
def _unit_term(name: str, language: Language) -> str:
    """Gives a unit the term of its name, so that "two weeks" and "weekly" have one in common."""
    return f"_{name}" if name in ("am", "pm") else language.term_of(name)
