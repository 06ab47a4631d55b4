"""Chooses which of the reader's cuts to make: those that pay, and leave the sentence claiming no more than it did."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, chain, pairwise, repeat
from typing import NamedTuple

from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.spans import Sentence, Span
from tacbench.systems.coverage.word_classes import SAYING, either, is_quoted, word_set
from tacbench.text.words import WORD

CUT_COST = 35  # words' worth, for a sentence that a cut has spoiled
MOST_HAZARD = 0.2  # of one cut
_SLACK = 0.5  # of the room that it frees: what a cut may lose and still be tried, since it may let a sentence fit
_TRIMS_AT_ONCE = 12

_QUALIFIER = re.compile(
    r"(?!May \d)"
    + either(
        "not no never neither nor none nothing without cannot alleged allegedly reportedly apparently possible "
        "possibly perhaps probably likely unless if whether except only suspected purported purportedly unconfirmed "
        "may might could claim claims claimed claiming deny denies denied denying rarely seldom hardly barely usually "
        "occasionally sometimes almost until"
    )
    + "|n['’]t",
    re.IGNORECASE,
)
# A denial, a demand, a promise or a superlative is not true with less detail, as a plain report is.
_LIMITED = re.compile(
    either(
        r"not no never nor none without cannot only should must will would urged asked legal illegal bann?(?:s|ed)? "
        r"allowed first most (?:the|s)\s\w{3,}est"
    )
    + "|n['’]t"
)
_SET_OFF = re.compile(r" ?(?:[,;(—]|--)")
_ATTRIBUTING = word_set(
    f"{SAYING} according saying quoted citing heard testified argued insisted contends maintains allege alleges believe"
)
_NEUTRAL_SOURCE = re.compile(
    either(
        r"officials? authorities reports? stud(?:y|ies) survey statement researchers scientists experts agency "
        r"newspaper daily media radio television ministry department administration center centre service "
        r"organi[sz]ation institute bureau police rescuers doctors statistics figures data forecasters"
    )
)
_PARTISAN_SOURCE = re.compile(
    either(r"prosecut\w+ lawyers? attorneys? defen[sc]e critics? opposition rebels? company activists? witness\w*")
    + "|anonym"
)
_ALLEGATION = re.compile(
    either(
        r"accus\w+ alleg\w+ blam\w+ claim\w* suspect\w* guilt\w* innocent lie[ds]? responsib\w+ fault negligen\w+ "
        r"murder\w* stole\w* steal\w* rap(?:e|ed|ing) abus\w+ fraud\w* brib\w+ corrupt\w* illegal\w* tortur\w+ "
        r"plot\w* conspir\w+ link\w* behind shot stabbed fired terroris\w+ fail\w* violat\w+ hid\w* knew "
        r"should must ought need\w* will would believe\w* best worse wrong intend\w* tried wanted plann\w+ involve\w*"
    )
    + '|["“”]',
    re.IGNORECASE,
)
_NAMED_DOER = re.compile(
    either("[A-Z][a-z]+ he she") + r",? (?:\d+, |had |then )?" + either("killed attacked beat drove set posed lured")
)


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
    """Ranks combinations of cuts, best first, with the whole sentence among them.

    No two cuts touch, since the reader judged each with its neighbours in place.
    """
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
    """Prices each cut that may pay: it frees room, loses bigrams, makes one new bigram, and risks a fault."""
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


def may_cut(sentence: Sentence, span: Span) -> bool:
    """Forbids a cut of a negation, a hedge, part of a quotation, a claim's limit, or a doubtful claim's source."""
    start, end = span
    before, cut, after = "".join(sentence[:start]), "".join(sentence[start:end]), "".join(sentence[end:])
    if is_quoted(before) or is_quoted(before + cut) or _QUALIFIER.search(cut):
        return False
    if not _SET_OFF.match(cut) and _LIMITED.search(before.rpartition(", ")[2]):
        return False
    return _ATTRIBUTING.isdisjoint(cut.lower().replace(",", " ").split()) or _is_plain_report(before + after, cut)


def _is_plain_report(claim: str, source: str) -> bool:
    """Tells whether the claim may be stated without its source, as an allegation or an opinion may not."""
    is_neutral = _NEUTRAL_SOURCE.search(source.lower()) and not _PARTISAN_SOURCE.search(source.lower())
    return bool(is_neutral) and not (_ALLEGATION.search(claim) or _NAMED_DOER.search(claim))
