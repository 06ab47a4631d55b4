"""Dropping "officials said": from a plain report of fact, but never from an allegation or an opinion."""

import re
from collections.abc import Iterator

from tacbench.systems.coverage.dates import DATE
from tacbench.systems.coverage.english import FINITE_VERB, capitalized, either
from tacbench.systems.coverage.trimming.guards import DAY, IN_PHRASE, SAID, is_clause, is_expendable

_TRAILING = re.compile(rf", (?:according to {IN_PHRASE}+|(?:{IN_PHRASE}{{1,70}} )?{SAID}(?: {IN_PHRASE}{{1,70}})?)\.$")
_LEADING = re.compile(
    rf"According to {IN_PHRASE}+, (?=(?:the|a|an|about|more|at|some|\d+) )"
    rf"|{IN_PHRASE}{{1,60}}? (?:said|say|says|reported|announced|confirmed)(?: (?:on )?(?:{DAY}|{DATE.pattern},?))?"
    r"(?: that (?!\w+ed\b|was|is)| (?=(?:the|a|an|at least|more than|about) ))"
)

_NEUTRAL_SOURCE = re.compile(
    either(
        r"officials? authorities reports? stud(?:y|ies) survey statement researchers scientists experts agency "
        r"newspaper daily media radio television ministry department administration center centre service "
        r"organi[sz]ation institute bureau police rescuers doctors statistics figures data forecasters xinhua"
    ),
    re.IGNORECASE,
)
_PARTISAN_SOURCE = re.compile(
    either(r"prosecut\w+ lawyers? attorneys? defen[sc]e critics? opposition rebels? company activists? witness\w*")
    + "|the officials|anonym",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"(?<!, )\b\d+\b(?!, \d{4})")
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
# The source may govern a second clause, or its "said" may be the sentence's own verb.
_ENTANGLED = re.compile(r'["“]| and that |, and ')


def without_source(sentence: str) -> Iterator[str]:
    for found in filter(None, [_TRAILING.search(sentence), _LEADING.match(sentence)]):
        source = found[0]
        claim = sentence[: found.start()].removesuffix(".") + "." if found.start() else sentence[found.end() :]
        is_neutral = (_NEUTRAL_SOURCE.search(source) or _FIGURE.search(claim)) and not _PARTISAN_SOURCE.search(source)
        is_fact = not any(sign.search(claim) for sign in (_ALLEGATION, _NAMED_DOER, _ENTANGLED))
        if (
            is_neutral
            and is_fact
            and len(FINITE_VERB.findall(source)) <= 1
            and is_expendable(source)
            and is_clause(claim)
        ):
            yield capitalized(claim)
