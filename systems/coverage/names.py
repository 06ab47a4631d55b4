"""Rewriting a sentence's mentions of people, so that a summary names each in full once, and briefly after that."""

import re
from collections.abc import Collection, Container, Iterator, Mapping, Sequence

from tacbench.systems.coverage.english import TITLES
from tacbench.systems.coverage.grammar import SAYING_VERBS, Tagged
from tacbench.systems.coverage.people import Cast, Person

_INITIAL = re.compile(r" [A-Z]\.")
_TAKES_TITLE = re.compile("(?:^|[,PFthVS])U[VL']$")
_TITLE = re.compile(r"(?:^|(?<=[,PthS]))[NU]+$")
_PRONOUN_SUBJECT = re.compile(r"^(?:He|She|His|Her)(?= )|(?<=[,\"”] )s?he(?= (?:said|says|added)\.$)")


def with_full_names(sentence: Tagged, cast: Cast) -> tuple[Tagged, frozenset[str]]:
    """The sentence with each mention of a person as one word, the full name. Also, whom it does not introduce.

    A short name gains the person's title too, where there is one and it fits.
    """
    bare: dict[str, Person] = {}
    places = [place for place, word in enumerate(sentence.words) if word.lstrip() in cast]
    done = len(sentence.words)
    for place in reversed(places):
        if place >= done or sentence.tags.count('"', 0, place) % 2:
            continue
        person = cast[sentence.words[place].lstrip()]
        start, end = _extent(sentence.words, place, person)
        is_bare = end - start == 1 and sentence.lowered[start - 1] not in TITLES
        if end - start > 1 or (person.is_only_one and _is_whole_name(sentence, place, is_bare)):
            sentence, done = sentence.replacing(start, end, [person.full], "U"), start
            bare.pop(person.full, None)
            if is_bare:
                bare[person.full] = person
    for person in [each for each in bare.values() if each.title]:
        place = mentions(sentence, [person.full])[0][0]
        if _TAKES_TITLE.search(sentence.tags, 0, place + 2):
            sentence = sentence.replacing(place, place + 1, [*person.title.split(), person.full], "U")
            del bare[person.full]
    return sentence, frozenset(bare)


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


def _is_whole_name(sentence: Tagged, place: int, is_bare: bool) -> bool:
    """As it is not in "Ann Reed", "the Reed trial" or "Reed County"."""
    return sentence.tags[place + 1] not in "UN" and not (is_bare and sentence.tags[place - 1] in 'UT")')


def has_unclear_name(sentence: Tagged, cast: Cast) -> bool:
    """Whether a short name stands alone that may mean either of two people."""
    return any(
        not cast[short].is_only_one and _is_whole_name(sentence, place, sentence.lowered[place - 1] not in TITLES)
        for place, short in mentions(sentence, cast)
    )


def mentions(sentence: Tagged, people: Container[str]) -> list[tuple[int, str]]:
    """The place of each word that is one of these names, and the name."""
    names = ((found.start(), sentence.words[found.start()].lstrip()) for found in re.finditer("U", sentence.tags))
    return [(place, name) for place, name in names if name in people]


def named_once(sentence: Tagged, people: Mapping[str, Person], introduced: Collection[str] = ()) -> str:
    """The text, with short names for those `introduced` before it or within it. `people` are by full name."""
    known = set(introduced)
    for place, full in mentions(sentence, people):
        if full in known:
            sentence = sentence.replacing(place, place + 1, [people[full].again], "U")
        known.add(full)
    return sentence.text


def titles(sentence: Tagged, people: Container[str]) -> Iterator[tuple[str, range]]:
    """Each person whom a title introduces, as in "Prime Minister Ann Reed", and the title's place."""
    for place, full in mentions(sentence, people):
        found = _TITLE.search(sentence.tags, 0, place)
        if found and sentence.lowered[place - 1] in TITLES and sentence.lowered[found.start() - 1] != "for":
            yield full, range(*found.span())


def has_pronoun_subject(sentence: str) -> bool:
    return sentence.startswith(("He", "She", "His")) or bool(_PRONOUN_SUBJECT.search(sentence, len(sentence) - 12))


def without_pronoun(sentence: str, previous: Tagged, people: Mapping[str, Person]) -> str:
    """Names the subject or speaker of the previous sentence in place of "he" or "she", if it had nobody else."""
    named = mentions(previous, people)
    if len({full for _, full in named}) != 1:
        return sentence
    place, full = named[0]
    is_subject = set(previous.tags[:place]) <= set("NU") and previous.tags[place + 1] != "'"
    is_speaker = previous.tags[place + 1 :] == "V." and previous.lowered[-2] in SAYING_VERBS
    if not (is_subject or is_speaker):
        return sentence
    return _PRONOUN_SUBJECT.sub(
        lambda found: people[full].short + "'s" * (found[0] in ("His", "Her")), sentence, count=1
    )
