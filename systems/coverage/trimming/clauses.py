"""Cuts that keep one clause of a sentence: its head without its tail, or an inner clause that can stand alone."""

import re
from collections.abc import Iterator, Sequence

from tacbench.systems.coverage.english import word_set
from tacbench.systems.coverage.grammar import SAYING_VERBS, is_complete, open_clauses
from tacbench.systems.coverage.trimming.guards import ATTRIBUTING, is_plain, is_qualified

SHORTEST_CLAUSE = 6  # words

# What can start a tail that adds to a claim, and does not limit it: a relative clause, a participle, a second verb
# or clause, an appositive, or whatever follows a semicolon or a dash.
_SET_OFF = re.compile(r",(?=[RG]|vP|CL?V|C[TDU9p][^,]{0,6}V|T[^,C]*\.$|9F)|[;-]")
_DESCRIPTION = re.compile(r",D[^,C]*\.$")
_AFTER_COMMA = word_set("including especially particularly mostly such with after as when while where because amid")
_WITHOUT_COMMA = word_set("after when while because amid during despite following before")
_SECOND_VERB = re.compile(r"(?<=[NU])C(?=V[TD9])")
# A word that measures or points to what follows it: "two days | after", "came | when".
_LEADS_ON = word_set(
    "second seconds minute minutes hour hours day days week weeks month months year years decade decades time "
    "moment point part"
)
_AWAITS_TAIL = word_set("came come comes began started occurred happened will would")
_AFTER_LAST_COMMA = re.compile(",[^V]*$|V.*,V[^,]*$")
_RESUMES = re.compile(r".[,-]L?[VFthP]|.-")

_RELATIVE = re.compile(r"T?N*U+(?:,9)?(,R)V[^,]+(,L?V.*)\.")
_SECOND_CLAUSE = re.compile(r"[^,RSh]*V[^,RSh]*(?:,C|;)(?=[TDU9][NU9']{0,4}V[^p]*$)")


def tails(words: Sequence[str], tags: str, end: int) -> Iterator[range]:
    """Cuts from some word to `end`, where the sentence stops or names its source."""
    claim = tags[:end] + "."
    for start in range(SHORTEST_CLAUSE, end - 1):
        if tags[start] in ",;-":
            describes = words[start + 1] in ("a", "an") and _DESCRIPTION.match(claim, start)
            is_offered = describes or _SET_OFF.match(claim, start) or words[start + 1] in _AFTER_COMMA
        elif words[start] in _WITHOUT_COMMA or (tags[start] == "C" and _SECOND_VERB.match(tags, start)):
            # With no comma, the tail may belong to an inner clause, or limit the claim.
            is_simple = tags[start - 1] in "NUZ" and not re.search("[RhS]", tags[:start])
            is_offered = is_simple and is_plain(words[:start]) and _AWAITS_TAIL.isdisjoint(words[:start])
        else:
            continue
        if is_offered and _can_end(words[:start], tags[:start], tags[start:end]):
            yield range(start, end)


def _can_end(words: Sequence[str], head: str, tail: str) -> bool:
    """Whether the head is a statement by itself, and the sentence does not take it up again in the tail."""
    if head[-1] not in 'NU9Z)"vL' or words[-1] in _LEADS_ON:
        return False
    reported = max((place for place, word in enumerate(words) if word in SAYING_VERBS), default=-1)
    is_statement = is_complete(head) and "V" in head[reported + 1 :] and head.count("-") % 2 == 0
    is_coordinated = re.match(",?C|;", tail)
    has_main_verb = not is_coordinated and open_clauses(tail, opened=0)[1]
    # The comma may only close an aside, or come before the last item of a list.
    goes_on = (is_coordinated or tail.startswith((",P", ",A"))) and _AFTER_LAST_COMMA.search(head)
    return is_statement and not (has_main_verb or goes_on or _RESUMES.search(tail))


def inner_clauses(words: Sequence[str], tags: str) -> Iterator[Sequence[int]]:
    """From "Kim, who led it, resigned" comes "Kim led it"."""
    if not ATTRIBUTING.isdisjoint(words) or is_qualified(words):
        return
    if (found := _RELATIVE.fullmatch(tags)) and words[found.start(1) + 1] in ("who", "which"):
        yield [*range(*found.span(1)), *range(*found.span(2))]
    if found := _SECOND_CLAUSE.match(tags):
        yield range(found.end())
