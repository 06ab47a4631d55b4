"""The place, date and agency with which a news story opens."""

import re

_CAPITALS = r"(?:[A-Z][A-Z.'’-]{2,}|[A-Z]{2}\.?(?= [A-Z]{2}))(?:[ /][A-Z][A-Z.'’-]*){0,4}"
_NAME = r"[A-Z][\w.'’-]*(?: (?:[A-Z][\w.'’-]*|of|de|la|and|\d{1,2})){0,4}"
_REGIONS = rf"(?:, ?(?:the |[a-z]+ern )?(?:{_NAME}|\d{{4}})){{0,3}}"
_BRACKET = r" ?\([A-Z][^()]{0,30}\)"
_AGENCY = r" ?\((?:AP|AFP|CNA|CNN|JP|Reuters|UPI|Xinhua)\)"
_DASH = r"(?: ?(?:--+|—)| [-–_](?= ))"

_DATELINE = (
    rf"(?:(?:{_CAPITALS}|{_NAME})(?:{_BRACKET})?{_REGIONS}{_AGENCY}(?:{_DASH}|:| ?-)"
    rf"|{_CAPITALS}{_REGIONS}(?:{_BRACKET})?{_DASH}(?= ?[^a-z ]))\s*"
)
# Forms that are safe to remove only from a story's first paragraph, and only from newswire.
_OPENING = (
    rf"(?:{_CAPITALS}{_REGIONS}(?:{_BRACKET})?:"
    rf"|{_NAME}{_REGIONS} --(?= [A-Z\"](?![^.]* --))"
    rf"|(?:{_CAPITALS}|{_NAME}){_REGIONS} \d{{4}}-\d\d-\d\d \d\d:\d\d:\d\d(?: UTC)?"
    rf"|(?:{_NAME} )?News Service {_CAPITALS}(?:{_DASH})?"
    rf"|{_AGENCY}{_DASH}|--|_)\s*"
)
# The one form that is removed from a user's own text: it says that the text is newswire.
_AGENCY_DATELINE = rf"(?:(?P<place>{_CAPITALS}){_REGIONS})?(?P<agency>{_AGENCY})(?:{_DASH}| ?-)\s*(?=[^a-z\s])"
_LONGEST = 1000  # characters that are searched, however long the paragraph


def agency_dateline(paragraph: str) -> str:
    """An opening such as "OSLO (AP) -- ", which "ACCESS POINT (AP) -- " is not. Empty if there is none."""
    if not (dateline := _match(_AGENCY_DATELINE, paragraph)):
        return ""
    initials = "".join(word[0] for word in (dateline["place"] or "").split())
    return "" if f"({initials})" in dateline["agency"] else dateline[0]


def without_datelines(paragraph: str, opens_story: bool) -> str:
    """A paragraph of newswire, less its datelines of any form."""
    while dateline := _match(_DATELINE, paragraph):
        paragraph = paragraph[dateline.end() :]
    if opens_story and (opening := _match(_OPENING, paragraph)):
        return without_datelines(paragraph[opening.end() :], opens_story=False)
    return paragraph


def _match(pattern: str, paragraph: str) -> re.Match[str] | None:
    """The patterns are slow to compile, which a command that reads no documents is spared."""
    return re.match(pattern, paragraph[:_LONGEST])
