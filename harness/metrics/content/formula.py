"""The fitted model that turns words' traits and matches into a score. It holds seven numbers, and no word."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tacbench.metrics.content.importance import TRAITS
from tacbench.metrics.content.word_matches import MATCHES
from tacbench.metrics.models.encoder import Vectors
from tacbench.numeric import Floats

WEIGHTS_FILE = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Formula:
    """A weight for each of `TRAITS`, and one that is not negative for each of `MATCHES`."""

    traits: Mapping[str, float]
    matches: Mapping[str, float]

    def score(self, traits: Floats, matches: Vectors) -> Floats:
        """The mean of the words' credits, by their shares. `matches` may hold several summaries, on a first axis."""
        return self.credits(matches) @ self.shares(traits)

    def shares(self, traits: Floats) -> Floats:
        """Each word's part of the references' content, from (words, `TRAITS`). They sum to 1."""
        importance = np.exp(traits @ [self.traits[name] for name in TRAITS])
        return np.asarray(importance / importance.sum())

    def credits(self, matches: Vectors) -> Floats:
        """How far each word is expressed, from (..., `MATCHES`)."""
        weights = np.array([self.matches[name] for name in MATCHES])
        return np.asarray(matches @ weights / weights.sum())


def load_weights(path: Path) -> Formula:
    return Formula(**json.loads(path.read_text("utf-8")))
