"""Rewriting a sentence's mentions of people, so that a summary names each in full once, and briefly after that."""

import re
from collections.abc import Container, Iterable, Sequence

from tacbench.systems.coverage.english import AUXILIARIES, IRREGULAR_PASTS, SAYING, TITLES, is_quoted
from tacbench.systems.coverage.people import Cast, Person
from tacbench.systems.coverage.reader.words import joined, split

_INITIAL = re.compile(r" ?[A-Z]\.")
_ACTS = re.compile("|".join(f"['’]s also [a-z]+ed {AUXILIARIES} {IRREGULAR_PASTS} {SAYING}".split()))
_LONGER_NAME = re.compile(r"[\w-]| [A-Z]")
_PRONOUN_SUBJECT = re.compile(r"^(?:He|She|His|Her)(?= )|(?<=[,\"”] )s?he(?= (?:said|says|added)\.$)")
_TITLES = re.compile(r"(?:[A-Z][\w.]* )*")


def with_full_names(text: str, cast: Cast) -> str | None:
    """Each person's first mention is in full, and a bare name gains its title where that fits.

    None if a short name stands alone that may mean either of two people.
    """
    if not any(short in text for short in cast):
        return text
    words, named = list(split(text)), set[str]()
    for place, word in enumerate(words):
        person = cast.get(word.lstrip())
        if not person or is_quoted("".join(words[:place])):
            continue
        start, end = _extent(words, place, person)
        before, after = words[start - 1].lstrip(), words[end].lstrip()
        has_title = before.lower() in TITLES
        if end - start == 1:
            # It is another name in "Ann Reed", "the Reed trial" or "Reed County".
            if after[0].isupper() or (not has_title and (before[0].isupper() or before == "the")):
                continue
            if not person.is_only_one:
                return None
        is_bare = end - start == 1 and not has_title and person.short not in named
        title = f"{person.title} " if is_bare and person.title and _ACTS.fullmatch(after) else ""
        words[start:end] = [*[""] * (end - start - 1), " " * words[start].startswith(" ") + title + person.full]
        named.add(person.short)
    return joined(words)


def _extent(words: Sequence[str], place: int, person: Person) -> tuple[int, int]:
    """The words around a short name that are the rest of the person's name."""

    def belongs(word: str) -> bool:
        return word.lstrip() in person.full.split() or bool(_INITIAL.fullmatch(word))

    start, end = place, place + 1
    while start and belongs(words[start - 1]):
        start -= 1
    while belongs(words[end]):
        end += 1
    return start, end


def mentions(text: str, person: Person) -> list[int]:
    """Where the text has the full name, outside quotations and longer names."""
    places, at = [], -1
    while (at := text.find(person.full, at + 1)) >= 0:
        if not (is_quoted(text[:at]) or _LONGER_NAME.match(text, at + len(person.full))):
            places.append(at)
    return places


def named_once(text: str, people: Iterable[Person], introduced: Container[Person] = ()) -> str:
    """With short names for those `introduced` before the text, or earlier within it."""
    for person in people:
        for at in reversed(mentions(text, person)[person not in introduced :]):
            text = text[:at] + person.again + text[at + len(person.full) :]
    return text


def without_pronoun(text: str, previous: str, cast: Cast) -> str:
    """Names the subject or speaker of the previous sentence in place of "he" or "she", if it had nobody else."""
    if not _PRONOUN_SUBJECT.search(text):
        return text
    previous = with_full_names(previous, cast) or ""
    named = [person for person in cast.values() if person.full in previous]
    if len(named) != 1:
        return text
    before, _, after = previous.partition(named[0].full)
    is_subject = _TITLES.fullmatch(before) and not after.startswith(("'", "’"))
    if not (is_subject or after in (" said.", " says.", " added.")):
        return text
    return _PRONOUN_SUBJECT.sub(lambda found: named[0].short + "'s" * (found[0] in ("His", "Her")), text, count=1)
