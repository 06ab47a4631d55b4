"""How likely each name, negation and sentence of a summary is to be wrong, by a logistic model of each.

`grounding` says yes or no. A test of a rate has far more power if it knows how sure each finding is, and hears of the
near misses too. `benchmarks/gate_weights.py` fits the weights.
"""

import json
import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from tacbench.gate.checks.fault import Check
from tacbench.metrics.grounding.alignment import Alignment, likeness
from tacbench.metrics.grounding.names import is_calendar_name, is_name, name_indexes
from tacbench.metrics.grounding.negation import denies_a_verb, has_denial, negations, weigh_uses
from tacbench.metrics.grounding.support import Support
from tacbench.metrics.grounding.terms import NOT, Word, is_content, term_of
from tacbench.metrics.grounding.weights import Weights

WEIGHTS = Path(__file__).with_name("doubts.json")

_NEAR = 6  # words on each side
_ENOUGH_SIGNS = 2
_BLANK = "_"
_AUXILIARIES = frozenset("is are was were do does did has have had will would can could should".split())


class Site(NamedTuple):
    """A place where a summary might be wrong, with the features that its `model` weighs."""

    check: Check
    model: str
    start: int
    end: int
    features: dict[str, float]

    @property
    def odds(self) -> float:
        """How much more often a summary with such a fault has this evidence than a sound one does."""
        return 1 / load_models()[self.model].score(self.features) - 1


@cache
def load_models() -> dict[str, Weights]:
    return {model: Weights(**weights) for model, weights in json.loads(WEIGHTS.read_text("utf-8")).items()}


def sites(support: Support) -> Iterator[Site]:
    """Those of one sentence. Every model is also told whether `grounding` objects, and how close the wording is."""
    sentence = support.sentence
    for site in (*_names(sentence), *_added_negations(sentence), *_dropped_negations(sentence), *_whole(support)):
        overlapping = (each for each in support.findings if each.start < site.end and site.start < each.end)
        site.features["found"] = any(each.kind.value == site.check.value for each in overlapping)
        site.features["new words"] = support.features["new words"]
        yield site


def _whole(support: Support) -> Iterator[Site]:
    sentence, sources = support.sentence, support.sentence.sources
    if not support.features["new words"]:
        return
    pairs = list(pairwise(sentence.terms))
    common = set(sentence.content).difference(sentence.terms[index] for index in sentence.names)
    features = {
        "new words but for names": sum(term not in sources for term in common) / max(1, len(common)),
        "stray words": support.features["stray words"],
        "known pairs": sum(pair in sources.bigrams for pair in pairs) / len(pairs),
    }
    yield Site(Check.SENTENCE, "sentence", sentence.start, sentence.end, features)


def _names(sentence: Alignment) -> Iterator[Site]:
    words = sentence.words
    for start, end in _name_spans(words, sentence.names):
        is_new = [term_of(word.text) not in sentence.sources for word in words[start:end]]
        features = _new_name(is_new) if any(is_new) else _misplaced_name(sentence, start, end)
        if features:
            features |= {"opens": start == 0, "calendar": is_calendar_name(words[start])}
            model = "new name" if any(is_new) else "misplaced name"
            yield Site(Check.NAME, model, words[start].start, words[end - 1].end, features)


def _new_name(is_new: Sequence[bool]) -> dict[str, float]:
    """A name that the sources lack as it is written, though `grounding` may take it for a spelling of theirs."""
    return {"wholly new": all(is_new), "new twice": sum(is_new) > 1}


def _misplaced_name(sentence: Alignment, start: int, end: int) -> dict[str, float]:
    """A name that the sources have, but perhaps for someone else. Most are plainly in place, and have no features."""
    sources, terms, name = sentence.sources, sentence.terms, sentence.terms[start:end]
    is_whole = sources.has_phrase(sentence.words[start:end])
    in_best = all(term in sources.terms[sentence.evidence[0]] for term in name)
    known_before = start == 0 or (terms[start - 1], name[0]) in sources.bigrams
    known_after = end < len(terms) and (name[-1], terms[end]) in sources.bigrams
    if is_whole and in_best + known_before + known_after >= _ENOUGH_SIGNS:
        return {}
    near = [term for term in terms[max(0, start - _NEAR) : start] + terms[end : end + _NEAR] if is_content(term)]
    return {
        "whole": is_whole,
        "in the best source": in_best,
        "known before": known_before,
        "known after": known_after,
        "company": math.log1p(min(_company(sentence, term, near) for term in name)),
        "lead of a rival": math.log1p(_lead_of_rival(sentence, start, end)),
        "uses": math.log1p(min(len(sources.places(term)) for term in name)),
    }


def _name_spans(words: Sequence[Word], indexes: Sequence[int]) -> list[tuple[int, int]]:
    """The start and end of each run of these words that no pause parts."""
    spans: list[tuple[int, int]] = []
    for index in indexes:
        goes_on = spans and spans[-1][1] == index and not words[index].gap.strip(" -.")
        spans.append((spans.pop()[0] if goes_on else index, index + 1))
    return spans


def _company(sentence: Alignment, term: str, neighbours: Sequence[str]) -> int:
    """How many of the neighbours share some source sentence with the term."""
    places = set(sentence.sources.places(term))
    return sum(not places.isdisjoint(sentence.sources.places(each)) for each in neighbours)


def _lead_of_rival(sentence: Alignment, start: int, end: int) -> int:
    """How much better a name that the sentence lacks fits this place than its own does, in its source sentences."""
    sources, name = sentence.sources, set(sentence.terms[start:end])
    blanked = _blanked(sentence.terms, start, end)
    own = rival = 0
    for place in sentence.evidence[:2]:
        words, terms = sources.words(place), sources.terms[place]
        for first, last in _name_spans(words, name_indexes(words, sources)):
            if not name.isdisjoint(terms[first:last]):
                own = max(own, likeness(blanked, start, _blanked(terms, first, last), first))
            elif not any(term in blanked for term in terms[first:last]):
                rival = max(rival, likeness(blanked, start, _blanked(terms, first, last), first))
    return max(0, rival - own)


def _blanked(terms: Sequence[str], start: int, end: int) -> list[str]:
    return [*terms[:start], _BLANK, *terms[end:]]


def _added_negations(sentence: Alignment) -> Iterator[Site]:
    sources, terms, words = sentence.sources, sentence.terms, sentence.words
    if NOT not in terms or not sentence.evidence:
        return
    for index, scope in negations(words):
        uses = weigh_uses(sentence, scope)
        features = {
            "of a verb": denies_a_verb(words, index),
            "asserted": math.log1p(uses.asserted),
            "denied": math.log1p(uses.denied),
            "in the evidence": NOT in sentence.evidence_terms,
            "in the best source": NOT in sources.terms[sentence.evidence[0]],
            "denial in the best source": has_denial(sources.terms[sentence.evidence[0]]),
            "known after": (NOT, terms[index + 1]) in sources.bigrams,
            "known without": (terms[index - 1], terms[index + 1]) in sources.bigrams,
        }
        yield Site(Check.NEGATION, "added negation", words[index].start, words[scope[0]].end, features)


def _dropped_negations(sentence: Alignment) -> Iterator[Site]:
    """For each negation in its source sentences, the first word under it that the sentence has with none."""
    sources, terms, words = sentence.sources, sentence.terms, sentence.words
    for place in sentence.evidence:
        source = sources.terms[place]
        for _, scope in negations(sources.words(place)) if NOT in source else ():
            shared = [source[each] for each in scope if source[each] in terms]
            index = terms.index(shared[0]) if shared else 0
            if not shared or NOT in terms[max(0, index - _NEAR) : index + 3]:
                continue
            uses = weigh_uses(sentence, [index])
            features = {
                "denied": math.log1p(uses.denied),
                "more denied than asserted": uses.denied > uses.asserted,
                "first denied": shared[0] == source[scope[0]],
                "name": is_name(words[index]),
                "denial": has_denial(terms[max(0, index - 2 * _NEAR) : index + 4]),
                "after an auxiliary": not _AUXILIARIES.isdisjoint(terms[max(0, index - 3) : index]),
            }
            yield Site(Check.NEGATION, "dropped negation", words[index].start, words[index].end, features)
