"""From features to scores: a logistic model of each sentence, fitted through the scores of whole summaries."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Weights:
    """`costs` is what each feature takes from the log odds of support, which start at `bias`."""

    bias: float
    costs: Mapping[str, float]

    def score(self, features: Mapping[str, float]) -> float:
        log_odds = self.bias - sum(cost * features[name] for name, cost in self.costs.items())
        return (1 + math.tanh(log_odds / 2)) / 2


@cache
def load_weights(path: Path) -> Weights:
    return Weights(**json.loads(path.read_text("utf-8")))


def summary_score(sentence_scores: Sequence[float]) -> float:
    """Halfway between the worst sentence and the mean, since one false sentence spoils a summary. 0 with none."""
    if not sentence_scores:
        return 0.0
    return (min(sentence_scores) + sum(sentence_scores) / len(sentence_scores)) / 2
