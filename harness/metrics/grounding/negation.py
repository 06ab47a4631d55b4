"""Sentences that deny what their sources assert, or assert what they deny.

A word is looked up wherever the sources use it. Each use weighs as much as its surroundings are like the
summary's, and the weightiest under a denial is set against the weightiest that is not.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.alignment import Alignment, likeness
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.names import is_name
from tacbench.metrics.grounding.terms import NOT, Word, is_content, is_number, terms_of

_REACH = 6  # words from a negation to what it denies
_LEAST_ASSERTED = 3
_LEAST_DENIED = 6
_BENEFIT_OF_DOUBT = 1.5
_CLOSE = 0.9  # of its words in the sources: such a sentence has no negation of its own making
_PAUSES = frozenset(",;:.!?()—")


class Uses(NamedTuple):
    """The weight of the sources' best use of a word outside any denial, and of their best within one."""

    asserted: int
    denied: int


def reversed_negations(sentence: Alignment) -> Iterator[Finding]:
    """Each negation that the sentence adds, and each word whose negation it drops."""
    words = sentence.words
    for negation, scope in negations(words):
        if _is_added(sentence, negation, scope):
            yield Finding(Kind.NEGATION, words[negation].start, words[scope[0]].end)
    denied_terms = set(_denied_in_evidence(sentence))
    for index, word in enumerate(words):
        if word.term in denied_terms and not has_denial(sentence.terms[max(0, index - 2 * _REACH) : index + 4]):
            uses = weigh_uses(sentence, [index])
            if uses.denied >= _LEAST_DENIED and uses.denied > uses.asserted:
                yield Finding(Kind.NEGATION, word.start, word.end)


def _is_added(sentence: Alignment, negation: int, scope: Sequence[int]) -> bool:
    terms = sentence.terms
    if not terms_of(english.CORRECTIONS).isdisjoint(terms[negation:]):
        return False  # "not X, but rather Y" needs only Y in the sources
    uses = weigh_uses(sentence, scope)
    if not denies_a_verb(sentence.words, negation):
        return uses.asserted >= 2 * _LEAST_ASSERTED and not uses.denied
    is_close = sum(term in sentence.sources for term in sentence.content) >= _CLOSE * len(sentence.content)
    if is_close and NOT not in sentence.evidence_terms:
        return uses.asserted >= uses.denied
    return uses.asserted >= _LEAST_ASSERTED + _BENEFIT_OF_DOUBT * uses.denied


def denies_a_verb(words: Sequence[Word], negation: int) -> bool:
    """As "did not" does. Writers often put "no danger" or "there, not here" in words of their own."""
    word = words[negation]
    if word.text.lower() == "not":
        return negation > 0 and not _opens_clause(word) and words[negation - 1].term not in ("and", "but")
    return word.text.lower().endswith(("t", "never"))


def negations(words: Sequence[Word]) -> Iterator[tuple[int, list[int]]]:
    """The index of each negation, and those of the content words that follow it in its clause."""
    for index, word in enumerate(words[:-1]):
        if word.term != NOT:
            continue
        following = range(index + 1, min(len(words), index + 1 + _REACH))
        clause = takewhile(lambda each: not _opens_clause(words[each]), following)
        scope = [each for each in clause if is_content(words[each].term)]
        next_term = words[index + 1].term
        if scope and not is_number(next_term) and next_term not in terms_of(english.NOT_DENIED):
            yield index, scope


def _opens_clause(word: Word) -> bool:
    return word.term in english.CLAUSE_OPENERS or not _PAUSES.isdisjoint(word.gap)


def _denied_in_evidence(sentence: Alignment) -> Iterator[str]:
    sources = sentence.sources
    for place in sentence.evidence:
        if NOT in sources.terms[place] and not sources.texts[place].endswith("?"):
            words = sources.words(place)
            heads = (words[scope[0]] for _, scope in negations(words))
            yield from (head.term for head in heads if not is_name(head) and not head.text.endswith("ly"))


def weigh_uses(sentence: Alignment, scope: Sequence[int]) -> Uses:
    """The weightiest uses of any of these words."""
    sources = sentence.sources
    asserted = denied = 0
    for rank, index in enumerate(scope):
        for place, other in sources.occurrences(sentence.terms[index]):
            source = sources.terms[place]
            weight = likeness(*_affirmed(sentence.terms, index), *_affirmed(source, other))
            weight += 2 + (place in sentence.evidence)
            before = source[max(0, other - _REACH - 2 * rank) : other]
            if NOT in before or has_denial(before[-3:]):
                denied = max(denied, weight)
            else:
                asserted = max(asserted, weight)
    return Uses(asserted, denied)


def _affirmed(terms: Sequence[str], index: int) -> tuple[list[str], int]:
    """The terms without their negations, and where the index then is."""
    return [term for term in terms if term != NOT], index - terms[:index].count(NOT)


def has_denial(terms: Sequence[str]) -> bool:
    """Whether there is a negation, or a word such as "refuse"."""
    return NOT in terms or not terms_of(english.DENIALS).isdisjoint(terms)
