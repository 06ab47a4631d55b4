"""Asking an entailment model whether each claim follows from the part of the sources around its evidence."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

import numpy as np

from tacbench.cache import Cache, cache_key
from tacbench.claims import english
from tacbench.claims.terms import Word
from tacbench.claims.values import Value
from tacbench.metrics.models import Entailment
from tacbench.metrics.support.alignment import FRAGMENT, Alignment
from tacbench.numeric import Floats

CERTAIN = 5.0
"""Log odds past which a model tells nothing more. A copy gets these without the model."""

ENTAILED = 1.0
"""Log odds from which a claim needs no second look."""

_SPECIAL_TOKENS = 4
_EVIDENCE_TOKENS = 200
_LATER_LOOK = 1.0  # off the log odds: with more to read, a model also finds support where there is none
_MOST_PARTS = 12  # of the sources, that are tried for a claim in another language

_DIGITS = re.compile(r"\d")
_ANSWERS = Cache("entailment")


def entailment_log_odds(claims: Sequence[Alignment], model: Entailment, context: int) -> Floats:
    """Gives each claim the best answer among its premises, which are tried in turn until one entails it."""
    log_odds = np.array([CERTAIN if claim.is_copied else -CERTAIN for claim in claims])
    untried = {number: _premises(claim, model, context) for number, claim in enumerate(claims)}
    discount = 0.0
    while asked := {
        n: premise for n in untried if log_odds[n] < ENTAILED and (premise := next(untried[n], None)) is not None
    }:
        answers = pair_log_odds([(premise, _hypothesis(claims[number])) for number, premise in asked.items()], model)
        log_odds[list(asked)] = (answers - discount).clip(log_odds[list(asked)], CERTAIN)
        discount = _LATER_LOOK
    return log_odds


def pair_log_odds(pairs: Sequence[tuple[str, str]], model: Entailment) -> Floats:
    """Gives those of entailment for each (premise, claim). Each is cached, so an edit costs only its own claims."""
    keys = [cache_key(model.signature, *pair) for pair in pairs]
    logits = _ANSWERS.find(keys)
    if lacking := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in logits}:
        found = dict(zip(lacking, model.logits(list(lacking.values())).tolist(), strict=True))
        _ANSWERS.store(found)
        logits |= found
    table = np.reshape([logits[key] for key in keys], (-1, len(model.labels)))
    others = np.delete(table, model.entailment_column, axis=1)
    return np.asarray(table[:, model.entailment_column] - np.logaddexp.reduce(others, axis=1))


def _hypothesis(claim: Alignment) -> str:
    """Puts its label before a fragment, which says little without it, and a speaker's name before any claim."""
    label, text = "".join(claim.claim.context[-1:]), claim.claim.text
    if claim.sources.is_speaker(label):
        # To a model, "Raj: Ship the fix" means that Raj said so, and not that he is to do it.
        is_task = claim.language.is_english and claim.terms[0] in english.common_words()
        return f"{label} {text[0].lower()}{text[1:]}" if is_task else f"{label}: {text}"
    return f"{label}: {text}" if label and len(claim.content) <= FRAGMENT else text


def _premises(claim: Alignment, model: Entailment, context: int) -> Iterator[str]:
    """Gives the evidence, and then with the passages around it, which say who "he" is and what a reply answers.

    Words find little evidence across languages, so there the rest of the sources follow, a part at a time.
    """
    room = model.token_limit - _SPECIAL_TOKENS - model.count_tokens([_hypothesis(claim)])[0]
    evidence, count, read = claim.evidence or [0], len(claim.sources.passages), set[int]()
    looks: list[tuple[Iterable[int], int]] = [(evidence, _EVIDENCE_TOKENS), (_outwards(evidence, count), context)]
    if claim.is_translated:
        # Each of these is run only when its turn comes, and so goes on from what has been read by then.
        looks += [((place for place in range(count) if place not in read), context) for _ in range(_MOST_PARTS)]
    for places, tokens in looks:
        if tokens and not read.issuperset(taken := _fitting(places, claim, model, min(tokens, room))):
            yield " ".join([*claim.glosses, *_conversions(claim), *_as_turns(sorted(taken), claim)])
            read.update(taken)


def _conversions(claim: Alignment) -> Iterator[str]:
    """Says where the evidence has one of the claim's values in other figures, since a model cannot work that out."""
    for said, value in _quantities(claim.words):
        known = [each for place in claim.evidence for each in _quantities(claim.sources.passages[place].words)]
        same = [text for text, other in known if value.is_same_as(other)]
        if same and value.unit and not any(_DIGITS.findall(text) in (_DIGITS.findall(said), []) for text in same):
            yield f"{same[0]} is {said}."


def _quantities(words: Sequence[Word]) -> Iterator[tuple[str, Value]]:
    for index, word in enumerate(words):
        if word.values:
            yield " ".join(each.text for each in words[index : index + 1 + word.has_unit]), word.values[0]


def _outwards(evidence: Sequence[int], count: int) -> Iterator[int]:
    around = (place + step for distance in range(count) for place in evidence for step in (-distance, distance))
    return (place for place in around if 0 <= place < count)


def _fitting(places: Iterable[int], claim: Alignment, model: Entailment, room: int) -> list[int]:
    """Takes as many of the first of these passages as there is room for, and at least one."""
    taken: list[int] = []
    for place in (each for each in places if each not in taken):
        room -= model.count_tokens([claim.quoted(place)])[0]
        if room < 0 and taken:
            break
        taken.append(place)
    return taken


def _as_turns(places: Sequence[int], claim: Alignment) -> Iterator[str]:
    """Names each speaker once for a run of their sentences."""
    passages = claim.sources.passages
    for _, run in groupby(enumerate(places), lambda pair: (pair[1] - pair[0], passages[pair[1]].speaker)):
        first, *rest = (passages[place] for _, place in run)
        yield " ".join([first.quoted, *(passage.text for passage in rest)])
