"""What no cut may take, whatever the reader makes of it, since the sentence would claim more than its article."""

import re

from tacbench.systems.coverage.english import SAYING, either, is_quoted, word_set
from tacbench.systems.coverage.reader.words import Sentence, Span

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


def may_cut(sentence: Sentence, span: Span) -> bool:
    """No cut takes a negation, a hedge, part of a quotation, the limit of a claim, or the source of a doubtful one."""
    start, end = span
    before, cut, after = "".join(sentence[:start]), "".join(sentence[start:end]), "".join(sentence[end:])
    if is_quoted(before) or is_quoted(before + cut) or _QUALIFIER.search(cut):
        return False
    if not _SET_OFF.match(cut) and _LIMITED.search(before.rpartition(", ")[2]):
        return False
    return _ATTRIBUTING.isdisjoint(cut.lower().replace(",", " ").split()) or _is_plain_report(before + after, cut)


def _is_plain_report(claim: str, source: str) -> bool:
    """Whether the claim may be stated without its source, as an allegation or an opinion may not."""
    is_neutral = _NEUTRAL_SOURCE.search(source.lower()) and not _PARTISAN_SOURCE.search(source.lower())
    return bool(is_neutral) and not (_ALLEGATION.search(claim) or _NAMED_DOER.search(claim))
