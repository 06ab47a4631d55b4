"""Which of the reader's cuts are worth making, alone and together."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, chain, pairwise, repeat
from typing import NamedTuple

from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.guards import may_cut
from tacbench.systems.coverage.reader.words import Sentence, Span
from tacbench.text.words import WORD

CUT_COST = 35  # words' worth, for a sentence that a cut has spoiled
MOST_HAZARD = 0.2  # of one cut
_SLACK = 0.5  # of the room that it frees: what a cut may lose and still be tried, since it may let a sentence fit
_TRIMS_AT_ONCE = 12


class Trim(NamedTuple):
    """Some `cuts` in order, what they should `gain` a summary, and the `hazard` that they spoil the sentence."""

    gain: float = 0
    hazard: float = 0
    cuts: tuple[Span, ...] = ()


class Prices(NamedTuple):
    """What a summary gains from each bigram of stems, and is likely to gain from a word of room."""

    bigrams: Mapping[tuple[str, str], float]
    word: float


def trims(sentence: Sentence, hazards: Mapping[Span, float], prices: Prices) -> list[Trim]:
    """Best first, with the whole sentence among them. No two cuts touch, since each was judged with its neighbours."""
    gains, found = _gains(sentence, hazards, prices), [Trim()]
    for cut in sorted(gains, key=lambda span: span[::-1]):
        found += [
            Trim(each.gain + gains[cut], each.hazard + hazards[cut], (*each.cuts, cut))
            for each in found
            if not each.cuts or each.cuts[-1][1] < cut[0]
        ]
        found[1:] = sorted(found[1:], reverse=True)[:_TRIMS_AT_ONCE]
    return sorted(found, reverse=True)


def _gains(sentence: Sentence, hazards: Mapping[Span, float], prices: Prices) -> dict[Span, float]:
    """The cuts that may pay: each frees room, loses bigrams, makes one new one, and risks a fault."""
    safe = sorted((span for span in hazards if hazards[span] < MOST_HAZARD), key=hazards.__getitem__, reverse=True)
    if not safe:
        return {}
    by_word = list(map(_stems, sentence))
    stems, stems_before = ["", *chain.from_iterable(by_word), ""], [0, *accumulate(map(len, by_word))]
    worth_before = [0, *accumulate(map(prices.bigrams.get, pairwise(stems), repeat(0)))]
    spaces_before = [0, *accumulate(map(str.count, sentence, repeat(" ")))]
    # Of cuts that differ only in a comma, the safest comes last, and stays.
    by_seam = {(stems_before[start], stems_before[end] + 1): (start, end) for start, end in safe}
    gains = {}
    for (left, right), (start, end) in by_seam.items():
        lost = worth_before[right] - worth_before[left] - prices.bigrams.get((stems[left], stems[right]), 0)
        freed = spaces_before[end] - spaces_before[start] + (start == 0)
        gain = prices.word * (freed - CUT_COST * hazards[start, end]) - lost
        if gain > -prices.word * (1 + _SLACK * freed) and may_cut(sentence, (start, end)):
            gains[start, end] = gain
    return gains


@lru_cache(maxsize=1 << 16)
def _stems(word: str) -> tuple[str, ...]:
    return tuple(map(stem_of, WORD.findall(word)))
