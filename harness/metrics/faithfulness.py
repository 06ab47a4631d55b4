"""`faithfulness`: whether each claim follows from the sources, by an entailment model and by `grounding`'s cues."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain

from tacbench.claims.findings import LIKELY, Finding, Kind
from tacbench.claims.sources import MULTILINGUAL_MODEL
from tacbench.errors import InputError
from tacbench.metrics.metric import Batch, Evidence, Metric, Needs, Scores
from tacbench.metrics.models import Entailment, find_checkpoint
from tacbench.metrics.support.alignment import Alignment
from tacbench.metrics.support.entailing import CERTAIN, ENTAILED, entailment_log_odds
from tacbench.metrics.support.weighing import (
    SCALE,
    aligned_claims,
    chance,
    cue_weights,
    evidence_of,
    grounded,
    scores_of,
    signature_for,
)

ENGLISH_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_NOT_ENGLISH = f"or their sources are not in English, which the default model needs; add model={MULTILINGUAL_MODEL}"
_BATCH_TOKENS = 384  # DeBERTa has a fixed cost for each batch

_UNSUPPORTED = -4.0  # log odds of entailment
_PARAPHRASE = 1.5  # the log odds that `grounding` gives a usual sound one
_LENIENCY = 2.0  # added to the log odds outside English, where both opinions doubt more of what is sound


class Faithfulness(Metric):
    name = "faithfulness"
    description = "Whether each claim follows from the sources, by an entailment model"
    scale = SCALE
    needs = Needs.DOCUMENTS
    is_slow = True

    def __init__(self, model: Entailment, context: int, is_english_only: bool) -> None:
        self.model, self.context, self._is_english_only = model, context, is_english_only
        self.signature = f"{model.signature}|context:{context}|{signature_for('grounding', self.name)}"

    def score(self, batch: Batch) -> Scores:
        summaries = list(map(aligned_claims, batch.summaries, batch.docsets))
        unscored = {item: _NOT_ENGLISH for item, claims in enumerate(summaries) if not self._reads(claims)}
        summaries = [[] if item in unscored else claims for item, claims in enumerate(summaries)]
        answers = iter(entailment_log_odds(list(chain(*summaries)), self.model, self.context).tolist())
        weights = cue_weights(self.name)["support"]
        evidence = ([judged(claim, grounded(claim), next(answers), weights) for claim in each] for each in summaries)
        return scores_of(evidence, unscored)

    def _reads(self, claims: Sequence[Alignment]) -> bool:
        languages = (language for claim in claims[:1] for language in (claim.language, claim.sources.language))
        return not self._is_english_only or all(language.is_english for language in languages)


def features_of(claim: Alignment, by_words: Evidence, entailment: float) -> dict[str, float]:
    """Gives the two opinions of a claim, in log odds.

    Where the model is sure, either way, the words count as those of a paraphrase: a copy can be false, and new
    words can be true. Outside English they count half, and across languages they say nothing.
    """
    words = math.log(by_words.score / (1 - by_words.score) + 1e-9)
    if claim.is_translated:
        words = min(words, _PARAPHRASE)
    least, most = entailment - CERTAIN + _PARAPHRASE, entailment + CERTAIN + _PARAPHRASE
    return {"entailment": entailment, "words": min(max(words, least), most) / (1 if claim.language.is_english else 2)}


def judged(claim: Alignment, by_words: Evidence, entailment: float, weights: Mapping[str, float]) -> Evidence:
    """Scores a claim by both opinions. A model often overlooks a wrong name or number, so it cannot overrule those."""
    features = features_of(claim, by_words, entailment)
    bias = weights["bias"] + (0 if claim.language.is_english else _LENIENCY)
    score = chance(bias + sum(weights[name] * value for name, value in features.items()))
    findings = [each for each in by_words.findings if each.kind != Kind.SENTENCE]
    if entailment >= ENTAILED:
        findings = [each if each.kind in (Kind.NUMBER, Kind.NAME) else _as_doubt(each) for each in findings]
    confidence = chance((_UNSUPPORTED - entailment) / 2)
    findings.append(Finding(Kind.SENTENCE, by_words.start, by_words.end, confidence, claim.quoted(None)))
    return evidence_of(claim, min([score, *(1 - each.confidence for each in findings if each.is_likely)]), findings)


def _as_doubt(finding: Finding) -> Finding:
    return finding._replace(confidence=finding.confidence * LIKELY)


def build(*, model: str = ENGLISH_MODEL, context: int = 224, float32: bool = False) -> Faithfulness:
    """Makes the metric. `model` is a hub id or a folder, and is shown `context` tokens for a claim that it doubts.

    `float32` forgoes bfloat16 on a CPU that is fast at it.
    """
    if context < 0:
        raise InputError(f"faithfulness: context is a number of tokens, and cannot be {context}")
    entailment = Entailment(find_checkpoint(model, Faithfulness.name), float32=float32, batch_tokens=_BATCH_TOKENS)
    return Faithfulness(entailment, context, is_english_only=model == ENGLISH_MODEL)
