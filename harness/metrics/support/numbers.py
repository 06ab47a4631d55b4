"""Cues from the quantities, times and dates that the sources lack, give otherwise, or have only somewhere else."""

import re
from collections.abc import Iterator, Sequence

from tacbench.claims import english
from tacbench.claims.findings import Kind
from tacbench.claims.languages import ENGLISH
from tacbench.claims.terms import Word, is_content, is_number
from tacbench.claims.values import Value, readings
from tacbench.metrics.support.alignment import Alignment, Cue, Use, likeness

_EASY_COUNT = 4  # a writer may reach so small a number by counting the things that a source lists
_SAME_THING = 4  # in units of `likeness`: the source counts the same thing otherwise
_OFTEN_SPELT = 10
_AFTER_A_NAME = re.compile(r"[^\W\d]-")  # as in COVID-19
_COUNTED = {ENGLISH.term_of(word): Value(size) for word, size in english.COUNTING_WORDS.items()}


def number_cues(claim: Alignment) -> Iterator[Cue]:
    for index, word in enumerate(claim.words):
        if word.values and (cue := _cue(claim, index)):
            yield cue


def _cue(claim: Alignment, index: int) -> Cue | None:
    word = claim.words[index]
    if claim.is_in_phrase[index] and not word.values[0].sign:
        return None  # which quickly settles most
    said, hedge = word.values[0], _hedge(claim.words, index) if claim.language.is_english else (-1, 1)
    same: list[Use] = []
    conflicting: list[Use] = []
    rivals: list[Use] = []
    for use, known in _numbers_for(claim, index):
        # Some number in a long text is near any other, so a rounded one must be about the same thing.
        is_near = use.place in claim.nearby
        pairs = readings(word.values, known)
        if any(own.is_same_as(each) or (is_near and own.rounds(each, hedge)) for own, each in pairs):
            (conflicting if _counts_something_else(claim, said, use) else same).append(use)
        elif known[0].size == said.size:
            conflicting.append(use)
        elif is_near and not known[0].conflicts_with(Value(said.size, said.unit)) and known[0].term not in claim.terms:
            rivals.append(use._replace(likeness=use.likeness + bool(said.unit and known[0].unit)))
    own, rival = max(same, default=None), max(rivals, default=None)
    lead = (rival.likeness if rival else 0) - (own.likeness + 1 if own else 0)
    is_near = any(use.place in claim.nearby for use in same)
    clash = max(conflicting, default=None)
    clash = clash if clash and (not own or clash.likeness > own.likeness + 1) else None
    if is_near and lead <= 0 and not clash:
        return None
    is_small = _may_be_unwritten(claim, word) and lead < _SAME_THING
    features = {
        "is absent": not same and not is_small,
        "has another unit or sign": bool(clash),
        "has a rival": min(max(lead, 0), 9) / 3,
        "is a figure": not is_small,
        "closeness": claim.closeness,
    }
    shown = clash or (rival if lead > 0 else None)
    return Cue(Kind.NUMBER, index, index + bool(clash and word.has_unit), features, shown.place if shown else None)


def _may_be_unwritten(claim: Alignment, word: Word) -> bool:
    """Tells whether the sources may well lack a sound number: a small count, part of a name, or one that they spell."""
    said = word.values[0]
    if _AFTER_A_NAME.search(claim.claim.text, max(0, word.start - 2), word.start):
        return said.size < 100
    if not claim.sources.language.code:  # its spelt numbers cannot be read
        return said.size <= _OFTEN_SPELT and not said.unit
    return word.text.isalpha() and said.size <= _EASY_COUNT and not said.unit


def _numbers_for(claim: Alignment, index: int) -> Iterator[tuple[Use, Sequence[Value]]]:
    """Finds the numbers near the evidence, and those of this one's size anywhere."""
    passages = claim.sources.passages
    terms = [value.term for value in claim.words[index].values]
    for use in claim.uses(index, terms):
        if use.place not in claim.nearby:
            yield use, claim.word_at(use).values
    for place in claim.nearby:
        source = passages[place].terms
        for other, term in enumerate(source):
            if is_number(term) or term in _COUNTED:
                use = Use(likeness(claim.terms, index, source, other), place, other)
                if values := claim.word_at(use).values:
                    yield use, values
                elif _COUNTED[term].term in terms:
                    yield use, [_COUNTED[term]]


def _counts_something_else(claim: Alignment, said: Value, use: Use) -> bool:
    """Tells whether a source's number has no unit for the claim's, but a word of its own, as "30 staff" has for $30."""
    known, terms = claim.word_at(use).values, claim.sources.passages[use.place].terms
    following = terms[use.at + 1] if use.at + 1 < len(terms) else "_"
    has_own_word = bool(known) and not known[0].unit and is_content(following) and following not in claim.terms
    return (
        has_own_word
        and claim.language.is_english
        and said.unit in english.CURRENCIES
        and said.unit not in claim.sources
    )


def _hedge(words: Sequence[Word], index: int) -> tuple[int, ...]:
    before = [word.text.lower() for word in words[max(0, index - 2) : index]]
    return english.HEDGES.get(" ".join(before)) or english.HEDGES.get("".join(before[-1:]), ())
