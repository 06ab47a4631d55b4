"""Whether a sentence can stand in a summary, away from its article."""

import re

from tacbench.systems.coverage.english import FINITE_VERB, SAYING, capitalized, either
from tacbench.text.length import count_words

FEWEST_WORDS = 6

_CONNECTIVE = re.compile(
    r"(?:(?:But|And|Yet|So(?! far| many| much))(?: also)?,?|(?:However|Meanwhile|Also|Still|Moreover|Furthermore"
    r"|Nevertheless|Nonetheless|Indeed|Instead|In addition|In fact|In the meantime|For example|For instance"
    r"|At the same time|Separately|Additionally|Of course|Thus|Therefore|Besides|Elsewhere|Now|Then|Finally"
    r"|As a result|In all|Overall),) "
)
_LEANS_ON_CONTEXT = re.compile(
    either("He She It They His Her Its Their Them This That These Those Such Both Neither Others Another Or Nor Here")
    + "|(?:First|Second|Third|Afterwards?|Later|Earlier|Otherwise|Similarly|Likewise),"
    + r"|\w+ the same "
    + rf"|(?:[^,]{{1,60}}, ){either('he she they it his her their its')}"
    + rf"|(?:\w+ ){{1,2}}{either('he she they them him his her their this these those')}"
)
_UNKNOWN_SPEAKER = re.compile(rf"{either('he she they it')} (?:also )?{either(SAYING)}\W*$")
_BARE_SPEAKER = re.compile(rf"(?:^|[,”\"] )([A-Z][a-z]+) (?:also )?{either(SAYING)}")
_PERSONAL = re.compile(either("I me my [Ww]e us [Oo]ur [Yy]ou [Yy]our"))
_QUOTATION = re.compile('"[^"]*"|“[^“”]*”')
_NOT_PROSE = re.compile(
    r"""\.\.\.|\. \.|[_*|@<>{}\[\]]|://|\bwww\.|^[^,]{0,30}:|: [A-Z]"""
    r"""|^(?:[A-Z',-]+ ){3}|[a-z][.?]["”] [A-Z]|Photo Service"""
)
_ENDS_IN_ABBREVIATION = re.compile(r"\b(?:No|Nos|St|Mt|Ft|Mr|Mrs|Ms|Dr|Lt|vs?|[A-Z](?<![A-Z]\.[A-Z]))\.$")
_CAPTION = re.compile(
    r"^(?:(?:Text|Excerpts?|Highlights|Facts|Chronology|A list|A look) (?:of|from|at|about)"
    r"|Following (?:is|are)) |[\"”] -- [A-Z]"
)
_SLIP = re.compile(r"according to [^,]* (?:said|announced|reported)\.$|[a-z]\.\d|\d, \d{3}\b|\w- [A-Z]")
_HERE = re.compile(either("here"))
_PRESENT_VERB = re.compile(r"[a-z]s (?:[a-z]+ )")


def without_connective(sentence: str) -> str:
    """A word like "However" answers a sentence that the summary may not have."""
    while found := _CONNECTIVE.match(sentence):
        sentence = capitalized(sentence[found.end() :])
    return sentence.replace(", however,", "").replace(", meanwhile,", "")


def stands_alone(sentence: str) -> bool:
    narration = _QUOTATION.sub("", sentence)
    is_whole = (sentence[0].isupper() or sentence[0].isdigit()) and sentence.rstrip('"”').endswith(".")
    is_balanced = not re.search('["“”]', narration) and sentence.count("(") == sentence.count(")")
    return (
        is_whole
        and is_balanced
        and count_words(narration) >= max(FEWEST_WORDS, count_words(sentence) / 2)
        and bool(FINITE_VERB.search(narration) or _PRESENT_VERB.search(narration))
        and not (_LEANS_ON_CONTEXT.match(sentence) or _PERSONAL.search(narration))
        and not any(fault.search(sentence) for fault in (_UNKNOWN_SPEAKER, _NOT_PROSE, _ENDS_IN_ABBREVIATION))
    )


def is_flawed(sentence: str) -> bool:
    """Faults that a trim may remove: a caption, a slip of the wire, or a "here" that only the dateline explains."""
    return bool(_CAPTION.search(sentence) or _SLIP.search(sentence) or _HERE.search(_QUOTATION.sub("", sentence)))


def bare_speaker(sentence: str) -> str:
    """A speaker who is given one name only, as articles do after a first mention."""
    found = _BARE_SPEAKER.search(sentence)
    return found[1] if found else ""
