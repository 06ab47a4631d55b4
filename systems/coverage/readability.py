"""Whether a sentence is prose that could stand in a summary, away from its article."""

import re
from collections.abc import Sequence

from tacbench.systems.coverage.english import SAYING, capitalized, either, word_set
from tacbench.text.length import count_words

FEWEST_WORDS = 6

_CONNECTIVE = re.compile(
    r"(?:(?:But|And|Yet|Now(?! that)|So(?! far| many| much)),?|(?:However|Meanwhile|Also|Still|Moreover|Furthermore"
    r"|Nevertheless|Nonetheless|Indeed|Instead|In addition|In fact|In the meantime|For example|For instance"
    r"|At the same time|Separately|Additionally|Of course|Thus|Therefore|Besides|Elsewhere|Then|Finally"
    r"|As a result|In all|Overall|Rather|Even so|In turn|By contrast|Later|Earlier|Similarly|Likewise),) "
)
_INNER_CONNECTIVE = re.compile(
    r", (?:however|meanwhile|though|too|for instance|for example),(?= [a-z])|(?<!but)(?<!,) also(?= (?!known|called))"
)
_POINTS_BACK = word_set(
    "He She It They His Her Its Their Them This That These Those Such Both Neither Other Others Another Or Nor "
    "Here Below Maybe Perhaps Also Yes"
)
_UNKNOWN_SPEAKER = re.compile(rf"{either('he she they it')} (?:also )?{either(SAYING)}\W*$")
_PERSONAL = word_set("me my My We we us Our our You you Your your I'm I've we're We're we've you're")
_QUOTATION = re.compile('"[^"]*"|“[^“”]*”')
_MARKUP = re.compile(r'["“”_*|@<>{}\[\]]')
_NOT_PROSE = re.compile(
    r"""\.(?:\.\.| \.|(?<=www\.)|(?<=[a-z]\.)\d|(?<=[a-z]\.)["”] [A-Z])|:(?://| [A-Z\d])|["”] -- [A-Z]"""
    r"""|,(?<=\d,) \d{3}\b|-(?<=\w-) (?!and|or|to)|\.(?:(?<=Corp\.)|(?<=Inc\.)|(?<=Co\.)) (?:The|It|\w+ said)\b"""
)
_HEADING = re.compile(
    r"[^,]{0,30}:|(?:[A-Z',-]+ ){3}|(?:Text|Excerpts?|Highlights|Facts|Chronology|A list|A look) (?:of|from|at|about) "
    r"|\d+ ?[-.)] |The following |Following (?:is|are) "
)
_ENDS_IN_ABBREVIATION = re.compile(
    r"\b(?:No|Nos|St|Mt|Ft|Mr|Mrs|Ms|Dr|Lt|vs?|Jan|Feb|Aug|Sept|Oct|Nov|Dec|[A-Z](?<![A-Z]\.[A-Z]))\.$"
)


def without_connective(sentence: str) -> str:
    """A word like "However" answers a sentence that the summary may not have."""
    while found := _CONNECTIVE.match(sentence):
        sentence = capitalized(sentence[found.end() :])
    return _INNER_CONNECTIVE.sub("", sentence)


def stands_alone(sentence: str) -> bool:
    """Whether it is a whole statement, mostly in the writer's own voice, that does not open by pointing back."""
    if not (sentence[:1].isupper() or sentence[:1].isdigit()) or not sentence.rstrip('"”').endswith("."):
        return False
    narration = _QUOTATION.sub("", sentence)
    words = narration.split()
    if len(words) < max(FEWEST_WORDS, count_words(sentence) / 2):
        return False
    is_impersonal = _PERSONAL.isdisjoint(words) and not _speaks_of_self(words)
    points_back = words[0].rstrip(",") in _POINTS_BACK or _UNKNOWN_SPEAKER.search(sentence[-24:])
    is_debris = _MARKUP.search(narration) or _NOT_PROSE.search(sentence) or _HEADING.match(sentence)
    is_cut_short = sentence.count("(") != sentence.count(")") or _ENDS_IN_ABBREVIATION.search(sentence[-6:])
    return is_impersonal and not (points_back or is_debris or is_cut_short)


def _speaks_of_self(words: Sequence[str]) -> bool:
    """Whether there is an "I" that does not end a name, as in "World War I"."""
    return "I" in words and not words[words.index("I") - 1].istitle()
