"""The patterns that the rules are built from, and what no rule may do."""

import re

from tacbench.systems.coverage.english import FINITE_VERB, NEGATION, SAYING, WEEKDAYS, either
from tacbench.text.length import count_words

VERB = FINITE_VERB.pattern
SAID = either(SAYING)
DAY = rf"(?:{either(WEEKDAYS)}(?: (?:morning|afternoon|evening|night))?|today|yesterday)"
PARTICIPLE = r"(?!according|during|nothing|something|morning|evening|spring)[a-z]{3,}ing\b"
IN_PHRASE = r"(?:[^,;\"“”]|(?<=\d),(?=\d| \d{4}\b))"
"""One character of a phrase, which has a comma only inside a number or a date."""

HEDGE = re.compile(
    either(
        r"alleged\w* reportedly apparently possibl[ey] perhaps probably likely unless if whether except only "
        r"suspected purported\w* unconfirmed may might could claim\w* den(?:y|ies|ied|ying)"
    )
)
ATTRIBUTION = re.compile(rf"{SAID}|[Aa]ccording to|{either('saying quoted citing')}")
SUBORDINATE = re.compile(either("that who which whose when whether how what why where if"))

_OPENING_CLAUSE = re.compile(
    either("Although Though While When After Before If As Because Since Despite With Even Unless Once")
)
_SHORTEST_CLAUSE = 7  # words


def is_expendable(text: str) -> bool:
    """No cut may take a negation or a hedge."""
    return not (NEGATION.search(text) or HEDGE.search(text))


def is_clause(text: str) -> bool:
    """Whether the text plainly has a main verb, and a verb for its last subordinate clause."""
    if _OPENING_CLAUSE.match(text):
        text = text.partition(", ")[2]
    parts = SUBORDINATE.split(text)
    has_verbs = all(map(FINITE_VERB.search, [parts[0], parts[-1], re.split(SAID, text)[-1]]))
    return has_verbs and count_words(text) >= _SHORTEST_CLAUSE
