"""How sure an entailment model is that each sentence follows from the sources."""

from collections.abc import Callable, Sequence

import numpy as np

from tacbench.cache import Cache, cache_key
from tacbench.metrics.faithfulness.premises import narrow_premise, wide_premise
from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.models import Entailment
from tacbench.numeric import Floats
from tacbench.text.words import words

CERTAIN = 5.0
"""Log odds past which a model tells nothing more. A copy gets these, so a sure paraphrase is its equal."""

_ANSWERS = Cache("entailment")


def entailment_log_odds(sentences: Sequence[Alignment], model: Entailment) -> Floats:
    """A copied sentence needs no model, and one that its evidence entails needs no second look."""

    def ask(numbers: Sequence[int], premise: Callable[[Alignment, Entailment], str]) -> Floats:
        pairs = [(premise(sentences[number], model), sentences[number].restated_text) for number in numbers]
        return pair_log_odds(pairs, model).clip(-CERTAIN, CERTAIN)

    log_odds = np.full(len(sentences), CERTAIN)
    written = [number for number, sentence in enumerate(sentences) if not _is_copied(sentence)]
    log_odds[written] = ask(written, narrow_premise)
    doubted = [number for number in written if log_odds[number] < 0]
    # The mean, not the better answer: with more to read, a model also finds support where there is none.
    log_odds[doubted] = (log_odds[doubted] + ask(doubted, wide_premise)) / 2
    return log_odds


def _is_copied(sentence: Alignment) -> bool:
    """Whether it is the whole of a source sentence. A part may leave out the "not" or the "if"."""
    return words(sentence.restated_text) == words(sentence.source)


def pair_log_odds(pairs: Sequence[tuple[str, str]], model: Entailment) -> Floats:
    """Those of entailment, for each (premise, claim). Each is cached, so an edit costs only its own sentences."""
    keys = [cache_key(model.signature, *pair) for pair in pairs]
    logits = _ANSWERS.find(keys)
    if lacking := {key: pair for key, pair in zip(keys, pairs, strict=True) if key not in logits}:
        found = dict(zip(lacking, model.logits(list(lacking.values())).tolist(), strict=True))
        _ANSWERS.store(found)
        logits |= found
    table = np.reshape([logits[key] for key in keys], (-1, len(model.labels)))
    others = np.delete(table, model.entailment_column, axis=1)
    return np.asarray(table[:, model.entailment_column] - np.logaddexp.reduce(others, axis=1))
