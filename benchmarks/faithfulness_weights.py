"""Refits the shipped weights on all four sets: python benchmarks/faithfulness_weights.py grounding faithfulness"""

import json
import sys
from functools import cache

import numpy as np
from faithfulness_sets import SETS, judged
from scipy.optimize import minimize
from scipy.special import expit, logit

from tacbench.metrics import faithfulness, grounding
from tacbench.metrics.grounding.weights import Weights, summary_score

METRICS = {"grounding": grounding, "faithfulness": faithfulness}
MOST_OF_A_LABEL = {"grounding": None, "faithfulness": 200}  # in each set, since a model is slow
PENALTY = 0.02  # on the squared costs; strong, since users' texts will not be like these
TOP_SCORE = 0.99
BATCH = 128  # summaries; an interrupted run keeps what the model has answered


@cache
def supports(metric, name, most):
    """For each summary of a set, what the metric finds out about each sentence."""
    built, batch = METRICS[metric].build(), judged(name, most).batch
    parts = (range(start, min(start + BATCH, len(batch))) for start in range(0, len(batch), BATCH))
    return [each for part in parts for each in built.supports(batch.select(part))]


class Examples:
    """A set's summaries that make a claim, with the two labels weighing the same."""

    def __init__(self, metric, name):
        every = supports(metric, name, MOST_OF_A_LABEL[metric])
        summaries = list(filter(None, every))
        self.names = list(summaries[0][0].features)
        self.features = np.array([list(each.features.values()) for summary in summaries for each in summary], float)
        self.ends = np.cumsum([len(summary) for summary in summaries])
        self.summary = np.repeat(np.arange(len(summaries)), np.diff(self.ends, prepend=0))
        self.means = np.array([each.mean(axis=0) for each in np.split(self.features, self.ends[:-1])])
        self.labels = judged(name, MOST_OF_A_LABEL[metric]).labels[list(map(bool, every))]
        self.weights = 0.5 / np.where(self.labels, self.labels.sum(), (~self.labels).sum())

    def loss(self, costs, bias):
        """The logistic loss of `summary_score`."""
        worst = np.lexsort([self.features @ costs, self.summary])[self.ends - 1]
        log_odds = bias - (self.features[worst] + self.means) / 2 @ costs
        return self.weights @ -np.log(expit(np.where(self.labels, log_odds, -log_odds)))


@cache
def fit(metric, names):
    """No cost is negative. Each set has a bias of its own, so that nothing is learned from how the sets differ."""
    sets = [Examples(metric, name) for name in names]
    count = len(sets[0].names)

    def loss(parameters):
        costs, biases = parameters[:count], parameters[count:]
        return (
            np.mean([each.loss(costs, bias) for each, bias in zip(sets, biases, strict=True)]) + PENALTY * costs @ costs
        )

    bounds = [(0, None)] * count + [(None, None)] * len(sets)
    fitted = minimize(loss, np.full(len(bounds), 0.5), bounds=bounds).x
    # The penalty flattens the scores. Stretching them about one half changes no summary's rank.
    stretch = logit(TOP_SCORE) / fitted[count:].mean()
    costs = dict(zip(sets[0].names, (stretch * fitted[:count]).round(2).tolist(), strict=True))
    return Weights(round(float(logit(TOP_SCORE)), 2), costs)


def held_out_scores(metric, name, most):
    """The scores of a set's summaries, by weights that were fitted on the other three sets."""
    weights = fit(metric, tuple(other for other in SETS if other != name))
    return [
        summary_score([weights.score(each.features) for each in summary]) for summary in supports(metric, name, most)
    ]


if __name__ == "__main__":
    for metric in sys.argv[1:] or sys.exit(__doc__):
        text = json.dumps(vars(fit(metric, SETS)), indent=2)
        METRICS[metric].build().weights_file.write_text(text + "\n", "utf-8")
        print(text)
