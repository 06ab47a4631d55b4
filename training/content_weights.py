"""Refits the weights that `content` ships with: python -m training.content_weights"""

import json
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from tacbench.metrics import content
from tacbench.metrics.content.formula import WEIGHTS_FILE, Formula
from tacbench.metrics.content.importance import TRAITS
from tacbench.metrics.content.word_matches import MATCHES
from training.content_sets import topics_of

TRAINING_SETS = ("TAC 2009 A", "REALSumm", "DUC 2007 update")
PENALTY = 0.0005  # on the traits' squared weights


class RatedTopic(NamedTuple):
    """One topic: (words, traits), (summaries, words, matches), and people's score for each summary."""

    traits: np.ndarray
    matches: np.ndarray
    ratings: np.ndarray


@cache
def examples(name, **options):
    metric, found = content.build(**options), []
    for topic in topics_of(name):
        matched = list(metric.match(topic.batch))
        any_one = next(filter(None, matched))
        matches = [each.best_matches if each else np.zeros_like(any_one.best_matches) for each in matched]
        found.append(RatedTopic(any_one.traits, np.array(matches, float), np.array(list(topic.ratings.values()))))
    return found


def agreement(weights, topics):
    """Pearson's r between the runs on a topic, averaged over the topics on which people's scores vary."""
    varied = [topic for topic in topics if np.ptp(topic.ratings)]
    return np.mean([np.corrcoef(weights.score(each.traits, each.matches), each.ratings)[0, 1] for each in varied])


def as_weights(parameters):
    """From a weight for each trait, and then the first match's share."""
    *traits, share = parameters.tolist()
    return Formula(
        dict(zip(TRAITS, traits, strict=True)), dict(zip(MATCHES, (share, round(1 - share, 12)), strict=True))
    )


@cache
def fit(names):
    """The weights that agree best with people on these sets, each set counting alike."""

    def loss(parameters):
        agreements = [agreement(as_weights(parameters), examples(name)) for name in names]
        return PENALTY * np.sum(parameters[:-1] ** 2) - np.mean(agreements)

    bounds = [(None, None)] * len(TRAITS) + [(0, 1)]
    start = [0] * len(TRAITS) + [0.5]
    return as_weights(minimize(loss, start, bounds=bounds, tol=1e-6).x.round(2))


if __name__ == "__main__":
    text = json.dumps(vars(fit(TRAINING_SETS)), indent=2)
    WEIGHTS_FILE.write_text(text + "\n", "utf-8")
    print(text)
