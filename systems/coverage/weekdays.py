"""Writes weekdays as dates, since a summary is read long after the day of its articles."""

import datetime
import re

from tacbench.systems.coverage.word_classes import IRREGULAR_PASTS, PREPOSITIONS, either, is_quoted
from tacbench.text.calendar import MONTHS, WEEKDAYS

_FARTHEST_BACK = 4  # days; a weekday further back is as likely to be the one ahead

_NAMED_DAY = either(" ".join([*WEEKDAYS, "today", "yesterday"]))
_DAY = re.compile(
    rf"(?P<on>\b[Oo]n )?(?:\b(?:[Ee]arly|[Ll]ate|earlier) )?(?P<day>{_NAMED_DAY})"
    r"(?: (?:morning|afternoon|evening|night)\b)?(?![-'’/])"
)
_PAST = re.compile(either(f"{IRREGULAR_PASTS} was were [a-z]{{2,}}ed"))
_FUTURE = re.compile(either("will would shall scheduled expected due planned plans? next until set could may to"))
_QUALIFIED = re.compile(
    either(
        "last this that a an the each every one following previous first second third or and than same spen[dt] "
        "Black Bloody Easter Good Palm Super"
    )
    + " $|[\\d.] $",
    re.IGNORECASE,
)
_GOVERNED = re.compile(either("since until till by from through to of for before after") + " $", re.IGNORECASE)
_SUBJECTS = "the a an it he she they his its their"
_CLAUSE = re.compile(" " + either(_SUBJECTS))
_LINKS = f"that and as when while but {_SUBJECTS}"
_GOES_ON = re.compile(r"[,.]|$| " + either(rf"{PREPOSITIONS} {IRREGULAR_PASTS} {_LINKS} \d+ [a-z]+ing [a-z]+ed"))
_HAS_DATE = re.compile(r",? \(?(?:\d+ )?[A-Z][a-z]+\.? \d")


def with_dates(sentence: str, written: datetime.date | None) -> str:
    """Rewrites a sentence's one weekday as a date, if it plainly means one of the last few days and is not quoted."""
    if not written or "day" not in sentence:
        return sentence
    found, *others = [*_DAY.finditer(sentence), None]
    if not found or len(others) > 1:
        return sentence
    before, after = sentence[: found.start()], sentence[found.end() :]
    days_back = {"today": 0, "yesterday": 1}.get(found["day"])
    if days_back is None:
        days_back = (written.weekday() - WEEKDAYS.index(found["day"])) % 7
    is_adverb = _GOES_ON.match(after) and not (
        _HAS_DATE.match(after) or (not found["on"] and _QUALIFIED.search(before))
    )
    if days_back > _FARTHEST_BACK or not is_adverb or not _is_past(before, after) or is_quoted(before):
        return sentence
    day = written - datetime.timedelta(days_back)
    on = "" if _GOVERNED.search(before) else "on " if before else "On "
    # Before a clause, as in "said on May 2, 2021 it will", a comma would be stray once the date was trimmed.
    comma = "," * (after.startswith(" ") and not (before and _CLAUSE.match(after)))
    return f"{before}{on}{MONTHS[day.month - 1]} {day.day}, {day.year}{comma}{after}"


def _is_past(before: str, after: str) -> bool:
    """Tells whether the nearest verb before the day, or else the first after it, is in the past."""
    *earlier, since_verb = _PAST.split(before)
    if earlier:
        return not _FUTURE.search(since_verb) and not _FUTURE.search(" ".join(before.split()[-4:]))
    until_verb, *later = _PAST.split(after)
    return bool(later) and not _FUTURE.search(before + until_verb)
