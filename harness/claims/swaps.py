"""How two wordings of one claim contradict each other. Which of them is right is for the sources to say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from tacbench.claims import english
from tacbench.claims.findings import Kind
from tacbench.claims.languages import ENGLISH, NOT, Language
from tacbench.claims.opposites import REVERSING_PREFIXES, sides_of
from tacbench.claims.terms import Word, is_content, read_words

_TELLING = 1300  # the rank of the commonest word that names one particular thing, and seldom has a synonym
_DENIALS = ENGLISH.terms_of(frozenset(["deny", "without"])) | {NOT}
_HALF_DENIALS = ENGLISH.terms_of(english.DENIALS | english.SUPPOSING)


class Swap(NamedTuple):
    """A detail that the new wording has, at `new[start:end]`, in place of another."""

    kind: Kind
    start: int
    end: int
    may_be_synonym: bool = False


def find_swaps(old: str, new: str, language: Language) -> Iterator[Swap]:
    """Finds each number, name, side, polarity or rare word that took the place of another."""
    was, now = read_words(old, language), read_words(new, language)
    yield from _numbers(was, now)
    gone, come = _only_in(was, now), _only_in(now, was)
    if sum(word.term in _DENIALS for word in was) != sum(word.term in _DENIALS for word in now):
        changed = [*(was[index] for index in gone), *(now[index] for index in come)]
        if _reverses(changed):
            yield Swap(
                Kind.NEGATION, *next(((each.start, each.end) for each in now if each.term in _DENIALS), (0, len(new)))
            )
        return
    is_title = not any(word.text.islower() and is_content(word.term) for word in now)
    for first, second in product(gone, come):
        before, word = was[first], now[second]
        if language.is_english and _are_opposites(before, word):
            yield Swap(Kind.NEGATION, word.start, word.end)
        elif _are_names(before, word, language, is_title):
            yield Swap(Kind.NAME, word.start, word.end)
        elif (
            _is_telling(before, language)
            and _is_telling(word, language)
            and _neighbours(was, first) & _neighbours(now, second)
        ):
            is_known = not english.common_words().keys().isdisjoint([before.term, word.term])
            yield Swap(Kind.WORD, word.start, word.end, may_be_synonym=is_known)


def _numbers(was: Sequence[Word], now: Sequence[Word]) -> Iterator[Swap]:
    """A number that is only added, dropped, converted or rounded contradicts none."""

    def agree(before: Word, word: Word) -> bool:
        pairs = product(before.values, word.values)
        return any(new.is_same_as(old) or new.rounds(old) or old.rounds(new) for old, new in pairs)

    before, after = ([word for word in words if word.values] for words in (was, now))
    if any(not any(agree(old, new) for new in after) for old in before):
        strangers = (new for new in after if not any(agree(old, new) for old in before))
        yield from (Swap(Kind.NUMBER, word.start, word.end) for word in strangers)


def _only_in(words: Sequence[Word], others: Sequence[Word]) -> list[int]:
    """Finds the words of content, other than numbers and denials, that the others have less often."""
    surplus = Counter(word.term for word in words) - Counter(word.term for word in others)
    content = (index for index, word in enumerate(words) if is_content(word.term) and not word.values)
    return [index for index in content if words[index].term in surplus and words[index].term not in _DENIALS]


def _reverses(changed: Sequence[Word]) -> bool:
    """One denial more or fewer reverses a claim, unless other words may make up for it, as "disagreed" does."""
    return len(changed) <= 1 and all(word.term not in _HALF_DENIALS for word in changed)


def _are_opposites(before: Word, word: Word) -> bool:
    """A prefix is also tried on the words themselves, since it may change how they are stemmed."""
    root, longer = sorted((before.text.lower(), word.text.lower()), key=len)
    return word.term in sides_of(before.term)[1] or longer in (
        prefix + root for prefix in REVERSING_PREFIXES if len(root) > 3
    )


def _are_names(before: Word, word: Word, language: Language, is_title: bool) -> bool:
    """Both must have a capital, and not just as any word has one at the start of a claim or in a title."""
    if language.capitalizes_nouns or any(each.text.lower() == each.text for each in (before, word)):
        return False
    is_common = not language.is_english or any(each.term in english.common_words() for each in (before, word))
    return not is_common or bool(before.start and word.start and not is_title)


def _is_telling(word: Word, language: Language) -> bool:
    return language.is_english and english.common_words().get(word.term, _TELLING) >= _TELLING


def _neighbours(words: Sequence[Word], index: int) -> set[tuple[int, str]]:
    return {(step, words[index + step].term if 0 <= index + step < len(words) else "") for step in (-1, 1)}
