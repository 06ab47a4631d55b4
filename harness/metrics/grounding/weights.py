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
        return _probability(self.bias - sum(cost * features[name] for name, cost in self.costs.items()))


@cache
def load_weights(path: Path) -> Weights:
    return Weights(**json.loads(path.read_text("utf-8")))


def summary_score(sentence_scores: Sequence[float]) -> float:
    """Halfway, in log odds, between the worst sentence and the mean: one false sentence spoils a summary."""
    if not sentence_scores:
        return 0.0
    log_odds = [math.log(score / (1 - score)) for score in sentence_scores]
    return _probability((min(log_odds) + sum(log_odds) / len(log_odds)) / 2)


def _probability(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))
