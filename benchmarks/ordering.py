"""The content model on Barzilay and Lee's sentence-ordering task.

Settings are chosen by cross-validation on the training texts, with the rewrites of one story in one fold.
"""

from itertools import product

import numpy as np
from common import data_folder, print_table
from scipy.sparse.csgraph import connected_components
from scipy.stats import kendalltau

from tacbench.systems.hmm import ContentModel, Parameters, order_together

DOMAINS = {"apws": ("earthquakes", 0.81), "ntsb": ("accidents", 0.44)}
FOLDS = 5
SMOOTHING = [(0.002, 0.02), (0.01, 0.02), (0.05, 0.02)]
CLUSTERED = [("clusters", states) for states in (40, 80, 160)]
BY_POSITION = [("positions", states) for states in (7, 11, 17)]
DESIGNS = {
    "one model, from clusters": [[each] for each in CLUSTERED],
    "one model, from positions": [[each] for each in BY_POSITION],
    "all six together": [CLUSTERED + BY_POSITION],
}


def read_texts(domain, part):
    paths = sorted((data_folder() / "ordering" / domain / part).iterdir())
    lines = (filter(str.strip, path.read_text("latin-1").split("\n")) for path in paths)
    return [text for each in lines if len(text := [line.split(None, 1)[-1] for line in each]) > 1]


def stories(texts):
    """Numbers each text's story. Two texts are one story if they share two long sentences, and 30% of them."""
    long = [{sentence for sentence in text if len(sentence.split()) > 12} for text in texts]
    return connected_components(
        np.array([[len(a & b) >= max(2, 0.3 * min(len(a), len(b))) for b in long] for a in long])
    )[1]


def taus(setting, train, test):
    sizes, deltas = setting
    models = [
        ContentModel.train(train, Parameters(states, 5, *deltas, smallest=1, start=start)) for start, states in sizes
    ]
    return [kendalltau(order_together(models, text), range(len(text))).statistic for text in test]


def cross_validated(setting, texts, groups):
    def part(fold, is_held_out):
        return [text for text, group in zip(texts, groups, strict=True) if (group % FOLDS == fold) == is_held_out]

    return np.mean([tau for fold in range(FOLDS) for tau in taus(setting, part(fold, False), part(fold, True))])


def rows():
    for (domain, (name, published)), (design, sizes) in product(DOMAINS.items(), DESIGNS.items()):
        train, test = read_texts(domain, "train"), read_texts(domain, "test")
        by_story, best = max((cross_validated(each, train, stories(train)), each) for each in product(sizes, SMOOTHING))
        by_text = cross_validated(best, train, range(len(train)))
        yield (
            name,
            design,
            *(f"{tau:.3f}" for tau in (np.mean(taus(best, train, test)), by_story, by_text)),
            published,
            best,
        )


if __name__ == "__main__":
    print_table(["domain", "", "test", "folds by story", "folds by text", "published", "models, deltas"], rows())
