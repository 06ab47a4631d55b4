"""Finding the people of a story: their full names, their titles, and the one name that articles use after that."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import NamedTuple

from tacbench.systems.coverage.english import TITLES, word_set
from tacbench.text.calendar import MONTHS, WEEKDAYS
from tacbench.text.words import stop_words

_NAME = r"[A-Z](?:['’][A-Z])?[a-z]+(?:-?[A-Z][a-z]+|-[a-z]+)?"
_CAPITALISED = re.compile(rf"{_NAME}(?: (?:[A-Z]\. |bin |de |van |von |[ae]l-)?{_NAME})*")
_SPEAKS = re.compile(r" (?:said|says|told|wrote|testified)\b")
_DESCRIBED = re.compile(r",? who\b|, \d\d,|, an? [^,.]+, (?:said|told)|(?:['’]s)? (?:[a-z]+ ){1,4}(?:he|she|his|her)\b")
_PHRASE_STARTS = re.compile(r"(?:^|\n|[a-z]{3}[.,] |\b(?:said|by|with|that) )$")
_ROLE = re.compile(r"[a-z]{3,}(?:[^t]er|or|ist|ent|man|ian)")
_NEXT_WORD = re.compile(r" ([a-z]+)\b(?<!ed)")
_BEFORE_PLACE = "the ", "The ", " in ", "In ", " at ", " near "
_CALENDAR = frozenset([*WEEKDAYS, *MONTHS])
_PARTICLES = word_set("van von der den de del la le al el bin abu")
_LONGEST_NAME = 3  # words
_LEAST_SIGNS = 0.08  # of a name's uses must suit a person
_DOMINANT_SHARE = 0.7  # of the full names that end alike, for the short name to mean that one
_UNRIVALLED_SHARE = 0.8  # and for a reader to take it so


class Person(NamedTuple):
    """The short name may have a second owner in one article, or a rival whom the story often names."""

    full: str
    short: str
    title: str = ""
    is_only_one: bool = True
    has_rival: bool = False

    @property
    def again(self) -> str:
        """The name for a second mention."""
        return self.full if self.has_rival else self.short


Cast = Mapping[str, Person]
"""People by their short names."""


class _Naming(NamedTuple):
    """One use of a name. `sign` is 1 where the words around it suit a person, and -1 where they suit a place."""

    document: int
    parts: tuple[str, ...]
    sign: int
    title: str = ""


def find_people(texts: Sequence[str], spellings: Container[str]) -> list[Cast]:
    """For each text, those whom its short names mean. `spellings` are the words that the texts use."""
    alone, in_full = defaultdict[str, list[_Naming]](list), defaultdict[str, list[_Naming]](list)
    for naming in _namings(texts, spellings):
        for end in dict.fromkeys([naming.parts[0], naming.parts[-1]]):
            (alone if len(naming.parts) == 1 else in_full)[end].append(naming)
    casts: list[dict[str, Person]] = [{} for _ in texts]
    for short in [name for name in alone if name in in_full]:
        parts = Counter(naming.parts for naming in in_full[short]).most_common(1)[0][0]
        own = [naming for naming in in_full[short] if _is_form_of(naming.parts, parts)]
        uses = own + alone[short]
        is_usual_short_name = short == _short_name(parts, alone)
        has_common_word = any(part.lower() in spellings for part in (short, *parts[1:]))
        is_person = sum(naming.sign for naming in uses) > _LEAST_SIGNS * len(uses)
        is_attested = (len(own) > 1 or own[0].sign > 0) and parts[0].lower() not in _PARTICLES
        if is_person and is_attested and is_usual_short_name and not has_common_word:
            has_rival = len(own) < _UNRIVALLED_SHARE * len(in_full[short])
            person = Person(" ".join(parts), short, _usual_title(own), has_rival=has_rival)
            for document in {naming.document for naming in uses}:
                casts[document][short] = person._replace(is_only_one=_is_clear_in(document, in_full[short], own))
    return list(casts)


def _namings(texts: Sequence[str], spellings: Container[str]) -> Iterator[_Naming]:
    for document, text in enumerate(texts):
        for found in _CAPITALISED.finditer(text):
            run = found[0].split()
            start = _start_of_name(run, spellings)
            if 0 < len(run) - start <= _LONGEST_NAME:
                yield _naming(document, found, run[:start], tuple(run[start:]))


def _start_of_name(run: Sequence[str], spellings: Container[str]) -> int:
    """The name is what follows the last title, or the last word that is capitalised for some other reason."""
    for place in reversed(range(len(run))):
        word = run[place].lower()
        may_be_common = place == 0 or place < len(run) - 2  # "Bill" and "Rice" are names too
        is_common = word in stop_words() or run[place] in _CALENDAR or (may_be_common and word in spellings)
        if is_common or word.rpartition("-")[2] in TITLES or f"{word}." in TITLES:
            return place + 1
    return 0


def _naming(document: int, found: re.Match[str], before: Sequence[str], parts: tuple[str, ...]) -> _Naming:
    text, (start, end) = found.string, found.span()
    if text.endswith(_BEFORE_PLACE, 0, end - len(" ".join(parts))):
        next_word = _NEXT_WORD.match(text, end)
        is_modifier = len(parts) == 1 and next_word and next_word[1] not in stop_words()  # "the Reed trial"
        return _Naming(document, parts, 0 if is_modifier and text.endswith("he ", 0, start) else -1)
    if before and before[-1].lower() in TITLES:
        is_whole_title = _PHRASE_STARTS.search(text[max(start - 8, 0) : start])
        is_only_title = before[0].lower() not in stop_words() and _CALENDAR.isdisjoint(before)
        return _Naming(document, parts, 1, " ".join(before) if is_whole_title and is_only_title else "")
    word_before = text[max(start - 14, 0) : start].rstrip(" ").rpartition(" ")[2]
    if word_before.lower() in TITLES or (len(parts) > 1 and _ROLE.fullmatch(word_before)):
        return _Naming(document, parts, 1)
    speaks = len(parts) == 1 and _SPEAKS.match(text, end)
    return _Naming(document, parts, bool(speaks or _DESCRIBED.match(text, end)))


def _short_name(parts: Sequence[str], alone: Mapping[str, Sequence[_Naming]]) -> str:
    """The last name, unless articles mostly use the first alone, as they do with Chinese names."""
    first, last = (len(alone.get(part, ())) for part in (parts[0], parts[-1]))
    return parts[0] if first > 3 * last else parts[-1]


def _is_form_of(name: Sequence[str], full: Sequence[str]) -> bool:
    """Whether one name only adds to the other, as a middle name does."""
    return set(name) <= set(full) or set(full) <= set(name)


def _usual_title(namings: Sequence[_Naming]) -> str:
    titles = Counter(naming.title for naming in namings if naming.title)
    return max(titles, key=titles.__getitem__, default="")


def _is_clear_in(document: int, in_full: Sequence[_Naming], own: Sequence[_Naming]) -> bool:
    """Whether the short name means this person there, and not a namesake."""
    forms = {naming.parts for naming in own}
    are_own = [naming.parts in forms for naming in in_full if naming.document == document]
    if len(own) >= _DOMINANT_SHARE * len(in_full):
        return all(are_own[:1])
    return bool(are_own) and all(are_own)
