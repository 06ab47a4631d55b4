"""A rough reading of a sentence's grammar, from its small words and endings, with no trained parser.

Each word gets a one-letter tag, so that a phrase is a short pattern over a string:

    T the         D a, its, this     N noun or adjective     U name           9 number       Z day or date
    V finite verb v other verb form  G -ing form             L adverb         p pronoun      ' possessive 's
    P preposition F of               t to                    C and, or, but   h that         R who, which
    S when, if    A after, as (a preposition or a conjunction)                , . ; : ( ) - " as written
"""

import re
from collections.abc import Container, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.english import (
    AUXILIARIES,
    CLASSES,
    IRREGULAR_PASTS,
    PREPOSITIONS,
    SAYING,
    capitalized,
    either,
    word_set,
)
from tacbench.text.calendar import MONTHS, WEEKDAYS

# A date is one word, so that its comma is not taken for the end of a phrase.
_MONTH = "|".join([*MONTHS, *(rf"{month[:3]}t?\." for month in MONTHS)])
_GOES_ON = either(f"{PREPOSITIONS} {AUXILIARIES} {IRREGULAR_PASTS} that when as [a-z]+ed")
_WORD = re.compile(
    rf"(?<=\d), \d{{4}}\b(?:,(?= {_GOES_ON}))?| ?(?:(?:{_MONTH}) \d\d?\b|\w+day (?:morning|afternoon|evening|night)\b"
    r"|(?:[A-Za-z]\.){2,}(?:-\w+)*|[A-Z][a-z]{0,4}\.(?=.)(?![\"”)])"
    r"|[$£€]?\w+(?:(?:[-/&]|['’](?!s\b)|(?<=\d)[.,:](?=\d))\w+)*%?|['’]s\b|--|\S)"
)

# Three more tags last only until their neighbours settle them: X auxiliary, B be or been, E -ed form.
_CLOSED_CLASSES = {
    "P": f"{PREPOSITIONS} amid despite including following like such onto toward towards via per upon than behind "
    "throughout outside inside above below beyond according except",
    "T": "the",
    "D": "a an this these those its their his her our my your each every another both no",
    "F": "of",
    "t": "to",
    "C": "and or but nor",
    "h": "that",
    "R": "who whom whose which",
    "S": "when while whereas because although though if unless whether where what how why",
    "A": "after before as since until",
    "p": "he she it they him them we i you there",
    "X": f"{AUXILIARIES} cannot",
    "B": "be been being having",
    "E": f"{IRREGULAR_PASTS} hurt quit shut split bought sought taught heard meant hung slid dug lay stole hid cast "
    "ate beat bore burst dealt flung forgot froze lit oversaw overcame rode sang slept stuck upheld withdrew woke wore",
    "v": "taken given known seen shown grown thrown drawn driven written broken chosen stolen fallen born begun done",
    "L": "not never also still already now then just even once ever often soon again later earlier yet almost",
    "9": CLASSES["numeral"],
    "Z": " ".join([*WEEKDAYS, "today", "yesterday", "tomorrow"]).lower(),
    "N": "family july italy supply ally assembly rally elderly daily deadly early likely only morning evening spring "
    "thing nothing something anything everything king wing hundred speed need red bed seed feed united",
    "-": "-- — – -",
    '"': '" “ ”',
    "'": "'s ’s ' ’",
    ".": ". ? !",
    **{mark: mark for mark in ",;:()"},
}
_TAG_OF = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}
_PLURALS = word_set("people police men women children media")
_MODALS = word_set("will would can could may might must should did does do cannot")
_COMMON_VERBS = word_set(
    "face include remain need want mean live show look offer provide cause use help believe seem appear affect "
    "kill suggest require allow contain occur suffer continue expect"
)
SAYING_VERBS = word_set(SAYING)


class Tagged(NamedTuple):
    """A sentence's words, each with the space before it, and a tag for each."""

    words: tuple[str, ...]
    tags: str

    @property
    def text(self) -> str:
        text = capitalized("".join(self.words[:-1]).lstrip()).removesuffix(",")
        return text if text.endswith((".", '."', ".”")) else text + "."

    @property
    def lowered(self) -> list[str]:
        return list(map(_plain, self.words))

    def without(self, places: Container[int]) -> "Tagged":
        kept = [place for place in range(len(self.tags)) if place not in places]
        return Tagged(tuple([self.words[place] for place in kept]), "".join([self.tags[place] for place in kept]))

    def replacing(self, start: int, end: int, words: Sequence[str], tag: str) -> "Tagged":
        """With other words, all of one tag, in these places."""
        first, *others = words
        spaced = [" " * self.words[start].startswith(" ") + first, *(f" {word}" for word in others)]
        tags = self.tags[:start] + tag * len(words) + self.tags[end:]
        return Tagged((*self.words[:start], *spaced, *self.words[end:]), tags)


def verb_stems(spellings: Iterable[str]) -> frozenset[str]:
    """The stems that a text shows to be verbs, by using them with -ed or -ing."""
    inflected = [word for word in spellings if word.endswith(("ed", "ing"))]
    return frozenset(map(stem_of, [*inflected, *IRREGULAR_PASTS.split(), *_COMMON_VERBS]))


class _Context(NamedTuple):
    """The last word before a place, adverbs aside, with its tag; and the next word, with the tag of its spelling."""

    word: str = ""
    tag: str = "."
    next_word: str = ""
    next_tag: str = "."


def tag(sentence: str, verbs: frozenset[str] = frozenset()) -> Tagged:
    """`verbs` are stems, which tell a present tense from a noun."""
    words = tuple(_WORD.findall(sentence))
    if words[-1:] != (".",):  # it is within an abbreviation or a quotation
        words += (".",)
    lowered, spelled = list(map(_plain, words)), list(map(_by_spelling, words))
    if _TAG_OF.get(lowered[0], "N") not in "NE":  # a capital there is no sign of a name
        spelled[0] = _TAG_OF[lowered[0]]
    tags, last_word, last_tag, last_verb = [], "", ".", ""
    for place, (word, kind) in enumerate(zip(lowered, spelled, strict=True)):
        if kind == "N" and (last_tag in "NUpRh,)t" or last_word in _MODALS):
            context = _Context(last_word, last_tag, lowered[place + 1], spelled[place + 1])
            kind = _noun_or_verb(word, stem_of(word) in verbs, context)
        elif kind in "XBEGA'":
            kind = _settled(kind, _Context(last_word, last_tag, lowered[place + 1], spelled[place + 1]), last_verb)
        tags.append(kind)
        if kind != "L":
            last_word, last_tag = word, kind
            last_verb = kind if kind in "Vv" else last_verb
    return Tagged(words, "".join(tags))


def _settled(kind: str, around: _Context, last_verb: str) -> str:
    """The tag of a word whose spelling leaves a choice."""
    after_auxiliary = around.tag in "Vv" and _by_spelling(around.word) in "XB"
    is_passive = around.next_word == "by" or (around.tag == "C" and last_verb == "v")
    match kind:
        case "X" | "E" | "G" if around.tag in "TD'":
            return "N"
        case "G" if around.tag == "Z" and around.next_tag in "XE":  # "the Monday hearing ended"
            return "N"
        case "X":
            return "v" if after_auxiliary or around.tag == "t" else "V"
        case "E" if around.tag in "PF":
            return "N"
        case "E":
            return "v" if after_auxiliary or is_passive or around.tag in "tVA" else "V"
        case "'" if around.tag in "ph":  # "it's"
            return "V"
        case "A" if after_auxiliary and around.next_tag in "EBv":  # "has since left"
            return "L"
    return "v" if kind == "B" else kind


def _noun_or_verb(word: str, is_known_verb: bool, around: _Context) -> str:
    takes_object = around.next_tag in "TDp"
    if around.word in _MODALS:
        return "v"
    if around.tag == "t":
        return "v" if takes_object or (is_known_verb and not word.endswith("s")) else "N"
    is_last = around.next_tag == "." and word not in SAYING_VERBS
    if around.next_tag in "XF" or is_last or word.endswith("ings"):
        return "N"
    is_likely = (
        takes_object or around.tag in "pR" or word in ("say", "says") or (is_known_verb and around.next_tag != "E")
    )
    agrees = is_plural(word) != is_plural(around.word) or around.tag == "R"
    return "V" if is_likely and agrees else "N"


def is_plural(word: str) -> bool:
    return word == "they" or word in _PLURALS or (word.endswith("s") and not word.endswith(("ss", "us", "is")))


@lru_cache(maxsize=1 << 16)
def _plain(word: str) -> str:
    return word.lstrip().lower()


@lru_cache(maxsize=1 << 16)
def _by_spelling(spaced: str) -> str:
    word = spaced.lstrip()
    known = _TAG_OF.get(word.lower())
    if known == "Z" or " " in word:
        return "Z"
    if word[0].isupper():
        return "U"
    if known:
        return known
    if word.lstrip("$£€")[:1].isdigit():
        return "9"
    if word.endswith(("n't", "n’t")):
        return "X"
    endings = {"ed": "E", "ing": "G", "ly": "L"}
    return next((kind for ending, kind in endings.items() if word.endswith(ending) and "-" not in word), "N")


def open_clauses(tags: str, opened: int = 1) -> tuple[int, int]:
    """How many clauses still wait for their verb, and how many verbs had no clause waiting.

    A sentence starts with one open clause, its main one. A phrase from within a sentence starts with none.
    """
    spare = 0
    for sign in _CLAUSE_SIGNS.findall(tags):
        if sign == "V":
            spare += not opened
            opened = max(opened - 1, 0)
        elif sign[0] != "C":
            opened += 1
    return opened, spare


# A word that opens a clause, a second verb of the same subject, or a clause's own verb.
_CLAUSE_SIGNS = re.compile(r"R|S(?![FGtvN]P?,|[FGtv])|(?<![PFt])h(?!N[^V]*$)|A(?=[^,VGRSh]{1,8}V)|CL?V|V")
_SEVERED_SUBJECT = re.compile("[TDNU'F]+,V(?![^,]*,V)")


def is_complete(tags: str) -> bool:
    """Whether the main clause and each one under it has a verb."""
    return open_clauses(tags)[0] == 0 and not _SEVERED_SUBJECT.match(tags)
