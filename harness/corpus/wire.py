"""Removing what a news agency adds to a story: datelines, notes to editors and sign-offs."""

import re
from collections.abc import Iterable

from tacbench.text.sentences import is_closed, split_sentences, unwrap

_CAPITALS = r"(?:[A-Z][A-Z.'’-]{2,}|[A-Z]{2}\.?(?= [A-Z]{2}))(?:[ /][A-Z][A-Z.'’-]*){0,4}"
_NAME = r"[A-Z][\w.'’-]*(?: (?:[A-Z][\w.'’-]*|of|de|la|and|\d{1,2})){0,4}"
_REGIONS = rf"(?:, ?(?:the |[a-z]+ern )?(?:{_NAME}|\d{{4}})){{0,3}}"
_BRACKET = r" ?\([A-Z][^()]{0,30}\)"
_AGENCY = r" ?\((?:AP|AFP|CNA|CNN|JP|Reuters|UPI|Xinhua)\)"
_DASH = r"(?: ?(?:--+|—)| [-–_](?= ))"

_DATELINE = re.compile(
    rf"(?:(?:{_CAPITALS}|{_NAME})(?:{_BRACKET})?{_REGIONS}{_AGENCY}(?:{_DASH}|:| ?-)"
    rf"|{_CAPITALS}{_REGIONS}(?:{_BRACKET})?{_DASH}(?= ?[^a-z ]))\s*"
)
# The one form that is removed from a user's own text: it says that the text is newswire.
_AGENCY_DATELINE = re.compile(
    rf"(?:(?P<place>{_CAPITALS}){_REGIONS})?(?P<agency>{_AGENCY})(?:{_DASH}| ?-)\s*(?=[^a-z\s])"
)
# Forms that are safe to remove only from a story's first paragraph, and only from newswire.
_OPENING = re.compile(
    rf"(?:{_CAPITALS}{_REGIONS}(?:{_BRACKET})?:"
    rf"|{_NAME}{_REGIONS} --(?= [A-Z\"](?![^.]* --))"
    rf"|(?:{_CAPITALS}|{_NAME}){_REGIONS} \d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d(?: UTC)?"
    rf"|(?:{_NAME} )?News Service {_CAPITALS}(?:{_DASH})?"
    rf"|{_AGENCY}{_DASH}|--|_)\s*"
)
_NOTICE = re.compile(
    r"""\W*(?:editor'?s'?\ note|eds?\b\.?:|note\ to\ editors|attention\ editors|story\ filed\ by
           |for\ use\ by\ clients|story\ can\ end\ here|(?:begin|end)\ optional
           |optional\ (?:trim|add|material)|distributed\ by\ the|e-?mail:|on\ the\ (?:net|web):|https?://|www\.)
      |(?:\S+\ ){2,4}writes\ for\ the\b|\([^()]*\)$""",
    re.IGNORECASE | re.VERBOSE,
)
# Each opens with a plain word, which is found many times faster than alternatives are.
_SIGN_OFFS = [
    re.compile(r"can(?<=\bcan) be (?:reached|contacted) at\b"),
    re.compile(r"mail(?:(?<=\bemail)|(?<=\be-mail))(?: address is|:)"),
    re.compile(r"contributed(?<=\bcontributed) (?:reporting|to this (?:report|story|article))"),
]
_STAGE_DIRECTION = re.compile(r"\((?:BEGIN|END) [A-Z ]{1,30}\)")
_BULLET = re.compile(r"^(?:--+|[_*•]) ?(?=[A-Z\"])")
_TYPEWRITER = {"``": '"', "''": '"', "`": "'", " _ ": " -- ", "& amp;": "&"}
_LONGEST_DATELINE = 200  # characters; the patterns are tried on no more
_SHORTEST_OPEN_SENTENCE = 15  # words; a shorter paragraph with no full stop is a subhead or a byline


def strip_agency_dateline(paragraph: str) -> str:
    """Removes "OSLO (AP) -- ", but not "ACCESS POINT (AP) -- "."""
    if not (dateline := _AGENCY_DATELINE.match(paragraph, endpos=_LONGEST_DATELINE)):
        return paragraph
    initials = "".join(word[0] for word in (dateline["place"] or "").split())
    return paragraph if f"({initials})" in dateline["agency"] else paragraph[dateline.end() :]


def _strip_dateline(paragraph: str) -> str:
    while dateline := _DATELINE.match(paragraph, endpos=_LONGEST_DATELINE):
        paragraph = paragraph[dateline.end() :]
    return paragraph


def clean_story(paragraphs: Iterable[str]) -> list[list[str]]:
    """The sentences of a newswire story that are prose, by paragraph, in plain punctuation."""
    story: list[list[str]] = []
    for paragraph in unwrap(map(_retype, paragraphs)):
        paragraph = _strip_dateline(paragraph)
        if not any(story) and (opening := _OPENING.match(paragraph)):
            paragraph = _strip_dateline(paragraph[opening.end() :])
        if _is_prose(paragraph):
            sentences = split_sentences(_BULLET.sub("", paragraph))
            story.append([sentence for sentence in sentences if not _is_notice(sentence)])
    return story


def _is_notice(sentence: str) -> bool:
    lowered = sentence.lower()
    return bool(_NOTICE.match(sentence)) or any(sign_off.search(lowered) for sign_off in _SIGN_OFFS)


def _retype(paragraph: str) -> str:
    paragraph = " ".join(_STAGE_DIRECTION.sub("", paragraph).split())
    for typed, meant in _TYPEWRITER.items():
        paragraph = paragraph.replace(typed, meant)
    return paragraph


def _is_prose(paragraph: str) -> bool:
    words = paragraph.count(" ") + 1
    if paragraph.isupper() or not any(map(str.isalpha, paragraph)):
        return False
    return is_closed(paragraph) or words >= _SHORTEST_OPEN_SENTENCE
