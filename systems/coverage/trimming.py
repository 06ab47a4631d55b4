"""Shorter versions of a sentence, made by deleting what it can do without.

There is no parser, so each rule asks for plain signs, and leaves the sentence alone when in doubt.
"""

import re
from collections.abc import Iterator

from tacbench.systems.coverage.dates import DATE
from tacbench.systems.coverage.english import (
    AUXILIARIES,
    FINITE_VERB,
    IRREGULAR_PASTS,
    NEGATION,
    PREPOSITIONS,
    SAYING,
    WEEKDAYS,
    either,
    is_quoted,
)
from tacbench.systems.coverage.readability import capitalized, stands_alone
from tacbench.text.length import count_words

MOST_VARIANTS = 48
_SHORTEST_CLAUSE = 7  # words

_VERB = either(f"{AUXILIARIES} {IRREGULAR_PASTS} says [a-z]{{2,}}ed")
_SAID = either(SAYING)
_PHRASE = r"(?:[^,;\"“”]|(?<=\d),(?=\d)|(?<=\d),(?= \d{4}\b))"  # one character; a comma only inside a number or date
_DAY = rf"(?:{either(WEEKDAYS)}(?: (?:morning|afternoon|evening|night))?|today|yesterday)"

_HEDGE = re.compile(
    either(r"alleged\w* reportedly apparently possibl[ey] perhaps probably likely unless if whether except only")
    + "|" + either(r"suspected purported\w* unconfirmed may might could claim\w* den(?:y|ies|ied|ying)")
)  # fmt: skip
_ALLEGATION = re.compile(
    either(
        r"accus\w+ alleg\w+ blam\w+ claim\w* suspect\w* guilt\w* innocent lie[ds]? responsib\w+ fault negligen\w+ "
        r"murder\w* stole\w* steal\w* rap(?:e|ed|ing) abus\w+ fraud\w* brib\w+ corrupt\w* illegal\w* tortur\w+ "
        r"plot\w* conspir\w+ link\w* behind shot stabbed fired terroris\w+ fail\w* violat\w+ hid\w* knew "
        r"should must ought need\w* will would believe\w* best worse wrong intend\w* tried wanted plann\w+ involve\w*"
    ),
    re.IGNORECASE,
)
_NEUTRAL_SOURCE = re.compile(
    either(
        r"officials? authorities reports? stud(?:y|ies) survey statement researchers scientists experts agency "
        r"newspaper daily media radio television ministry department administration center centre service "
        r"organi[sz]ation institute bureau police rescuers doctors statistics figures data forecasters xinhua"
    ),
    re.IGNORECASE,
)
_FIGURE = re.compile(r"(?<!, )\b\d+(?!\d*, \d{4})")
_PARTISAN = re.compile(either(r"prosecut\w+ lawyers? attorneys? defen[sc]e critics? opposition rebels? company"), re.I)
_NAMED_DOER = re.compile(rf"{either('[A-Z][a-z]+ he she')},? (?:\d+, |had |then )?{either('killed attacked beat drove set')}")

_TRAILING_SOURCE = re.compile(
    rf", (?:according to {_PHRASE}+|(?:{_PHRASE}{{1,70}} )?{_SAID}(?: (?:{_PHRASE}{{1,60}}|{_PHRASE}*{DATE.pattern}{_PHRASE}*))?)\.$"
)
_LEADING_SOURCE = re.compile(
    rf"According to {_PHRASE}+, (?=(?:the|a|an|about|more|at|some|\d+) )"
    rf"|{_PHRASE}{{1,60}}? (?:said|say|says|reported|announced|confirmed)(?: (?:on )?(?:{_DAY}|{DATE.pattern},?))?"
    r"(?: that (?!\w+ed\b|was|is)| (?=(?:the|a|an|at least|more than|about) ))"
)

# What can go from anywhere in a sentence.
_ASIDES = [
    re.compile(pattern)
    for pattern in (
        r" \([^()]*\)",
        r"(?<=[a-z]), \d{1,2},(?= [a-z])(?! and| who| of| a | an | the )",  # an age
        r" -- [^-]{1,120} --(?= [a-z])",
        rf"(?<!^The)(?<! the), (?:who|which|whose) {_PHRASE}+,(?= (?:also )?{_VERB})",
        rf"(?<=[a-z]), (?:a|an|the|one of|including|known as|also known as) {_PHRASE}+,(?= (?:also )?{_VERB})",
        rf"(?<=[a-z]) (?:(?:early|late|earlier) )?(?:on )?{_DAY}(?=[,.]| (?:that|{either(PREPOSITIONS)}|when|as|and)\b)",
        rf"(?<=[a-z]) on {DATE.pattern}(?:,(?= (?:that|{either(PREPOSITIONS)}|when|as|the|a|{_VERB})\b)|(?=\.$))",
        rf"(?<=\d), \d{{4}}(?:,(?= (?:that|{either(PREPOSITIONS)}|when|as|the|a|{_VERB})\b)|(?=\.$))",
        rf"(?<=said) here\b|(?<=ed) here\b|(?<=[a-z]) (?:also|already|currently)(?= {_VERB})",
        rf"(?<=[a-z]), [A-Z][a-z.]+(?: [A-Z][a-z]+)?,(?= (?:{either(PREPOSITIONS)}|{_VERB}))",  # a place's region
        rf"(?<=[a-z]), [DR]-[A-Z][A-Za-z.]+,(?= {_VERB})",
        rf" {either('really actually simply officially formally successfully recently quickly finally eventually immediately')}(?= [a-z])",
        rf"(?<=said) (?:in|at) an? (?:\w+ )?(?:statement|interview|report|(?:news|press) (?:conference|release))(?=\.$| that| on )",
        r"(?<=said) that(?= (?:the|a|an|it|he|she|they|[A-Z]\w+) )",
        rf"^(?:(?:Last|This|Earlier this) (?:week|month|year)|Currently|Recently|So far|In recent \w+|At present), ",
        rf"^(?:On |Early |Late )?(?:{_DAY}|{DATE.pattern}), (?=[a-zA-Z])",
    )
]
_PARTICIPLE_END = re.compile(either("announced published released issued reached held made filed") + "$")
_NEEDS_WHAT_FOLLOWS = re.compile(
    either(f"{PREPOSITIONS} {AUXILIARIES} a an the and or but last next this that every as early late so such") + "$",
    re.IGNORECASE,
)

# Where a sentence can end early.
_TAIL = re.compile(
    r", (?:which|who|where|including|such as|especially|particularly|mostly|with|after|as|while|when|because|making"
    rf"|(?!according|during|nothing|something|morning|evening|spring|beijing)[a-z]{{3,}}ing|and {_VERB}"
    rf"|and (?:the|a|an|it|he|she|they|some|many|more|at least) (?=(?:\S+ ){{0,3}}{_VERB})|the (?:\w+st|first) )\b"
    r"|; | -- | (?:after|when|while|because|amid|during|despite|in an? (?:effort|attempt|bid)) (?=\w)"
    r"|, (?:an?|the|one of) (?=[^,]+\.$)| (?:in|near|at) (?=(?:the )?(?:\w+ern |central )?[A-Z][^,]{0,40}\.$)"
)
_OPEN_CLAUSE = re.compile(either("Although Though While When After Before If As Because Since Despite With Even Unless Once"))
_SUBORDINATE = re.compile(either("that who which whose when whether how what why where if"))
_BOUND_TO_TAIL = re.compile(
    either(
        r"seconds? minutes? hours? days? weeks? months? years? decades? shortly soon just even long immediately "
        r"named look\w* \w+ed based born held is are was were lives? lies? remains? stays? \w+est first only most role part interest comes? came began occurred happened started partly largely mainly time moment point"
    )
    + "$"
)


def variants(sentence: str) -> list[str]:
    """The sentence and its trimmed versions, those with the fewest cuts first."""
    found = [sentence]
    for version in found:
        for shorter in (*_inner_clauses(version), *_without_source(version), *_without_tail(version), *_without_aside(version)):
            if len(found) < MOST_VARIANTS and shorter not in found and stands_alone(shorter):
                found.append(shorter)
    return found


_RELATIVE = re.compile(rf"(?P<subject>(?:The )?(?:[A-Z][\w.'-]+ ){{0,5}}[A-Z][\w'-]+)(?:, \d\d?)?, (?:who|which) (?P<rest>{_VERB}{_PHRASE}+), (?:also )?{_VERB}")
_SECOND = re.compile(rf"(?:, and |, but |; )(?=(?:the|a|an|more than|at least|about|some|many|[A-Z]\w+|\d\S*) (?:[^\s,]+ ){{0,3}}{_VERB})")


def _inner_clauses(sentence: str) -> Iterator[str]:
    """Clauses that are sentences in themselves: "Kim, who led it, said..." has "Kim led it." """
    if re.search(f"{_SAID}|according to", sentence, re.I) or _HEDGE.search(sentence):
        return
    if found := _RELATIVE.match(sentence):
        yield f"{found['subject']} {found['rest']}."
    if (found := _SECOND.search(sentence)) and "," not in (head := sentence[: found.start()]) and _is_clause(head):
        if not (is_quoted(head) or _SUBORDINATE.search(head)) and _is_expendable(head):
            yield capitalized(sentence[found.end() :])


def _without_source(sentence: str) -> Iterator[str]:
    """ "Officials said" can go from a plain report of fact, but not from an allegation or an opinion."""
    for found in filter(None, [_TRAILING_SOURCE.search(sentence), _LEADING_SOURCE.match(sentence)]):
        claim = sentence[: found.start()] + "." if found.start() else capitalized(sentence[found.end() :])
        is_neutral = (_NEUTRAL_SOURCE.search(found[0]) or _FIGURE.search(claim)) and not _PARTISAN.search(found[0])
        is_fact = not (_ALLEGATION.search(claim) or _NAMED_DOER.search(claim) or re.search('["“]', claim))
        is_only_source = len(FINITE_VERB.findall(found[0])) <= 1 and not re.search(r" and that |, and ", claim)
        if is_neutral and is_fact and is_only_source and _is_expendable(found[0]) and _is_clause(claim):
            yield claim.replace("..", ".")


def _without_aside(sentence: str) -> Iterator[str]:
    for pattern in _ASIDES:
        for found in pattern.finditer(sentence):
            before = sentence[: found.start()]
            # Between two verbs, a comma pair may be an item of a list.
            is_in_doubt = found[0].endswith(",") and found[0][2].isalpha() and found[0][0] == "," and (
                "," in before or FINITE_VERB.search(before)
            )
            # "A deal announced Tuesday" cannot end at "announced".
            is_in_doubt = is_in_doubt or (_PARTICIPLE_END.search(before) and not re.search(f", {_PHRASE}*{_SAID}$", before) and (found.end() == len(sentence) - 1 or FINITE_VERB.search(before.rpartition(" ")[0])))
            if _is_expendable(found[0]) and not (is_in_doubt or _NEEDS_WHAT_FOLLOWS.search(before) or is_quoted(before)):
                yield capitalized(before + sentence[found.end() :])


def _without_tail(sentence: str) -> Iterator[str]:
    for found in _TAIL.finditer(sentence):
        head, tail = sentence[: found.start()], sentence[found.start() :]
        is_bound = _BOUND_TO_TAIL.search(head) or _NEEDS_WHAT_FOLLOWS.search(head) or head.endswith(",")
        has_source = re.search(f"{_SAID}|according to", tail)
        # The sentence's own verb may lie beyond an aside that only looks like a tail.
        resumes = re.search(rf"(?:,| --) (?:\w+ly |also )?{_VERB}", tail[2:]) or (" -- " in tail[2:] or " -- " in head)
        is_conditional = found[0][0] == " " and found[0] != " -- " and (NEGATION.search(head) or _HEDGE.search(head))
        if _is_clause(head) and _is_expendable(tail) and not (is_bound or has_source or resumes or is_conditional or is_quoted(head)):
            yield head.removesuffix(".") + "."


def _is_clause(text: str) -> bool:
    """Whether the text plainly has a main verb, and a verb for its last subordinate clause."""
    if _OPEN_CLAUSE.match(text):
        text = text.partition(", ")[2]
    parts = _SUBORDINATE.split(text)
    has_verbs = FINITE_VERB.search(parts[0]) and FINITE_VERB.search(parts[-1])
    after_said = re.split(_SAID, text)
    return bool(has_verbs and FINITE_VERB.search(after_said[-1])) and count_words(text) >= _SHORTEST_CLAUSE


def _is_expendable(text: str) -> bool:
    return not (NEGATION.search(text) or _HEDGE.search(text))
