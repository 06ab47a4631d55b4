"""How two wordings of one claim contradict each other. Which of them is right is for the sources to say."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tacbench.claims import english
from tacbench.claims.dates import CALENDAR_TERMS
from tacbench.claims.findings import Kind
from tacbench.claims.languages import ENGLISH, NOT, Language
from tacbench.claims.opposites import REVERSING_PREFIXES, sides_of
from tacbench.claims.terms import Word, is_content, read_words
from tacbench.claims.values import Value, readings

_TELLING = 1300  # the rank of the commonest word that names one particular thing, and seldom has a synonym
_OPENING = re.compile(r"(?:^|[:;])\W*$")
_DENIALS = ENGLISH.terms_of(frozenset(["deny", "without"])) | {NOT}
_HALF_DENIALS = ENGLISH.terms_of(english.DENIALS | english.SUPPOSING)


class Swap(NamedTuple):
    """A detail that the new wording has, at `new[start:end]`, in place of the term `replaced`, if that is one word."""

    kind: Kind
    start: int
    end: int
    replaced: str = ""
    may_be_synonym: bool = False


class _Wording(NamedTuple):
    text: str
    words: Sequence[Word]
    language: Language

    @property
    def denials(self) -> list[Word]:
        return [word for word in self.words if word.term in _DENIALS]

    def beyond(self, other: "_Wording") -> list[int]:
        """Finds the words of content, other than quantities and denials, that the other has less often."""
        surplus = Counter(word.term for word in self.words) - Counter(word.term for word in other.words)
        units = {index + 1 for index, word in enumerate(self.words) if word.has_unit}
        plain = ((index, word.term) for index, word in enumerate(self.words) if not word.values and index not in units)
        return [index for index, term in plain if term in surplus and is_content(term) and term not in _DENIALS]

    def is_name(self, index: int) -> bool:
        """Whether a word has a capital, and not just as any word has at an opening, in a title or as a German noun."""
        word = self.words[index]
        if not self.language.is_english and (word.term in CALENDAR_TERMS or word.text in english.known_names()):
            return True
        if word.text.lower() == word.text:
            return False
        if self.language.capitalizes_nouns:
            return any(each.start and each.text.istitle() for each in self.words[max(0, index - 1) : index + 2 : 2])
        is_title = not any(each.text.islower() and is_content(each.term) for each in self.words)
        is_common = not self.language.is_english or word.term in english.common_words()
        return not is_common or not (is_title or _OPENING.search(self.text, 0, word.start))

    def neighbours(self, index: int) -> set[tuple[int, str]]:
        terms = ["", *(word.term for word in self.words), ""]
        return {(step, terms[index + 1 + step]) for step in (-1, 1)}


def find_swaps(old: str, new: str, language: Language) -> Iterator[Swap]:
    """Finds each number, name, side, polarity or rare word that took the place of another."""
    was, now = (_Wording(text, read_words(text, language), language) for text in (old, new))
    yield from _numbers(was.words, now.words)
    gone, come = was.beyond(now), now.beyond(was)
    if len(was.denials) != len(now.denials):
        if _reverses([*(was.words[index] for index in gone), *(now.words[index] for index in come)]):
            start, end = (now.denials[0].start, now.denials[0].end) if now.denials else (0, len(new))
            yield Swap(Kind.NEGATION, start, end)
        return
    for first, second in product(gone, come):
        before, word = was.words[first], now.words[second]
        if _are_opposites(before, word, language):
            yield Swap(Kind.NEGATION, word.start, word.end, before.term)
        elif was.is_name(first) and now.is_name(second):
            yield Swap(Kind.NAME, word.start, word.end, before.term)
        elif language.is_english and was.neighbours(first) & now.neighbours(second):
            ranks = [
                english.common_words()[each.term] for each in (before, word) if each.term in english.common_words()
            ]
            if all(rank >= _TELLING for rank in ranks):
                yield Swap(Kind.WORD, word.start, word.end, before.term, may_be_synonym=bool(ranks))


def _numbers(was: Sequence[Word], now: Sequence[Word]) -> Iterator[Swap]:
    """A number that is only added, dropped, converted or rounded contradicts none."""

    def agree(before: Word, word: Word) -> bool:
        pairs = readings(before.values, word.values)
        return any(new.is_same_as(old) or new.rounds(old) or old.rounds(new) for old, new in pairs)

    before, after = ([word for word in map(_with_times, words) if word.values] for words in (was, now))
    if any(not any(agree(old, new) for new in after) for old in before):
        strangers = (new for new in after if not any(agree(old, new) for old in before))
        yield from (Swap(Kind.NUMBER, word.start, word.end) for word in strangers)


def _with_times(word: Word) -> Word:
    times = english.TIMES.get(word.text.lower())
    return word._replace(values=[Value(times)]) if times else word


def _reverses(changed: Sequence[Word]) -> bool:
    """One denial more or fewer reverses a claim, unless other words may make up for it, as "disagreed" does."""
    return len(changed) <= 1 and all(word.term not in _HALF_DENIALS for word in changed)


def _are_opposites(before: Word, word: Word, language: Language) -> bool:
    """A prefix is also tried on the words themselves, since it may change how they are stemmed."""
    if not language.is_english:
        return bool(language.in_english(word.text)) and word.term in sides_of(before.term)[1]
    root, longer = sorted((before.text.lower(), word.text.lower()), key=len)
    is_prefixed = len(root) > 3 and longer.endswith(root) and longer.removesuffix(root) in REVERSING_PREFIXES
    return is_prefixed or word.term in sides_of(before.term)[1]
