"""Keeping one clause of a sentence: its head without its tail, or an inner clause that is a sentence itself."""

import re
from collections.abc import Iterator

from tacbench.systems.coverage.english import NEEDS_MORE, capitalized, either, is_quoted
from tacbench.systems.coverage.trimming.guards import (
    ATTRIBUTION,
    HEDGE,
    IN_PHRASE,
    PARTICIPLE,
    SUBORDINATE,
    VERB,
    is_clause,
    is_expendable,
)

_SUBJECT = rf"(?:the|a|an|more than|at least|about|some|many|[A-Z]\w+|\d\S*) (?:[^\s,]+ ){{0,3}}(?={VERB})"

# Tails that punctuation sets off, and those that only a word does.
_SET_OFF = re.compile(
    rf", (?:{either('which who where including especially particularly mostly after while when because')}"
    rf"|such as |{PARTICIPLE}|[a-z]{{3,}}ed by |and {VERB}|and (?:{_SUBJECT}|(?:it|he|she|they) ))"
    r"|(?<!\d{4}), (?:with |as |the (?:\w+st|first) |(?:an?|the|one of) (?=[^,]+\.$))|; | -- "
)
_RUN_ON = re.compile(
    r" (?:after|when|while|because|amid|during|despite|in an? (?:effort|attempt|bid)) (?=\w)"
    rf"|(?<!,)(?<!ed) and (?={VERB} (?:the|a|an|his|her|its|their|to|at least|\d\S*) )"
    r"| (?:in|near|at) (?=(?:the )?(?:\w+ern |central )?[A-Z][^,]{0,40}\.$)"
)
_BOUND_TO_TAIL = re.compile(
    either(
        r"seconds? minutes? hours? days? weeks? months? years? decades? shortly soon just even long immediately "
        r"look\w* comes? came began started partly largely mainly time moment point "
        r"begun built done found given known made seen set taken "
        r"\w+ed born held lives? lies? remains? stays? \w+est first only most role part interest"
    )
    + ",?$"
)
# Where a tail may belong to an inner clause, or limit the head's claim, only punctuation is trusted.
_EMBEDS = re.compile(
    either("that who which whose whether should must urged asked [Tt]here both between (?:il)?legal banned allowed")
)
_INTERRUPTED = re.compile(rf" -- |[a-z], {either('in at on for under')}[^,]*$")
_RESUMES = re.compile(rf"(?:,| --) (?:\w+ly |also )?{VERB}| -- |, {either('from to into of for that')}")

_RELATIVE = re.compile(
    r"(?P<subject>(?:The )?(?:[A-Z][\w.'-]+ ){0,5}[A-Z][\w'-]+)(?:, \d\d?)?, "
    rf"(?:who|which) (?P<rest>{VERB}{IN_PHRASE}+), (?:also )?{VERB}"
)
_SECOND_CLAUSE = re.compile(rf"(?:, and |, but |; )(?={_SUBJECT})")
_POINTS_BACK = re.compile(either("he she it they him her them his its their there this these those other another"))


def without_tail(sentence: str) -> Iterator[str]:
    for found in *_SET_OFF.finditer(sentence), *_RUN_ON.finditer(sentence):
        head, tail = sentence[: found.start()], sentence[found.start() :]
        if found.re is _RUN_ON and (_EMBEDS.search(head) or not is_expendable(head) or " where " in tail):
            continue
        is_bound = _BOUND_TO_TAIL.search(head[-24:]) or NEEDS_MORE.search(head[-12:]) or head.endswith(",")
        # The sentence's own verb may lie beyond an aside that only looks like a tail.
        is_aside = _RESUMES.search(tail, 2) or _INTERRUPTED.search(head) or is_quoted(head)
        if not (is_bound or is_aside or ATTRIBUTION.search(tail)) and is_expendable(tail) and is_clause(head):
            yield head.removesuffix(".") + "."


def inner_clauses(sentence: str) -> Iterator[str]:
    """From "Kim, who led it, resigned" comes "Kim led it"."""
    if ATTRIBUTION.search(sentence) or HEDGE.search(sentence):
        return
    if found := _RELATIVE.match(sentence):
        yield f"{found['subject']} {found['rest']}."
    if (found := _SECOND_CLAUSE.search(sentence)) and not _POINTS_BACK.search(sentence, found.end()):
        head = sentence[: found.start()]
        if is_clause(head) and is_expendable(head) and not ("," in head or is_quoted(head) or SUBORDINATE.search(head)):
            yield capitalized(sentence[found.end() :])
