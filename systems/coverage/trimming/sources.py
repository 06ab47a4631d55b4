"""Cuts of "officials said": from a plain report of fact, but never from an allegation or an opinion."""

import re
from collections.abc import Iterator, Sequence

from tacbench.systems.coverage.english import either
from tacbench.systems.coverage.grammar import SAYING_VERBS, Tagged, is_complete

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
    ),
    re.IGNORECASE,
)
_NAMED_DOER = re.compile(
    either("[A-Z][a-z]+ he she") + r",? (?:\d+, |had |then )?" + either("killed attacked beat drove set posed lured")
)
# A quotation needs its speaker, and the source may govern a second clause.
_ENTANGLED = re.compile(r'"|Ch|,C')

_LAST_PHRASE = re.compile(r",[^,\"]+(?=\.$)")
_FIRST_PHRASE = re.compile(r"([TDUN'FP]{1,10}Z*,?V)(?:P?Z+,?)?(?:h(?=[TDUN9P])|(?=[TD9][^,Ch]*V))|Pt[^,V]+,(?=[TD9])")


def closing_source(words: Sequence[str], tags: str) -> range | None:
    """The place of ", officials said" or ", according to a survey"."""
    found = _LAST_PHRASE.search(tags)
    if not found or not is_complete(tags[: found.start()]):
        return None
    phrase = words[found.start() : found.end()]
    is_said = not SAYING_VERBS.isdisjoint(phrase) and found[0].count("V") == 1 and found[0][1] in "TDUNVp9"
    splits_name = re.match("U,U+C", tags[found.start() - 1 :])
    return range(*found.span()) if (is_said and not splits_name) or phrase[1] == "according" else None


def sources(sentence: Tagged, closing: range | None) -> Iterator[range]:
    words = sentence.lowered
    for source in filter(None, [closing, _opening_source(words, sentence.tags)]):
        if _is_plain_report(sentence.without(source), words[source.start : source.stop]):
            yield source


def _opening_source(words: Sequence[str], tags: str) -> range | None:
    if not (found := _FIRST_PHRASE.match(tags)):
        return None
    is_source = words[found.end(1) - 1] in SAYING_VERBS - {"told"} if found[1] else words[0] == "according"
    return range(found.end()) if is_source else None


def _is_plain_report(claim: Tagged, source: Sequence[str]) -> bool:
    """Whether the claim may be stated without the source, whose words are in lower case."""
    who, text = " ".join(source), claim.text
    is_neutral = _NEUTRAL_SOURCE.search(who) and not _PARTISAN_SOURCE.search(who)
    return bool(is_neutral) and not (
        _ALLEGATION.search(text) or _NAMED_DOER.search(text) or _ENTANGLED.search(claim.tags)
    )
