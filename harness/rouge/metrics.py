"""The members of the ROUGE family, and their names."""

import re
from functools import cache
from typing import NamedTuple

from tacbench.errors import InputError


class NGrams(NamedTuple):
    """ROUGE-N."""

    length: int


class SkipBigrams(NamedTuple):
    """ROUGE-S and SU: pairs with at most `gap` words between them, or any number if it is None."""

    gap: int | None
    with_unigrams: bool


class Subsequence(NamedTuple):
    """ROUGE-L of the whole text or, by sentence, Lsum: the Perl's L."""

    by_sentence: bool


class WeightedSubsequence(NamedTuple):
    """ROUGE-W."""

    weight: float


Metric = NGrams | SkipBigrams | Subsequence | WeightedSubsequence

LARGEST_WEIGHT = 5  # the weight is applied twice, and a larger one can overflow

_NAME = re.compile(r"rouge[-_]?([1-9]\d?|l|lsum|su?(?:\d{1,4}|\*)|w-?\d(?:\.\d+)?)")


def standard_name(typed: str) -> str:
    """Spells a metric's name our way: ROUGE-2 and rouge2 become rouge-2."""
    if not (name := _NAME.fullmatch(str(typed).lower())):
        raise InputError(
            f"unknown metric {typed!r}; use rouge-1, rouge-2 and so on, rouge-l, rouge-lsum, rouge-w-1.2, "
            "rouge-s4 or rouge-su4"
        )
    return "rouge-" + re.sub("^w-?", "w-", name[1])


@cache
def parse_metric(name: str) -> Metric:
    kind = standard_name(name).removeprefix("rouge-")
    if kind.isdigit():
        return NGrams(int(kind))
    if kind.startswith("l"):
        return Subsequence(by_sentence=kind == "lsum")
    if kind.startswith("s"):
        return SkipBigrams(None if "*" in kind else int(kind.lstrip("su")), with_unigrams="u" in kind)
    if not 0 < (weight := float(kind.removeprefix("w-"))) <= LARGEST_WEIGHT:
        raise InputError(f"{name}: the weight must be above 0 and at most {LARGEST_WEIGHT}")
    return WeightedSubsequence(weight)
