"""Writing weekdays as dates, since a summary is read long after the day of its articles."""

import datetime
import re

from tacbench.systems.coverage.english import MONTHS, PREPOSITIONS, WEEKDAYS, either

_DAYS, _MONTHS = WEEKDAYS.split(), MONTHS.split()
_FARTHEST_BACK = 4  # days; a weekday further back is as likely to be the one ahead

_WEEKDAY = re.compile(rf"(?P<before>\S+ )?(?P<day>{either(WEEKDAYS)})(?![-'’/])(?P<after>,? \w+)?")
_FUTURE = re.compile(either("will would shall scheduled expected due planned plans? next until set to be could may"))
_PART_OF_DAY = re.compile(either("morning afternoon evening night"))
_QUALIFIES = re.compile(either("last this that a an the each every one following previous early late or and"), re.I)
_PREPOSITION = re.compile(either(f"{PREPOSITIONS} as"), re.IGNORECASE)
_STARTS_PHRASE = re.compile(
    either(f"{PREPOSITIONS} that the a an and as when while but it he she they his its their [a-z]+ing [a-z]+ed")
)

DATE = re.compile(rf"{either(MONTHS)} \d{{1,2}}, \d{{4}}")


def with_dates(sentence: str, written: datetime.date | None) -> str:
    """Only a weekday that plainly means one of the last few days is rewritten, and never in a quotation."""
    found = _WEEKDAY.search(sentence)
    if not (written and found) or _FUTURE.search(sentence[: found.start("day")]) or re.search('["“]', sentence):
        return sentence
    days_back = (written.weekday() - _DAYS.index(found["day"])) % 7
    before, after = found["before"] or "", found["after"] or ""
    is_adverb = not _PART_OF_DAY.search(after) and (after[:1] != " " or _STARTS_PHRASE.match(after, 1))
    is_name = before[:1].isupper() and before.strip() in ("Black", "Bloody", "Easter", "Good", "Palm", "Super")
    has_date = re.match(r", (?:\d|[A-Z][a-z]+\.? \d)", sentence[found.end("day") :])
    if days_back > _FARTHEST_BACK or not is_adverb or is_name or has_date or _QUALIFIES.match(before):
        return sentence
    if len(re.findall(either(WEEKDAYS), sentence)) > 1:
        return sentence
    day = written - datetime.timedelta(days_back)
    on = "" if _PREPOSITION.fullmatch(before.strip()) else "on " if before else "On "
    date = f"{on}{_MONTHS[day.month - 1]} {day.day}, {day.year}{',' * after.startswith(' ')}"
    return sentence[: found.start("day")] + date + sentence[found.end("day") :]
