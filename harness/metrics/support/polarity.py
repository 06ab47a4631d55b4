"""Cues from claims that deny what the sources assert, assert what they deny, or put a word for its opposite."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto

from tacbench.claims import english
from tacbench.claims.findings import Kind
from tacbench.claims.languages import ENGLISH, NOT
from tacbench.claims.opposites import sides_of
from tacbench.claims.terms import Word, is_content
from tacbench.metrics.support.alignment import Alignment, Cue, Use, likeness

DENIALS = ENGLISH.terms_of(english.DENIALS) | {NOT}
_SUPPOSING = ENGLISH.terms_of(english.SUPPOSING)
_DOUBTING = DENIALS | _SUPPOSING
_NOT_DENIED = ENGLISH.terms_of(english.NOT_DENIED)
_CLAUSE_OPENERS = ENGLISH.terms_of(english.CLAUSE_OPENERS)
_YES = ENGLISH.terms_of(english.YES)
_OBLIGING = ENGLISH.terms_of(english.OBLIGING)
_DENY_LISTS = ("no", "denies", "denied", "deny", "without", "negative")  # "no fever, cough or rash"
_PAUSES = frozenset(";:.!?()—")
_REACH = 8  # words from a negation to the last that it may deny
_ANSWERED = 12  # words at the end of a question; in speech, those before may be about anything
_HEAD = 2  # content words that it surely denies


class Stance(Enum):
    ASSERTED = auto()
    DENIED = auto()
    UNSURE = auto()


def polarity_cues(claim: Alignment) -> Iterator[Cue]:
    yield from _opposite_cues(claim)
    of_sources = _SourceStances(claim)
    denied = {term for place in claim.evidence if of_sources.may_deny(place) for term in of_sources.denied_terms(place)}
    if DENIALS.isdisjoint(claim.terms) and denied.isdisjoint(claim.terms):
        return
    stances = _stances(claim.words, claim.claim.text)
    for index, term in enumerate(claim.terms):
        if term in DENIALS:
            scope = [each for each in _scope(claim.words, claim.claim.text, index) if stances[each] is Stance.DENIED]
            if scope and (cue := _reversal(claim, scope, Stance.ASSERTED, of_sources)):
                yield cue._replace(first=index, last=scope[0])
    asserted = (index for index in claim.content if claim.terms[index] in denied and stances[index] is Stance.ASSERTED)
    dropped = filter(None, (_reversal(claim, [index], Stance.DENIED, of_sources) for index in asserted))
    if cue := max(dropped, key=lambda each: each.features["lead"], default=None):
        yield cue


class _SourceStances(dict[int, list[Stance]]):
    """The stance of each word of each passage that is asked for. A question takes that of its answer."""

    def __init__(self, claim: Alignment) -> None:
        self.passages = claim.sources.passages

    def __missing__(self, place: int) -> list[Stance]:
        passage = self.passages[place]
        if passage.text.endswith("?") or (passage.speaker and english.is_asking(passage.text)):
            earlier = max(0, len(passage.terms) - _ANSWERED)
            self[place] = [Stance.UNSURE] * earlier + [self._answer(place)] * (len(passage.terms) - earlier)
        elif _DOUBTING.isdisjoint(passage.terms):
            self[place] = [Stance.ASSERTED] * len(passage.terms)
        else:
            self[place] = _stances(passage.words, passage.quoted)
        return self[place]

    def may_deny(self, place: int) -> bool:
        return bool(self.passages[place].speaker) or not DENIALS.isdisjoint(self.passages[place].terms)

    def denied_terms(self, place: int) -> Iterator[str]:
        stances = zip(self.passages[place].terms, self[place], strict=True)
        return (term for term, stance in stances if stance is Stance.DENIED)

    def _answer(self, place: int) -> Stance:
        question = self.passages[place]
        replies = (each for each in self.passages[place + 1 : place + 3] if each.speaker != question.speaker)
        opening = next((each.terms[len(each.speaker.split()) :][:3] for each in replies), [])
        if NOT in opening:
            return Stance.DENIED if _OBLIGING.isdisjoint(opening) else Stance.UNSURE
        is_plain = question.text.endswith("?") and NOT not in question.terms and len(question.terms) <= _ANSWERED
        return Stance.ASSERTED if is_plain and not _YES.isdisjoint(opening) else Stance.UNSURE


def _reversal(claim: Alignment, scope: Sequence[int], contrary: Stance, stances: _SourceStances) -> Cue | None:
    """Sets the best use of these words with the contrary stance against the best with any other."""
    against = agreeing = Use(0, 0, 0)
    for index in scope:
        for use in claim.uses(index, [claim.terms[index]]):
            source = claim.sources.passages[use.place].terms
            alike = likeness(*_affirmed(claim.terms, index), *_affirmed(source, use.at))
            weighed = use._replace(likeness=1 + alike + (use.place in claim.evidence[:1]))
            if stances[use.place][use.at] is contrary:
                against = max(against, weighed)
            else:
                agreeing = max(agreeing, weighed)
    if against.likeness <= agreeing.likeness:
        return None
    is_added, passage = contrary is Stance.ASSERTED, claim.sources.passages[against.place]
    features = {
        "is added": is_added,
        "is added to a verb": is_added and _follows_not(claim.words, scope[0]),
        "is dropped from a verb": not is_added and _follows_not(passage.words, against.at),
        "is one-sided": _DOUBTING.isdisjoint(claim.evidence_terms if is_added else claim.terms),
        "is in English": claim.language.is_english,
        "is all in the passage": all(claim.terms[each] in passage.terms for each in claim.content if each >= scope[0]),
        "lead": min(against.likeness - agreeing.likeness, 9) / 3,
    }
    return Cue(Kind.NEGATION, scope[0], scope[0], features, against.place)


def _follows_not(words: Sequence[Word], index: int) -> bool:
    """Tells "did not agree" from "no danger" and "there, not here", which writers often put in words of their own."""
    for at in range(max(1, index - 2), index):
        if words[at].term == NOT and words[at].text.lower().endswith(("t", "never")):
            return len(words[at].text) > 3 or not is_content(words[at - 1].term) or words[at].text != "not"
    return False


def _stances(words: Sequence[Word], text: str) -> list[Stance]:
    stances = [Stance.ASSERTED] * len(words)
    for index, word in enumerate(words[:-1]):
        if word.term in _DOUBTING:
            is_sure = word.term in DENIALS and words[index + 1].term not in _NOT_DENIED
            scope = list(_scope(words, text, index))
            for rank, each in enumerate(scope):
                is_listed = word.text.lower() in _DENY_LISTS and _ends_item(words[each - 1], words[each], text)
                is_denied = (
                    is_sure and (rank < _HEAD or is_listed) and stances[index] is stances[each] is Stance.ASSERTED
                )
                stances[each] = Stance.DENIED if is_denied else Stance.UNSURE
            stances[index] = Stance.UNSURE
    return stances


def _ends_item(before: Word, word: Word, text: str) -> bool:
    return before.term == "_or" or "," in text[before.end : word.start]


def _scope(words: Sequence[Word], text: str, denial: int) -> Iterator[int]:
    """Finds the content words that follow a denial in its clause."""
    takes_list = words[denial].text.lower() in _DENY_LISTS
    for index in range(denial + 1, min(len(words), denial + 1 + _REACH * (1 + takes_list))):
        gap = text[words[index - 1].end : words[index].start]
        is_listed = takes_list and index > denial + 1 and (is_content(words[index].term) or words[index].term == "_or")
        if ("," in gap and not is_listed) or words[index].term in _CLAUSE_OPENERS or not _PAUSES.isdisjoint(gap):
            return
        if is_content(words[index].term):
            yield index


def _affirmed(terms: Sequence[str], index: int) -> tuple[list[str], int]:
    """Gives the terms without their negations, and where the index then is."""
    return [term for term in terms if term != NOT], index - terms[:index].count(NOT)


def _opposite_cues(claim: Alignment) -> Iterator[Cue]:
    """Finds each word whose opposite, near the evidence, fits in its place better than the word or its like does."""
    for index, (same, opposite) in enumerate(map(sides_of, claim.terms)):
        if claim.nearby_terms.isdisjoint(opposite) or claim.is_in_phrase[index] or claim.words[index - 1].has_unit:
            continue
        if not (claim.language.is_english or claim.language.in_english(claim.words[index].text)):
            continue
        rival = max(claim.uses(index, sorted(opposite & claim.nearby_terms), claim.nearby))
        source = claim.sources.passages[rival.place].terms
        lead = 1 + rival.likeness - claim.fit(index, same & claim.sources.places.keys())
        if lead > 0 and _is_negated(claim.terms, index) == _is_negated(source, rival.at):
            features = {
                "is a content word": is_content(claim.terms[index]),
                "opposite is not said too": source[rival.at] not in claim.terms,
                "own side is not in the evidence": same.isdisjoint(claim.evidence_terms),
                "opposite's lead": min(lead, 9) / 3,
            }
            yield Cue(Kind.NEGATION, index, index, features, rival.place)


def _is_negated(terms: Sequence[str], index: int) -> bool:
    return not DENIALS.isdisjoint(terms[max(0, index - 3) : index])
