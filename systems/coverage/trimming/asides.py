"""Dropping what a sentence says in passing: brackets, ages, appositives, days and idle adverbs."""

import re
from collections.abc import Iterator

from tacbench.systems.coverage.dates import DATE
from tacbench.systems.coverage.english import (
    FINITE_VERB,
    NEEDS_MORE,
    PREPOSITIONS,
    capitalized,
    either,
    is_quoted,
)
from tacbench.systems.coverage.trimming.guards import DAY, IN_PHRASE, PARTICIPLE, SAID, VERB, is_expendable

_PREPOSITION = either(PREPOSITIONS)
_DATE_END = rf"(?:,(?= (?:{_PREPOSITION}|{VERB}|{either('that when as the a')}))|(?=\.$))"
_AFTER_DAY = rf"(?:{_PREPOSITION}|{either('that when as and')}|{VERB})"
_IDLE = either("really actually simply officially formally successfully recently quickly finally eventually")
_OCCASION = r"(?:At|In|During) (?:an?|the) (?:[\w-]+ ){0,3}" + either(
    "conference interview speech meeting ceremony show"
)
_VENUE = either("statement interview report conference release")

_ASIDES = {
    "brackets": r" \([^()]*\)",
    "dashes": r" -- [^-]{1,120} --(?= [a-z])",
    "age": r"(?<=[a-z]), \d{1,2},(?= [a-z])(?! (?:and|who|of|an?|the) )",
    "party": rf"(?<=[a-z]), [DR]-[A-Z][A-Za-z.]+,(?= {VERB})",
    "day": rf"(?<=[a-z]) (?:early |late |earlier )?(?:on )?{DAY}(?=[,.]| {_AFTER_DAY})",
    "date": rf"(?<=[a-z]) on {DATE.pattern}{_DATE_END}",
    "year": rf"(?<=\d), \d{{4}}{_DATE_END}",
    "opening day": rf"^(?:On |Early |Late )?(?:{DAY}|{DATE.pattern}), (?=[a-zA-Z])",
    "opening time": r"^(?:Currently|Recently|So far|At present), ",
    "here": r"(?:(?<=said)|(?<=ed)) here\b",
    "adverb": rf"(?<=[a-z]) (?:also|already|currently)(?= {VERB})| {_IDLE}(?= [a-z])",
    "venue": rf"(?<=said) (?:in|at) an? (?:\w+ )?{_VENUE}(?=\.$| that| on )",
    "padding": r"(?<=[a-z]) (?:in order(?= to )|a total of(?= \d))|(?<=[a-z]) (?:Inc|Corp|Ltd)\.(?= [a-z])",
    "relative's verb": r"(?<=,) (?:who|which) (?:is|are|was|were)(?= (?:an?|one of) | [a-z]{3,}ed (?:by|in) )",
    "opening occasion": rf"^(?:{_OCCASION}|After ){IN_PHRASE}*, (?=[A-Z])",
    "that": r"(?<=said) that(?= (?:the|a|an|it|he|she|they|[A-Z]\w+) )",
}
# Between a subject and its verb. Anywhere else, a pair of commas may hold an item of a list.
_APPOSITIVES = {
    "relative": rf", (?:who|which|whose) {IN_PHRASE}+,(?= (?:also )?{VERB})",
    "description": rf"(?<=[a-z]), (?:a|an|the|one of|including|(?:also )?known as) {IN_PHRASE}+,(?= (?:also )?{VERB})",
    "participle": rf"(?<=[a-z]), (?:{PARTICIPLE}|[a-z]{{3,}}ed (?:by|in)) {IN_PHRASE}+,(?= (?:also )?{VERB})",
    "region": rf"(?<=[a-z]), [A-Z][a-z.]+(?: [A-Z][a-z]+)?,(?= {_PREPOSITION}| {VERB})",
}
_RULES = [(re.compile(pattern), name in _APPOSITIVES) for name, pattern in (_ASIDES | _APPOSITIVES).items()]

_NEEDS_ITS_DAY = re.compile(either("announced published released issued reached held made filed") + "$")
_CLOSING_SOURCE = re.compile(f", {IN_PHRASE}*{SAID}$")


def without_aside(sentence: str) -> Iterator[str]:
    for pattern, needs_subject in _RULES:
        for found in pattern.finditer(sentence):
            before, after = sentence[: found.start()], sentence[found.end() :]
            is_misplaced = needs_subject and ("," in before or FINITE_VERB.search(before))
            is_needed = NEEDS_MORE.search(before[-12:]) or _strands_participle(before, after)
            if is_expendable(found[0]) and not (is_misplaced or is_needed or is_quoted(before)):
                yield capitalized(before + after)


def _strands_participle(before: str, after: str) -> bool:
    """A deal "announced Tuesday" cannot be a deal "announced"."""
    if not _NEEDS_ITS_DAY.search(before[-12:]) or _CLOSING_SOURCE.search(before):
        return False
    return after == "." or bool(FINITE_VERB.search(before.rpartition(" ")[0]))
