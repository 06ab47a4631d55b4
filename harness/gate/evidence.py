"""Why a summary scores less, and the fault that scores cannot show: numbers that its sources lack."""

import datetime
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import pairwise

from tacbench.model import Docset
from tacbench.rouge import Settings, tokenize

_NUMBER = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])(?:\.[0-9]+)?|[0-9]+(?:\.[0-9]+)?")
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()
_DATE = re.compile(rf"\b({'|'.join(_MONTHS)})[a-z]{{0,6}}\.? ([0-9]{{1,2}})\b", re.IGNORECASE)
_UNITS = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
seventeen eighteen nineteen""".split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_SPELLED = {
    **{word: value for value, word in enumerate(_UNITS)},
    **{word: 10 * value for value, word in enumerate(_TENS, 2)},
    **{f"{tens}-{_UNITS[unit]}": 10 * value + unit for value, tens in enumerate(_TENS, 2) for unit in range(1, 10)},
    "dozen": 12,
    "hundred": 100,
    "thousand": 1000,
}
_NEAR_DAYS = range(-7, 8)  # an article's "on Monday" is a fair source for such a date


def lost_bigrams(old: str, new: str, references: Sequence[str], settings: Settings) -> list[str]:
    """The references' bigrams that only the old summary has, as it spelled them, the most widely shared first."""
    shared = Counter(bigram for text in references for bigram in _bigrams(text, settings))
    kept, had = _bigrams(new, settings), _bigrams(old, settings)
    lost = [bigram for bigram in had if shared[bigram] and bigram not in kept]
    return list(dict.fromkeys(had[bigram] for bigram in sorted(lost, key=shared.__getitem__, reverse=True)))


def _bigrams(text: str, settings: Settings) -> dict[tuple[str, str], str]:
    tokens = [(token, word.strip(".,;:!?\"'()")) for word in text.split() for token in tokenize(word, settings)]
    return {
        (first, second): " ".join(dict.fromkeys([first_word, second_word]))
        for (first, first_word), (second, second_word) in pairwise(tokens)
    }


def has_numbers(summary: str) -> bool:
    return bool(_NUMBER.search(summary))


def unsupported_numbers(summary: str, docset: Docset) -> list[str]:
    """The summary's numerals whose value is in no document of this docset or an earlier one."""
    documents = [document for each in (docset, *docset.earlier) for document in each.documents]
    dates = {each.date + datetime.timedelta(days) for each in documents if each.date for days in _NEAR_DAYS}
    days = {(_MONTHS[date.month - 1], date.day) for date in dates}
    undated = _DATE.sub(lambda date: "" if (date[1].lower(), int(date[2])) in days else date[0], summary)
    texts = (text for each in documents for text in (each.headline, *each.sentences))
    source = " ".join(["", docset.title, docset.narrative, *texts, ""])
    unseen = [each for each in dict.fromkeys(_NUMBER.findall(undated)) if not _has_verbatim(source, each)]
    known = {*_values(source), *(date.year for date in dates)} if unseen else set()
    return [numeral for numeral in unseen if _value(numeral) not in known]


def _has_verbatim(source: str, numeral: str) -> bool:
    """The quick test, which settles nearly every number."""
    return any(f"{before}{numeral}{after}" in source for before in " $(" for after in (" ", ", ", ". ", "-"))


def _values(text: str) -> Iterator[Decimal | int]:
    yield from map(_value, _NUMBER.findall(text))
    for word in set(re.findall(r"[a-z]+(?:-[a-z]+)*", text.lower())):
        parts = word.split("-")
        yield from (_SPELLED[each] for each in (*parts, *map("-".join, pairwise(parts))) if each in _SPELLED)


def _value(numeral: str) -> Decimal:
    return Decimal(numeral.replace(",", ""))
