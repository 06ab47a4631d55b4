"""Weighing cues into findings and scores.

Each cue has a chance of being a real fault, by a logistic model of its kind. A claim is supported if none is, and a
summary's score is the mean of its claims' chances.
"""

import json
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np

from tacbench.claims.findings import Finding, Kind
from tacbench.claims.languages import NOT
from tacbench.claims.outline import Claim, Outline, read_outline
from tacbench.claims.sources import Sources, sources_of
from tacbench.metrics.metric import Evidence, Scores
from tacbench.metrics.support.alignment import Alignment, Cue
from tacbench.metrics.support.names import name_cues, name_indexes
from tacbench.metrics.support.numbers import number_cues
from tacbench.metrics.support.polarity import DENIALS, polarity_cues
from tacbench.metrics.support.wording import sentence_cue, word_cues
from tacbench.model import Docset, digest

RULES = 3  # goes up with any change to the code that moves a score, so that no cached one outlives it
WEIGHTS = Path(__file__).with_name("weights.json")
SCALE = "From 0 to 1: the share of its claims that the sources support, each counted by how likely that is"

CueWeights = Mapping[str, Mapping[str, float]]
"""For each kind of cue, what each feature adds to the log odds of a fault, which start at its `bias`."""

_FAINTEST = 0.002  # a doubt with less confidence is not worth reporting


@cache
def cue_weights(metric: str) -> CueWeights:
    weights: CueWeights = json.loads(WEIGHTS.read_text("utf-8"))[metric]
    return weights


def signature_for(*metrics: str) -> str:
    return f"rules:{RULES}|weights:{digest(map(cue_weights, metrics))[:6]}"


def aligned_claims(summary: str, docset: Docset) -> list[Alignment]:
    """Sets beside the sources each claim that says something, as "None" does and "It is so" does not."""
    sources, outline = sources_of(docset), read_outline(summary)
    language = sources.language_of(outline)
    claims = (Alignment(claim, language, sources) for claim in _with_owners(outline, sources))
    return [claim for claim in claims if claim.content or NOT in claim.terms]


def _with_owners(outline: Outline, sources: Sources) -> Iterator[Claim]:
    """Labels the longest value of a JSON record with the speaker whom another names, as Markdown would."""
    for record in outline.records:
        claims = outline.claims[record.start : record.stop]
        owners = [claim.text for claim in claims if len(claims) > 1 and sources.is_speaker(claim.text)]
        main = max(claims, key=lambda claim: len(claim.text)) if len(owners) == 1 else None
        yield from (each._replace(context=(*each.context, *owners)) if each is main else each for each in claims)


def cues_of(claim: Alignment) -> list[Cue]:
    """Gathers a claim's cues. The first is that of the whole sentence."""
    if claim.is_translated:
        numbers = (cue for cue in number_cues(claim) if claim.words[cue.first].text[0].isdigit())
        return [Cue(Kind.SENTENCE, 0, len(claim.words) - 1, {}), *numbers]
    if claim.is_copied:
        return [sentence_cue(claim)]
    names = name_indexes(claim)
    details = [*number_cues(claim), *name_cues(claim, names), *polarity_cues(claim)]
    return [sentence_cue(claim), *details, *word_cues(claim, {*names, *_values_and_denials(claim)})]


def _values_and_denials(claim: Alignment) -> Iterator[int]:
    for index in claim.content:
        if (word := claim.words[index]).values or word.term in DENIALS:
            yield from range(index, index + 1 + word.has_unit)


def grounded(claim: Alignment) -> Evidence:
    """Judges a claim by the sources' words alone."""
    return weigh(claim, cues_of(claim), cue_weights("grounding"))


def weigh(claim: Alignment, cues: Sequence[Cue], weights: CueWeights) -> Evidence:
    """Scores a claim, and gives its cues as findings."""
    log_odds = [_log_odds(cue, weights[cue.kind]) for cue in cues]
    score = math.prod(chance(-each) for each in log_odds)
    # Free paraphrase lowers a score as invention does, so more is needed before a reader is shown it as a fault.
    log_odds[0] -= weights["caution"]["bias"]
    findings = [_finding(claim, cue, chance(each)) for cue, each in zip(cues, log_odds, strict=True)]
    return evidence_of(claim, score, findings)


def evidence_of(claim: Alignment, score: float, findings: Sequence[Finding]) -> Evidence:
    """Reports a claim. It is marked whole only if no detail is, and then none of its words is marked apart."""
    kinds = {each.kind for each in findings if each.is_likely}
    hidden = Kind.SENTENCE if kinds - {Kind.SENTENCE, Kind.WORD} else Kind.WORD if Kind.SENTENCE in kinds else None
    kept = [each for each in findings if each.confidence >= _FAINTEST and not (each.kind == hidden and each.is_likely)]
    likely = sorted((each for each in kept if each.is_likely), key=lambda each: -each.confidence)
    reason = "; ".join(dict.fromkeys(Kind(each.kind).reason for each in likely))
    source = likely[0].source if likely else claim.quoted(None)
    return Evidence(
        claim.claim.start, claim.claim.end, score, source, sorted(kept, key=lambda each: each.start), reason
    )


def scores_of(summaries: Iterable[Sequence[Evidence]], unscored: Mapping[int, str]) -> Scores:
    evidence = dict(enumerate(summaries))
    values = [sum(each.score for each in claims) / max(len(claims), 1) for claims in evidence.values()]
    empty = (item for item, claims in evidence.items() if not claims and item not in unscored)
    return Scores(np.reshape(values, (-1, 1)), evidence, dict.fromkeys(empty, "make no claim, and score 0"), unscored)


def _finding(claim: Alignment, cue: Cue, confidence: float) -> Finding:
    whole = claim.claim.start, claim.claim.end
    span = whole if cue.kind is Kind.SENTENCE else claim.span_of(cue)
    return Finding(cue.kind, *span, confidence, claim.quoted(cue.place))


def _log_odds(cue: Cue, weights: Mapping[str, float]) -> float:
    return weights["bias"] + sum(weights[name] * value for name, value in cue.features.items() if value)


def chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
