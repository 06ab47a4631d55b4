"""Cues from the names that the sources lack, or have only somewhere else."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from tacbench.claims import english
from tacbench.claims.dates import CALENDAR_TERMS
from tacbench.claims.findings import Kind
from tacbench.claims.terms import Word, is_content
from tacbench.metrics.support.alignment import Alignment, Cue
from tacbench.text.calendar import WEEKDAYS

_LONGEST_ACRONYM = 6
_OPENS = re.compile(r"""(?:^|[:;!?"“‘(¿¡•])\W*$""")


def name_indexes(claim: Alignment) -> list[int]:
    """Finds the words that are names. Months and weekdays are, though few languages give them a capital."""
    days = () if claim.language.is_english else (at for at in claim.content if _is_day_or_month(claim, at))
    return sorted(index for index in {*_capitalized_names(claim), *days} if not claim.is_in_phrase[index])


def _is_day_or_month(claim: Alignment, index: int) -> bool:
    """Leaves out one that the sources seem to have, in an inflection that was not known for it."""
    if claim.terms[index] not in CALENDAR_TERMS:
        return False
    written = claim.sources.kin_of(claim.words[index].text.lower())
    return written == claim.terms[index] or written not in claim.sources


def _capitalized_names(claim: Alignment) -> list[int]:
    """A capital shows a name only where a common word would have none."""
    words, language = claim.words, claim.language
    capitals = [index for index in claim.content if words[index].text[0].isupper() and _has_capital(words[index])]
    is_title = len(capitals) > 3 and not any(words[index].text.islower() for index in claim.content)
    if language.capitalizes_nouns:
        return [index for index in capitals if words[index].text.isupper() and not is_title]

    def is_name(index: int) -> bool:
        word = words[index]
        if claim.claim.text[word.end : word.end + 1] == ":":
            return False  # a label, in a note whose lines were run together
        if not is_title and not _OPENS.search(claim.claim.text, max(0, word.start - 4), word.start) and index:
            return True
        if word.term in claim.sources:
            return word.term not in english.common_words()
        return language.is_english and word.term not in english.common_words() and _opens_as_a_name(words[index:])

    return [index for index in capitals if is_name(index)]


def _opens_as_a_name(words: Sequence[Word]) -> bool:
    """Tells "Bruno plans" and "Dorran was" from "Cranial nerves" and "Palpation of"."""
    first, following = words[0], words[1].text if len(words) > 1 else ""
    is_inflected = len(first.text) > len(first.term) + 1
    is_subject = following[:1].isupper() or following.endswith("ed") or following in english.AFTER_A_SUBJECT
    return first.text in english.known_names() or (is_subject and not is_inflected)


def name_cues(claim: Alignment, names: Sequence[int]) -> Iterator[Cue]:
    """Gives a cue for each run of doubtful names."""
    for _, group in groupby(enumerate(names), lambda pair: pair[1] - pair[0]):
        run = [index for _, index in group]
        if absent := [index for index in run if claim.terms[index] not in claim.sources]:
            if not _is_abbreviated(claim, absent[0]):
                yield _cue(claim, absent)
        elif cues := [_cue(claim, [index]) for index in run if _may_be_misplaced(claim, index)]:
            cue = max(cues, key=lambda each: each.features["has a rival"])
            if cue.features["has a rival"] or claim.terms[cue.first] not in claim.nearby_terms:
                yield cue


def _may_be_misplaced(claim: Alignment, index: int) -> bool:
    return claim.terms[index] not in claim.nearby_terms or next(claim.rivals(index), None) is not None


def _cue(claim: Alignment, doubted: Sequence[int]) -> Cue:
    words, terms, sources = claim.words, claim.terms, claim.sources
    index = doubted[0]
    is_absent = terms[index] not in sources
    rivals = (use for each in doubted for use in claim.rivals(each) if _has_capital(claim.word_at(use)))
    rival = max((use for use in rivals if not _are_one_name(claim, terms[index], claim.term_at(use))), default=None)
    lead = rival.likeness - claim.fit(index, [terms[index]]) if rival else 0
    sides = ((index - 1, 1), (doubted[-1] + 1, -1))
    partners = [
        (at, step) for at, step in sides if 0 <= at < len(words) and _has_capital(words[at]) and terms[at] in sources
    ]
    completes = is_absent and any(
        not _goes_on(claim, *partner) for partner in partners
    )  # as "Tulsa County" does "Tulsa"
    # Initials may stand for any words, unless the sources have others in their place, as "Q3" for "Q4".
    may_abbreviate = words[index].text.isupper() and not (rival and claim.word_at(rival).text.isupper())
    features = {
        "is absent": is_absent and not completes and not may_abbreviate,
        "has a rival": min(max(lead, 0), 9) / 3,
        "is misplaced": not is_absent and min(max(lead, 0), 9) / 3,
    }
    return Cue(Kind.NAME, index, doubted[-1], features, rival.place if rival and lead > 0 else None)


def _goes_on(claim: Alignment, index: int, step: int) -> bool:
    """Tells whether the sources have this word of a name with a further part on one side."""
    for use in claim.uses(index, [claim.terms[index]]):
        words = claim.sources.passages[use.place].words
        if 0 <= use.at + step < len(words) and _has_capital(words[use.at + step]):
            return True
    return False


def _has_capital(word: Word) -> bool:
    return word.text[0].isupper() and len(word.text) > 1 and not word.values and is_content(word.term)


def _are_one_name(claim: Alignment, first: str, second: str) -> bool:
    """Tells whether the sources ever have two words side by side, as a first name and a surname are."""
    passages = claim.sources.passages
    for place in set(claim.sources.places.get(first, ())).intersection(claim.sources.places[second]):
        if abs(passages[place].terms.index(first) - passages[place].terms.index(second)) == 1:
            return True
    return False


def _is_abbreviated(claim: Alignment, index: int) -> bool:
    """Tells whether the sources spell out these initials or this day, or shorten the name that this word is in."""
    words, sources = claim.words, claim.sources
    text = words[index].text
    if days := [day for day in WEEKDAYS if text in (day, day[:3])]:  # "sat" and "sun" are not always days
        return _is_written(rf"(?i)\b{days[0][:3]}(?:{days[0][3:]})?\b", claim)
    if not _has_capital(words[index]):
        return False
    letters = "".join(filter(str.isupper, text))
    if len(text) / 2 <= len(letters) <= _LONGEST_ACRONYM and len(letters) > 1:
        case = "(?i)" if len(letters) > 2 else ""  # any text has two words with two given initials
        return _is_written(case + r"\b" + r"[^\W\d_]*\W+(?:[a-z]{2,3} ){0,2}".join(letters), claim)
    around = [word for word in words[max(0, index - 4) : index + 5] if _has_capital(word)]
    initials, at = "".join(word.text[0] for word in around).lower(), around.index(words[index])
    runs = (initials[first : last + 1] for first in range(at + 1) for last in range(max(at, first + 1), len(around)))
    return any(is_content(term) and term in sources for term in map(claim.language.term_of, runs))


def _is_written(pattern: str, claim: Alignment) -> bool:
    return any(re.search(pattern, document.text) for document in claim.sources.documents)
