"""Sentences that deny what their sources assert, or assert what they deny."""

from collections.abc import Iterator, Sequence

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.alignment import Alignment, likeness
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.terms import NOT, is_content, is_number, terms_of

_REACH = 4  # words from a negation to what it denies
_SCOPE = 8  # words before a term in which any denial may be about it
_LEAST_ADDED = 1
_LEAST_DROPPED = 3


def reversed_negations(sentence: Alignment) -> Iterator[Finding]:
    """Each negation that the sentence adds, and each word whose negation it drops."""
    words = sentence.words
    for negation, denied in _negations(sentence.terms):
        if _is_added(sentence, denied):
            yield Finding(Kind.NEGATION, words[negation].start, words[denied].end)
    for index in _dropped(sentence):
        yield Finding(Kind.NEGATION, words[index].start, words[index].end)


def _negations(terms: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The index of each negation, and of the first content word after it."""
    if NOT not in terms:
        return
    for index, term in enumerate(terms[:-1]):
        if term != NOT or terms[index + 1] in terms_of(english.NOT_DENIED) or is_number(terms[index + 1]):
            continue
        following = range(index + 1, min(len(terms), index + 1 + _REACH))
        if denied := next((each for each in following if is_content(terms[each])), None):
            yield index, denied


def _is_added(sentence: Alignment, denied: int) -> bool:
    sources, term = sentence.sources, sentence.terms[denied]
    plain = [each for each in sentence.terms if each != NOT]
    index = denied - sentence.terms[:denied].count(NOT)
    uses = [
        (likeness(plain, index, sources.terms[place], other), _may_deny(sources.terms[place], other))
        for place, other in sources.occurrences(term)
    ]
    if uses:
        best = max(uses)[0]
        if any(is_denied and each >= best - 2 for each, is_denied in uses):
            return False
        if best >= 4:
            return True
    return bool(sentence.evidence) and not any(_has_denial(sources.terms[place]) for place in sentence.evidence[:2])


def _dropped(sentence: Alignment) -> Iterator[int]:
    sources, terms = sentence.sources, sentence.terms
    denied = {
        sources.terms[place][other] for place in sentence.evidence for _, other in _negations(sources.terms[place])
    }
    for index, term in enumerate(terms):
        if term not in denied or _may_deny(terms, index):
            continue
        negated, asserted = [0], [0]
        for place, other in sources.occurrences(term):
            source = sources.terms[place]
            is_negated = any(each == other for _, each in _negations(source))
            plain = [each for each in source if each != NOT]
            (negated if is_negated else asserted).append(
                likeness(terms, index, plain, other - source[:other].count(NOT))
            )
        if max(negated) >= _LEAST_DROPPED and max(negated) > max(asserted) + 1:
            yield index


def _may_deny(terms: Sequence[str], index: int) -> bool:
    return _has_denial(terms[max(0, index - _SCOPE) : index + 3])


def _has_denial(terms: Sequence[str]) -> bool:
    return NOT in terms or not terms_of(english.DENIALS).isdisjoint(terms)
