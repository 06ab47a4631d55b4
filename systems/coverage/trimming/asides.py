"""Cuts of what a sentence says in passing: brackets, appositives, times, places and idle words."""

import re
from collections.abc import Container, Iterator, Sequence

from tacbench.systems.coverage.english import either, word_set
from tacbench.systems.coverage.grammar import SAYING_VERBS, is_complete, open_clauses
from tacbench.systems.coverage.trimming.guards import is_plain, is_self_contained
from tacbench.text.calendar import MONTHS

# Brackets, a pair of dashes, and an age.
_SET_APART = re.compile(r"\([^()]*\)|-[^-]+-(?=L?[VPt])|(?<=U),9,(?=L?[VPt])")
_APPOSITIVE = re.compile(
    r"""(?<=[NU)]) , (?:[RTDGvP] | 9FT | N+[FPt][TUN9]*[TU]) [^,;"]* , (?=L?V)  # before its noun's verb
      | (?<=[NU)]) , R [^,;"]* , (?=[tP])                                       # a relative clause elsewhere""",
    re.VERBOSE,
)
_SUBJECT = re.compile(r"(?:[PAS][^,]*,)?[^,]*")
# An opening phrase, if no pronoun after it may point back to it.
_FRONTED = re.compile(r"[^,\"]+,(?=[TDU9N][^,p]*V[^p]*$)")
_SETS_SCENE = re.compile(
    either(r"after while when although though despite during at on following since as with in\san?")
)
_DAY = re.compile(r"(?<=[NUVv])P?Z+(?=[,.PFthSAV])")
_YEAR = re.compile(r"(?<=Z)Z(?!,[TDUNp9])")  # unless its comma would be left before a clause
_NOUN_PHRASE = re.compile(r"(?:[TD9'][NU]*N|U)$")
# "in northern Peru", "near the town of Telm", before the sentence ends or takes a new turn.
_PLACE = re.compile(r"(?<=[NU])P(?:T?N*F)?T?N*U+(?:[F']T?N*U+)*(?=[.PSA]|,[GS])")
_PLACING = word_set("in near at")
_PADDING = re.compile(
    either(
        r"already currently really actually simply officially formally successfully recently quickly finally "
        r"eventually immediately dramatically completely thoroughly here in\sorder(?=\sto) a\stotal\sof "
        r"(?<=said\s)that(?=\s(?:the|an?|it|s?he|they)\s) (?<=said\s)(?:in|at)\san?\s(?:\w+\s)?"
        r"(?:statement|interview|report|conference|release)(?=\s(?:\.|that|on)) "
        r"(?<=,\s)(?:who|which)\s(?:is|was|are|were)(?=\s(?:an?|(?:\w+ed|built)\s(?:by|in))\s)"
    )
)
_RECENT = re.compile(
    r" (?:(?:earlier|later?|early) )?(?:last|this) (?:week|month)(?= [.,])"
    r"| at \d\d?(?::\d\d)? [ap]\.?m\.?(?: \w\w[tm])?(?= )"
)
_NEEDS_ITS_TIME = word_set("last next early late since until from of by to before after than for and or between")


def asides(words: Sequence[str], tags: str, closers: Container[str]) -> Iterator[range]:
    yield from _spans(_SET_APART, tags)
    yield from _appositives(words, tags)
    yield from _times(words, tags)
    yield from _places(words, tags, closers)
    for padding in _phrases(_PADDING, words):
        is_governed = tags[padding.start - 1] in "PFtCAL." or tags[padding.stop] in "CA"
        if not is_governed and not (tags[padding.stop] == "." and _strands_verb(words, tags, padding.start)):
            yield padding
    sets_scene = tags[0] in "LZ" or _SETS_SCENE.match(" ".join(words[:2]))
    fronted = sets_scene and _FRONTED.match(tags)
    if fronted and is_self_contained(fronted[0]) and is_complete(tags[fronted.end() :]):
        yield range(fronted.end())


def _appositives(words: Sequence[str], tags: str) -> Iterator[range]:
    for span in _spans(_APPOSITIVE, tags):
        before, opener = tags[: span.start], tags[span.start + 1]
        # Anywhere but after the subject, a pair of commas may hold an item of a list.
        follows_subject = _SUBJECT.fullmatch(before) and open_clauses(before)[0]
        describes = opener != "P" or words[span.start + 1] in ("including", "like", "such")
        if (follows_subject or opener == "R") and describes and is_self_contained(tags[span.start : span.stop]):
            yield span


def _times(words: Sequence[str], tags: str) -> Iterator[range]:
    days = [span for span in _spans(_DAY, tags) if words[span.start] == "on" or "day" in words[span.start]]
    for span in *days, *_phrases(_RECENT, words), *_spans(_YEAR, tags):
        last, before = words[span.start - 1], tags[: span.start]
        closes_aside = words[span.stop - 1].endswith(",") and tags[span.stop] == "V" and "," in before
        if not (_strands_verb(words, tags, span.start) or closes_aside or last in _NEEDS_ITS_TIME):
            # In "said on May 2, 2021, it will", the comma belongs to the year.
            has_comma = last in SAYING_VERBS and tags.startswith("ZZ,", span.stop - 2) and before.count("V") == 1
            yield range(span.start, span.stop + has_comma)


def _strands_verb(words: Sequence[str], tags: str, start: int) -> bool:
    """A deal "announced Tuesday" cannot be a deal "announced", nor talks "due to end on Friday" talks "due to end"."""
    if tags.endswith("tv", 0, start):
        return True
    is_source = words[start - 1] in SAYING_VERBS and tags[:start].rpartition(",")[2].count("V") == 1
    return tags[start - 1] == "V" and tags.count("V") > 1 and not is_source


def _places(words: Sequence[str], tags: str, closers: Container[str]) -> Iterator[range]:
    """Only after a word that the articles themselves end a clause with."""
    for span in _spans(_PLACE, tags):
        is_free = words[span.start] in _PLACING and words[span.start - 1] in closers
        is_place = _NOUN_PHRASE.search(tags, 0, span.start) and words[span.stop - 1].title() not in MONTHS
        if is_free and is_place and is_complete(tags[: span.start]) and is_plain(words[: span.start]):
            yield span


def _spans(pattern: re.Pattern[str], tags: str) -> list[range]:
    return [range(*found.span()) for found in pattern.finditer(tags)]


def _phrases(pattern: re.Pattern[str], words: Sequence[str]) -> Iterator[range]:
    """The places of each match in the words themselves."""
    text = " ".join(word.replace(" ", "_").replace("-", "_") for word in words)
    for found in pattern.finditer(text):
        start = text.count(" ", 0, found.start() + 1)
        yield range(start, start + len(found[0].split()))
