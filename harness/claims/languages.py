"""Telling a text's language by its function words, and reducing that language's words to terms."""

import json
import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path

import Stemmer
from text_to_num import alpha2digit

from tacbench.claims import english
from tacbench.text.stemming import irregular_forms
from tacbench.text.words import words

NOT = "_not"
"""The term of every negation. Like that of any function word, it starts with an underscore."""

FOREIGN_WORDS = Path(__file__).with_name("foreign_words.json")
"""Each language's months, weekdays and units, with their English words. From the Unicode CLDR, under its licence."""

_SAMPLE = 600  # characters
_PLAIN_MARKS = str.maketrans(dict.fromkeys("‘’“”–—…", " "))  # since ASCII is read far faster
_FEWEST_FUNCTION_WORDS = 0.09  # of a text's words
_FEWEST_COMMON_WORDS = 0.3
_TOO_SHORT_TO_TELL = 25  # words
_ROUGH_STEM = 6  # letters, where there is no stemmer
_SAME_START = 5  # letters, of two forms of one word
_ACCENTS = re.compile(r"[\u0300-\u036f]")


@dataclass(frozen=True, eq=False)
class Language:
    """What is known of one language. `name` is empty for one that is not known."""

    name: str = ""
    function_words: frozenset[str] = frozenset()
    negations: frozenset[str] = frozenset()
    code: str = ""
    capitalizes_nouns: bool = False
    scales: Mapping[str, float] = field(default_factory=dict)
    sides: Mapping[str, str] = field(default_factory=dict)

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles by name, since languages are compared by identity."""
        return _named, (self.name,)

    @property
    def is_english(self) -> bool:
        return self.name == "english"

    @cached_property
    def term_of(self) -> Callable[[str], str]:
        """Gives the term of a token in lower case. That of a number, or of a word of one, starts with #."""
        return lru_cache(maxsize=1 << 18)(self._term_of)

    def in_english(self, word: str) -> str:
        """Translates a word for a date, unit or side, so that what is known of it in English holds; else gives ''."""
        if self.is_english:
            return ""
        # A stem alone would take "Marie" for the French "mars".
        forms = self._translations.get(self._stem(word.lower()), ())
        return next((meaning for form, meaning in forms if word.lower().startswith(form[:_SAME_START])), "")

    @cached_property
    def _translations(self) -> dict[str, list[tuple[str, str]]]:
        """Lists the forms that have each stem, with their English words."""
        known = json.loads(FOREIGN_WORDS.read_text("utf-8")).get(self.name, {})
        known |= {word: side for side, forms in self.sides.items() for word in words(forms)}
        by_stem: dict[str, list[tuple[str, str]]] = {}
        for form, meaning in known.items():
            by_stem.setdefault(self._stem(form), []).append((form, meaning))
        return by_stem

    def terms_of(self, tokens: frozenset[str]) -> frozenset[str]:
        return frozenset(map(self.term_of, tokens))

    def _term_of(self, token: str) -> str:
        if self._is_of_a_number(token):
            return f"#{token}"
        word = token.replace(".", "").replace(" ", "")
        if not word.isascii():
            word = "".join(words(word)) or word
        if word in self.negations or token.endswith(("n't", "n’t")):
            return NOT
        if word in self.function_words and token != "u.s." and token != "u.s":
            return f"_{word}"
        if meaning := self.in_english(word):
            return ENGLISH.term_of(meaning)
        if self.is_english:
            word = "america" if word == "us" else english.SAME_WORDS.get(word, word)
            word = word if word == "left" else irregular_forms().get(word, word)  # the side, more often than the verb
        stem = self._stem(word)
        stem = stem if stem.isascii() else _ACCENTS.sub("", unicodedata.normalize("NFD", stem))
        return "_" + stem if stem in self._reporting else stem or "_"

    def _is_of_a_number(self, token: str) -> bool:
        if token.lstrip(".")[0].isnumeric():
            return True
        is_vague = self.is_english and token.endswith("s")  # "thousands", "seconds"
        is_word = self.code and token.isalpha() and token not in self.function_words and not is_vague
        return bool(is_word) and alpha2digit(token, self.code, threshold=0) != token

    @cached_property
    def _stem(self) -> Callable[[str], str]:
        if self.name not in Stemmer.algorithms():
            return lambda word: word[:_ROUGH_STEM]
        stem: Callable[[str], str] = Stemmer.Stemmer(self.name, 0).stemWord
        return stem

    @cached_property
    def _reporting(self) -> frozenset[str]:
        return frozenset(map(self._stem, english.REPORTING if self.is_english else ()))


@cache
def languages() -> dict[str, Language]:
    """Reads the languages that are known, by name."""
    known = tomllib.loads(Path(__file__).with_name("languages.toml").read_text("utf-8"))
    for each in known.values():
        each |= {kind: frozenset(words(each[kind])) for kind in ("function_words", "negations")}
    return {name: Language(name, **each) for name, each in known.items()}


ENGLISH, UNKNOWN = languages()["english"], Language()


def _named(name: str) -> Language:
    return languages().get(name, UNKNOWN)


def language_of(text: str, likely: Language = ENGLISH) -> Language:
    """Finds the language that has the most of a text's function words. A `likely` one is kept on a tie."""
    sample = words(text[:_SAMPLE].translate(_PLAIN_MARKS))
    spelt = list(filter(str.isalpha, sample))
    is_short = len(spelt) < _TOO_SHORT_TO_TELL
    table = _languages_by_word()
    votes = Counter(language for word in table.keys() & sample for language in table[word])
    votes[ENGLISH] += is_short and _share_of_common_words(spelt) > 1 / 2  # "in" alone could be German
    best = max([likely, *votes], key=lambda language: (votes[language], language is likely, language.name))
    if sum(map(best.function_words.__contains__, spelt)) > _FEWEST_FUNCTION_WORDS * len(spelt):
        return best
    # Notes, tables and titles have few function words.
    if is_short and (not likely.is_english or "".join(spelt).isascii()):
        return likely
    return ENGLISH if _share_of_common_words(spelt) >= _FEWEST_COMMON_WORDS else UNKNOWN


def _share_of_common_words(spelt: Sequence[str]) -> float:
    return sum(ENGLISH.term_of(word) in english.common_words() for word in spelt) / max(len(spelt), 1)


@cache
def _languages_by_word() -> dict[str, list[Language]]:
    table: dict[str, list[Language]] = {}
    for language in languages().values():
        for word in language.function_words | language.negations:
            table.setdefault(word, []).append(language)
    return table
