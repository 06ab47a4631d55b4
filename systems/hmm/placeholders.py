"""Masking names, numbers and dates, so that sentences cluster by kind of content and not by event."""

import re
from functools import lru_cache
from itertools import groupby

from tacbench.text.calendar import MONTHS, SHORT_MONTHS, WEEKDAYS

NAME, NUMBER, DATE = "<name>", "<number>", "<date>"

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d_]+|[(),\"“”]|``|''")
_DATE = re.compile("|".join([*WEEKDAYS, *MONTHS, *SHORT_MONTHS, r"(19|20)\d\d"]))


def masked_words(sentence: str) -> list[str]:
    """Splits a sentence into words, with one mask for each run of names, numbers or dates.

    A name is a capitalised word. The sentence's first word counts as one only before another.
    """
    tokens = _TOKEN.findall(sentence)
    words = list(map(_mask, tokens))
    if words[:1] == [NAME] and (words[1:2] != [NAME] or len(tokens[0]) <= 3):
        words[0] = tokens[0].lower()
    return [word for word, _ in groupby(words)]


@lru_cache(maxsize=1 << 17)
def _mask(token: str) -> str:
    if _DATE.fullmatch(token):
        return DATE
    return NUMBER if token[0].isdigit() else NAME if token[0].isupper() else token
