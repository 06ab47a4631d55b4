"""Text in another language: one whose script or common words neither the sources nor the accepted run have."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from tacbench.gate.checks.background import Background
from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.metrics.grounding.terms import is_content, term_of
from tacbench.text.words import has_unspaced_script

_OTHER_LANGUAGE = "has text in another language"

_BEYOND_LATIN = re.compile(r"[^\W\d_\x00-\u036f\u1e00-\u1eff\u2000-\u2bff]{2,}")
_FEWEST_WORDS = 6  # in a sentence
_MOST_FAMILIAR = 0.3  # of its words; languages share a few, such as "a" and "no"
_MOST_ENGLISH = 0.15  # of its words, as "the" and "of"
_FEWEST_TO_MISS = 25  # words; a shorter summary may do without the commonest ones
_FEWEST_COMMONEST = 10


def language_faults(reading: Reading) -> Iterator[Fault]:
    if _has_left_accepted_language(reading):
        yield Fault(Check.LANGUAGE, "is not in the accepted run's language", 0, len(reading.text))
    for sentence in reading.sentences:
        if sentence.novelty > 0.4 and _is_foreign(sentence, reading.background):
            yield Fault(Check.LANGUAGE, _OTHER_LANGUAGE, sentence.start, sentence.end)
    if reading.text.isascii():
        return
    for run in _BEYOND_LATIN.finditer(reading.text):
        if _script(run[0][0]) not in _scripts(reading.background.text):
            yield Fault(Check.LANGUAGE, "has text in another script", *run.span())


def _has_left_accepted_language(reading: Reading) -> bool:
    """This also finds a system that should translate, and has lapsed into its sources' language."""
    commonest = reading.background.vocabulary.commonest
    used = [word for word in commonest.intersection(reading.words) if len(word) > 1 or not word.isascii()]
    if len(commonest) < _FEWEST_COMMONEST or len(used) > 1:
        return False
    spelled = list(filter(str.isalpha, reading.words))
    is_english = sum(not is_content(term_of(word)) for word in spelled) > _MOST_ENGLISH * len(spelled)
    return len(spelled) >= _FEWEST_TO_MISS and not (is_english and "the" in commonest)


def _is_foreign(sentence: Passage, background: Background) -> bool:
    """Names and numbers are the same in any language, so they do not count."""
    common = [word for word in sentence.words if word.isalpha() and not sentence.capitalizes(word)]
    if len(common) < _FEWEST_WORDS or has_unspaced_script(sentence.text):  # its script says enough
        return False
    english = sum(len(word) > 1 and not is_content(term_of(word)) for word in common)
    familiar = sum(term_of(word) in background.sources or word in background.vocabulary for word in common)
    return english <= _MOST_ENGLISH * len(common) and familiar <= _MOST_FAMILIAR * len(common)


@lru_cache(maxsize=4)
def _scripts(text: str) -> set[str]:
    return {_script(letter) for letter in set(text) if not letter.isascii()}


def _script(letter: str) -> str:
    """The first word of a letter's name in Unicode, such as CYRILLIC."""
    return unicodedata.name(letter, "").partition(" ")[0]
