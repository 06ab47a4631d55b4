"""The content model on Barzilay and Lee's sentence-ordering task.

Settings are chosen by cross-validation on the training texts, and the test texts are ordered once.
"""

from itertools import product

import numpy as np
from common import data_folder, print_table
from scipy.stats import kendalltau

from tacbench.systems.hmm import ContentModel, Parameters

DOMAINS = {"apws": ("earthquakes", 0.81), "ntsb": ("accidents", 0.44)}
FOLDS = 5
GRID = [
    Parameters(states, delta1=delta1, delta2=delta2, smallest=smallest, balanced=balanced)
    for states, (delta1, delta2), (balanced, smallest) in product(
        [160, 300], [(0.001, 0.02), (0.05, 0.005)], [(True, 1), (False, 1), (False, 2)]
    )
]
SHARPNESS = 0.5


def read_texts(domain, part):
    paths = sorted((data_folder() / "ordering" / domain / part).iterdir())
    texts = [
        [line.split(None, 1)[-1] for line in path.read_text("latin-1").split("\n") if line.strip()] for path in paths
    ]
    return [text for text in texts if len(text) > 1]


def taus(parameters, train, test):
    model = ContentModel.train(train, parameters)
    return [kendalltau(model.order(text, SHARPNESS), range(len(text))).statistic for text in test]


def cross_validated(parameters, texts):
    folds = [([t for i, t in enumerate(texts) if i % FOLDS != fold], texts[fold::FOLDS]) for fold in range(FOLDS)]
    return np.mean([tau for train, test in folds for tau in taus(parameters, train, test)])


def rows():
    for domain, (name, published) in DOMAINS.items():
        train, test = read_texts(domain, "train"), read_texts(domain, "test")
        on_training = {parameters: cross_validated(parameters, train) for parameters in GRID}
        best = max(GRID, key=on_training.get)
        yield name, f"{on_training[best]:.3f}", f"{np.mean(taus(best, train, test)):.3f}", published, best


if __name__ == "__main__":
    print_table(["domain", "tau, cross-validated", "tau, test", "published", "settings"], rows())
