"""Counts of the dead, the injured and the missing, of which a summary gives one each, and that the latest."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from tacbench.numeric import Flags
from tacbench.systems.coverage.english import CLASSES

Tolls = Mapping[str, int]

_KINDS = {
    "dead": "dead died dies die death deaths kill kills killed killing toll fatalities perished slain bodies lives",
    "injured": "injured injuring injuries wounded wounding hurt",
    "missing": "missing unaccounted",
}
_KIND_OF = {word: kind for kind, words in _KINDS.items() for word in words.split()}
_ONE_TO_TEN = CLASSES["numeral"].split()[:10]
_COUNT = re.compile(r"(?!(?:19|20)\d\d$)\d{1,9}(?:,\d{3}){0,3}")
_REACH = 6  # words between a count and what it counts


def tolls(sentence: Sequence[str]) -> Tolls:
    words = [word.lstrip().lower() for word in sentence]
    found: dict[str, int] = {}
    for place in [place for place, word in enumerate(words) if word in _KIND_OF]:
        near = sorted(
            range(max(place - _REACH, 0), min(place + _REACH + 1, len(words))), key=lambda at: abs(at - place)
        )
        if count := next(filter(None, (_count(words, at) for at in near)), 0):
            found.setdefault(_KIND_OF[words[place]], count)
    return found


def _count(words: Sequence[str], place: int) -> int:
    word = words[place]
    if words[place - 1] == "," == words[(place + 1) % len(words)]:  # an age
        return 0
    if word in _ONE_TO_TEN:
        return _ONE_TO_TEN.index(word) + 1
    return int(word.replace(",", "")) if _COUNT.fullmatch(word) else 0


def count_alike(found: Sequence[Tolls]) -> Flags:
    """For each pair, whether both give a toll of one kind."""
    has_kind = np.array([[kind in each for kind in _KINDS] for each in found])
    return np.asarray(has_kind @ has_kind.T)


def is_outdated(found: Sequence[Tolls], days: Sequence[int]) -> Flags:
    """Whether each has a toll other than the latest day's. Within a day, the highest is taken to be the latest."""
    latest: dict[str, tuple[int, int]] = {}
    for own, day in zip(found, days, strict=True):
        for kind, count in own.items():
            latest[kind] = max(latest.get(kind, (day, count)), (day, count))
    return np.array([any(count != latest[kind][1] for kind, count in own.items()) for own in found])
