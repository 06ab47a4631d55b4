"""Finds the people of a story, and rewrites their names so that a summary gives each in full once."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tacbench.systems.coverage.spans import joined, split
from tacbench.systems.coverage.word_classes import TITLES, is_quoted, word_set
from tacbench.text.calendar import MONTHS, WEEKDAYS
from tacbench.text.words import stop_words

_NAME = r"[A-Z](?:['’][A-Z])?[a-z]+(?:-?[A-Z][a-z]+|-[a-z]+)?"
_CAPITALISED = re.compile(rf"{_NAME}(?: (?:[A-Z]\. |bin |de |van |von |[ae]l-)?{_NAME})*")
_SPEAKS = re.compile(r" (?:said|says|told|wrote|testified)\b")
_DESCRIBED = re.compile(r",? who\b|, \d\d,|, an? [^,.]+, (?:said|told)|(?:['’]s)? (?:[a-z]+ ){1,4}(?:he|she|his|her)\b")
_ROLE = re.compile(r"[a-z]{3,}(?:[^t]er|or|ist|ent|man|ian)")
_NEXT_WORD = re.compile(r" ([a-z]+)\b(?<!ed)")
_BEFORE_PLACE = "the ", "The ", " in ", "In ", " at ", " near "
_CALENDAR = frozenset([*WEEKDAYS, *MONTHS])
_PARTICLES = word_set("van von der den de del la le al el bin abu")
_LONGEST_NAME = 3  # words
_LEAST_SIGNS = 0.08  # of a name's uses must suit a person
_UNRIVALLED_SHARE = 0.8  # of the full names that share a short one must be one person's, for it to mean that one
_INITIAL = re.compile(r" ?[A-Z]\.")
_LONGER_NAME = re.compile(r"[\w-]| [A-Z]")


class Person(NamedTuple):
    """Someone's `full` name, and the one word of it that articles use after the first mention."""

    full: str
    short: str


Cast = Mapping[str, Person]
"""People by their short names."""


class _Naming(NamedTuple):
    """One use of a name. `sign` is 1 where the words around it suit a person, and -1 where they suit a place."""

    document: int
    parts: tuple[str, ...]
    sign: int


def find_people(texts: Sequence[str], spellings: Container[str]) -> list[Cast]:
    """Returns each article's cast. `spellings` are the words that the articles use.

    An article that names a namesake lacks that person, so its sentences keep the name as they have it.
    """
    alone, in_full = defaultdict[str, list[_Naming]](list), defaultdict[str, list[_Naming]](list)
    for naming in _namings(texts, spellings):
        for end in dict.fromkeys([naming.parts[0], naming.parts[-1]]):
            (alone if len(naming.parts) == 1 else in_full)[end].append(naming)
    casts: list[dict[str, Person]] = [{} for _ in texts]
    for short in [name for name in alone if name in in_full]:
        parts = Counter(naming.parts for naming in in_full[short]).most_common(1)[0][0]
        own = [naming for naming in in_full[short] if _is_form_of(naming.parts, parts)]
        uses = own + alone[short]
        is_person = sum(naming.sign for naming in uses) > _LEAST_SIGNS * len(uses)
        is_attested = (len(own) > 1 or own[0].sign > 0) and parts[0].lower() not in _PARTICLES
        is_usual = short == _short_name(parts, alone) and len(own) >= _UNRIVALLED_SHARE * len(in_full[short])
        has_common_word = any(part.lower() in spellings for part in (short, *parts[1:]))
        if is_person and is_attested and is_usual and not has_common_word:
            with_namesake = {naming.document for naming in in_full[short] if not _is_form_of(naming.parts, parts)}
            for document in {naming.document for naming in uses} - with_namesake:
                casts[document][short] = Person(" ".join(parts), short)
    return list(casts)


def _namings(texts: Sequence[str], spellings: Container[str]) -> Iterator[_Naming]:
    for document, text in enumerate(texts):
        for found in _CAPITALISED.finditer(text):
            run = found[0].split()
            start = _start_of_name(run, spellings)
            if 0 < len(run) - start <= _LONGEST_NAME:
                yield _naming(document, found, run[:start], tuple(run[start:]))


def _start_of_name(run: Sequence[str], spellings: Container[str]) -> int:
    """Finds where the name starts in a run of capitalised words: after the last title or common word."""
    for place in reversed(range(len(run))):
        word = run[place].lower()
        may_be_common = place == 0 or place < len(run) - 2  # "Bill" and "Rice" are names too
        is_common = word in stop_words() or run[place] in _CALENDAR or (may_be_common and word in spellings)
        if is_common or word.rpartition("-")[2] in TITLES or f"{word}." in TITLES:
            return place + 1
    return 0


def _naming(document: int, found: re.Match[str], before: Sequence[str], parts: tuple[str, ...]) -> _Naming:
    """Judges from the words around a name whether it is a person's or a place's."""
    text, (start, end) = found.string, found.span()
    if text.endswith(_BEFORE_PLACE, 0, end - len(" ".join(parts))):
        next_word = _NEXT_WORD.match(text, end)
        is_modifier = len(parts) == 1 and next_word and next_word[1] not in stop_words()  # "the Reed trial"
        return _Naming(document, parts, 0 if is_modifier and text.endswith("he ", 0, start) else -1)
    if before and before[-1].lower() in TITLES:
        return _Naming(document, parts, 1)
    word_before = text[max(start - 14, 0) : start].rstrip(" ").rpartition(" ")[2]
    if word_before.lower() in TITLES or (len(parts) > 1 and _ROLE.fullmatch(word_before)):
        return _Naming(document, parts, 1)
    speaks = len(parts) == 1 and _SPEAKS.match(text, end)
    return _Naming(document, parts, bool(speaks or _DESCRIBED.match(text, end)))


def _short_name(parts: Sequence[str], alone: Mapping[str, Sequence[_Naming]]) -> str:
    """Chooses the last name, unless articles mostly use the first alone, as they do with Chinese names."""
    first, last = (len(alone.get(part, ())) for part in (parts[0], parts[-1]))
    return parts[0] if first > 3 * last else parts[-1]


def _is_form_of(name: Sequence[str], full: Sequence[str]) -> bool:
    """Tells whether one name only adds to the other, as a middle name does."""
    return set(name) <= set(full) or set(full) <= set(name)


def with_full_names(text: str, cast: Cast) -> str:
    """Writes each name of the cast in full, outside quotations. `named_once` shortens those that are not needed."""
    if not any(short in text for short in cast):
        return text
    words = list(split(text))
    for place, word in enumerate(words):
        person = cast.get(word.lstrip())
        if not person or is_quoted("".join(words[:place])):
            continue
        start, end = _extent(words, place, person)
        if end - start > 1 or not _is_another_name(words[start - 1].lstrip(), words[end].lstrip()):
            space = " " * words[start].startswith(" ")
            words[start:end] = [*[""] * (end - start - 1), space + person.full]  # the blanks keep later words in place
    return joined(words)


def _is_another_name(before: str, after: str) -> bool:
    """Tells by its neighbours that a short name is not the person's, as in "Tom Reed" or "the Reed trial"."""
    return after[0].isupper() or before == "the" or (before[0].isupper() and before.lower() not in TITLES)


def _extent(words: Sequence[str], place: int, person: Person) -> tuple[int, int]:
    """Widens a short name's place to the span of the words around it that are the rest of the name."""

    def belongs(word: str) -> bool:
        return word.lstrip() in person.full.split() or bool(_INITIAL.fullmatch(word))

    start, end = place, place + 1
    while start and belongs(words[start - 1]):
        start -= 1
    while belongs(words[end]):
        end += 1
    return start, end


def _mentions(text: str, person: Person) -> list[int]:
    """Finds where the text has the person's full name, outside quotations and longer names."""
    places, at = [], -1
    while (at := text.find(person.full, at + 1)) >= 0:
        if not (is_quoted(text[:at]) or _LONGER_NAME.match(text, at + len(person.full))):
            places.append(at)
    return places


def named_once(text: str, people: Iterable[Person], introduced: Container[Person] = ()) -> str:
    """Shortens the names of people who were `introduced` before the text, or earlier within it."""
    for person in people:
        for at in reversed(_mentions(text, person)[person not in introduced :]):
            text = text[:at] + person.short + text[at + len(person.full) :]
    return text


def each_named_once(sentences: Iterable[tuple[str, Sequence[Person]]]) -> list[str]:
    """Shortens every name in a summary but each person's first. Each sentence comes with the people in it."""
    texts, introduced = [], set[Person]()
    for text, people in sentences:
        texts.append(named_once(text, people, introduced))
        introduced.update(person for person in people if _mentions(text, person))
    return texts
