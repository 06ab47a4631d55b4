"""Whether two sentences state one fact, however they word it, and whether a later article has a newer figure."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Flags, Floats
from tacbench.systems.coverage.english import CLASSES
from tacbench.systems.coverage.grammar import Tagged
from tacbench.systems.coverage.network import logistic
from tacbench.systems.coverage.terms import terms_of
from tacbench.text.vectors import count_matrix

# The log-odds of a repeated fact, from a logistic regression on 270 model-labelled pairs of sentences.
_BASE, _BY_COSINE, _BY_VERBS, _BY_NAMES, _BY_WORDS = -4.5, 4.2, 1.0, 1.25, 1.25
_BY_SIGN = 1.0  # set by hand, for each further sign; a figure in common counts as two
_CONTAINED_SHARE = 0.5

_TOLLS = frozenset(["dead", "injured", "missing"])
_ONE_TO_TEN = CLASSES["numeral"].split()[:10]
_NO_YEAR = r"(?!(?:19|20)\d\d$)"
_COUNT = re.compile(rf"{_NO_YEAR}\d{{1,9}}(?:,\d{{3}}){{0,3}}")
_TELLING_FIGURE = re.compile(rf"{_NO_YEAR}\d[\d.,]{{2,}}")
_REACH = 6  # words between a count and what it counts


class Statement(NamedTuple):
    """A sentence's terms, by their part in it. `words` include the `verbs`, the first of which is the `action`."""

    words: set[str]
    verbs: set[str]
    action: set[str]
    names: set[str]
    figures: set[str]
    tolls: dict[str, int]

    @classmethod
    def of(cls, sentence: Tagged) -> "Statement":
        found = cls(set(), set(), set(), set(), set(), {})
        words = sentence.lowered
        for word, tag in zip(words, sentence.tags, strict=True):
            if tag in "NVvG":
                (found.words if tag == "N" else found.verbs).update(terms_of(word))
                if tag in "Vv" and not found.action:
                    found.action.update(terms_of(word))
            elif tag == "U":
                found.names.update(terms_of(word)[-1:])
            elif tag == "9" and (figure := _TELLING_FIGURE.match(word)):
                found.figures.add(figure[0])
        found.words.update(found.verbs)
        if "9" in sentence.tags:
            found.tolls.update(_tolls(words, sentence.tags))
        return found


def _tolls(words: Sequence[str], tags: str) -> dict[str, int]:
    """The counts of victims, by kind."""
    counts = {}
    for found in re.finditer("(?<!,)9|9(?!,)", tags):  # between commas, it is an age
        word = words[found.start()]
        if word in _ONE_TO_TEN:
            counts[found.start()] = _ONE_TO_TEN.index(word) + 1
        elif _COUNT.fullmatch(word):
            counts[found.start()] = int(word.replace(",", ""))
    tolls: dict[str, int] = {}
    for place, word in enumerate(words):
        for kind in ["dead"] if word in ("bodies", "lives") else _TOLLS.intersection(terms_of(word)):
            if near := [(abs(at - place), at) for at in counts if abs(at - place) <= _REACH]:
                tolls.setdefault(kind, counts[min(near)[1]])
    return tolls


def repetition(statements: Sequence[Statement], cosines: Floats, is_same_news: Flags) -> Floats:
    """For each pair, the chance that a reader finds a fact said twice. Two tolls of one kind always are.

    `cosines` are between the sentences as their articles have them, since what a trim drops shows the event too.
    """
    all_words, all_verbs, actions, all_names, figures, tolls = zip(*statements, strict=True)
    words, verbs, names = shared(all_words), shared(all_verbs), shared(all_names)
    sizes = np.maximum(words.diagonal() + names.diagonal(), 1)
    adds_little = words + names >= _CONTAINED_SHARE * np.minimum.outer(sizes, sizes)
    has_action = shared(actions, all_words) > 0
    signs = np.sum([adds_little, has_action | has_action.T, is_same_news], axis=0) + 2 * (shared(figures) > 0)
    in_common = _BY_VERBS * verbs + _BY_NAMES * np.sqrt(names) + _BY_WORDS * np.sqrt(words)
    return np.where(shared(tolls) > 0, 1, logistic(_BASE + _BY_COSINE * cosines + in_common + _BY_SIGN * signs))


def shared(sets: Sequence[Collection[str]], others: Sequence[Collection[str]] = ()) -> Floats:
    """How many members each set has in common with each of the others, or else with each set."""
    members = count_matrix([list(each) for each in (*sets, *others)])[0].astype(np.float32).toarray()
    return np.asarray(members[: len(sets)] @ members[-len(others) :].T)


def is_outdated(statements: Sequence[Statement], days: Sequence[int]) -> Flags:
    """Whether each has a toll other than the latest day's. Within a day, the highest is taken to be the latest."""
    latest: dict[str, tuple[int, int]] = {}
    for statement, day in zip(statements, days, strict=True):
        for kind, count in statement.tolls.items():
            latest[kind] = max(latest.get(kind, (day, count)), (day, count))
    return np.array([any(count != latest[kind][1] for kind, count in each.tolls.items()) for each in statements])
