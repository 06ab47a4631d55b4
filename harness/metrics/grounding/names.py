"""Which words are names, and the other ways in which a source may spell one."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.terms import Word, is_content, is_number, term_of
from tacbench.text.calendar import MONTHS, WEEKDAYS
from tacbench.text.words import stop_words

CALENDAR_TERMS = frozenset(map(term_of, MONTHS + WEEKDAYS))

# A sentence's first word has a capital anyway. With such an ending, it is more likely a common word.
_COMMON_ENDING = re.compile(r"(?:s|ly|ing|ed|ion|ment|nce|ity|ive|ful|al|ble|ent|ant|ure|age|ice|ple)$")
_OPENERS = frozenset(':;!?"“‘*•')
_SHORTEST_ROOT = 4  # letters, as "Chin" of China and Chinese
_LONGEST_ACRONYM = 6
_ONE_SLIP = 0.85  # as difflib measures likeness


def is_name(word: Word) -> bool:
    return word.text[0].isupper() and len(word.text) > 1 and is_content(word.term) and not is_number(word.term)


def is_calendar_name(word: Word) -> bool:
    return word.term in CALENDAR_TERMS


def name_indexes(words: Sequence[Word], sources: Sources) -> list[int]:
    """The words of a sentence whose capitals show them to be names."""
    indexes = [index for index, word in enumerate(words) if word.text[0].isupper() and is_name(word)]
    if len(indexes) > 3 and not any(word.text.islower() and is_content(word.term) for word in words):
        return []  # a headline, or all in capitals
    is_english = any(word in sources for word in english.COMMONEST)
    return [index for index in indexes if not _opens(words, index) or (is_english and _opens_with_name(words[index:]))]


def _opens(words: Sequence[Word], index: int) -> bool:
    """Whether the word starts a sentence or quotation, and so has a capital anyway."""
    return index == 0 or not _OPENERS.isdisjoint(words[index].gap)


def _opens_with_name(words: Sequence[Word]) -> bool:
    first = words[0].text.lower()
    if first in stop_words():
        return False
    following = words[1].text if len(words) > 1 and "," not in words[1].gap else ""
    if words[0].text.isupper() or following == "s":
        return True
    return following not in english.AFTER_VERBS and not _COMMON_ENDING.search(first)


def completes_a_name(words: Sequence[Word], index: int, sources: Sources) -> bool:
    """Whether the word joins a name that the sources have, with no other in its place: "Tulsa County" for "Tulsa"."""
    taken = (_has_partner(partner, -step, sources) for step, partner in _partners(words, index))
    return any(is_taken and not any(is_taken) for is_taken in taken)


def is_grafted(words: Sequence[Word], index: int, sources: Sources) -> bool:
    """Whether the word joins a name that always has another in its place, and is never found with this one."""
    places = set(sources.places(words[index].term))
    for step, partner in _partners(words, index):
        is_always_apart = partner.term in sources and places.isdisjoint(sources.places(partner.term))
        if is_always_apart and all(_has_partner(partner, -step, sources)):
            return True
    return False


def _partners(words: Sequence[Word], index: int) -> list[tuple[int, Word]]:
    """The words before and after this one, by their direction, that are parts of the same name."""
    return [(step, words[index + step]) for step in (-1, 1) if _are_one_name(words, min(index, index + step))]


def _has_partner(word: Word, step: int, sources: Sources) -> list[bool]:
    """For each of the sources' uses of a word, whether its name goes on in this direction."""
    return [_are_one_name(sources.words(place), min(at, at + step)) for place, at in sources.occurrences(word.term)]


def _are_one_name(words: Sequence[Word], first: int) -> bool:
    """Whether this word and the next are."""
    pair = words[first : first + 2] if first >= 0 else ()
    return len(pair) == 2 and all(map(is_name, pair)) and pair[1].gap in (" ", "-")


def other_spelling(words: Sequence[Word], index: int, sources: Sources) -> str | None:
    """The sources' term for this name in another form: its adjective, its initials, or its words in full."""
    word = words[index]
    return _same_root(word.term, sources) or _initials(words, index, sources) or _spelled_out(word, sources)


def share_a_root(first: str, second: str) -> bool:
    """As Canada and Canadian do, or Colorado and its abbreviation."""
    shorter, longer = sorted([first, second], key=len)
    return len(shorter) >= _SHORTEST_ROOT and longer.startswith(shorter[: max(_SHORTEST_ROOT, len(shorter) - 1)])


def _same_root(term: str, sources: Sources) -> str | None:
    """A term that differs only in its ending, or by a slip."""
    related = sorted(other for other in sources if other[:3] == term[:3])
    if with_same_root := [other for other in related if share_a_root(term, other)]:
        return with_same_root[0]
    of_like_length = [other for other in related if abs(len(other) - len(term)) <= 1]
    return next(iter(get_close_matches(term, of_like_length, cutoff=_ONE_SLIP)), None)


def _initials(words: Sequence[Word], index: int, sources: Sources) -> str | None:
    """The initials of a run of names that this word is in, as "UN" for "United Nations"."""
    names = [each for each, word in enumerate(words) if is_name(word)]
    at = names.index(index)
    for first in range(max(0, at - _LONGEST_ACRONYM + 1), at + 1):
        for last in range(max(at, first + 1), min(len(names), first + _LONGEST_ACRONYM)):
            initials = term_of("".join(words[each].text[0] for each in names[first : last + 1]))
            is_one_run = names[last] - names[first] <= last - first + 2  # with up to two words such as "of"
            if is_one_run and is_content(initials) and initials in sources:
                return initials
    return None


def _spelled_out(word: Word, sources: Sources) -> str | None:
    """The last of the words whose initials make this one."""
    letters = word.text.replace(".", "").removesuffix("s")
    if not (letters.isupper() and letters.isalpha() and 1 < len(letters) <= _LONGEST_ACRONYM):
        return None
    rest_of_word = r"[^\W\d_]*"
    small_words = r"(?:[a-z]{2,3} ){0,2}"
    earlier_words = "".join(rf"{letter}{rest_of_word}\W+{small_words}" for letter in letters[:-1])
    case = re.IGNORECASE if len(letters) > 2 else re.NOFLAG  # any text has two words with two given initials
    spelled_out = re.compile(rf"\b{earlier_words}({letters[-1]}{rest_of_word})", case)
    return next((term_of(found[1]) for found in map(spelled_out.search, sources.texts) if found), None)
