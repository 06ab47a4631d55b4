"""Tests whether `completeness`'s tuning carries over: picks from a grid on all domains but one, and scores that one.

It writes nothing. The shipped numbers are round ones near the best, which also keep extracts below written summaries.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from tacbench.metrics.completeness import Completeness
from tacbench.metrics.completeness.tuning import TUNED
from training.completeness_sets import DOMAINS, SETS, agreement, rated_topics

GRID = {
    "recurrence": (0.25, 0.75, 1.25),
    "rarity": (0.5, 1.5),
    "enough": (0.4, 0.55, 0.8),
    "by_one_claim": (0, 0.3, 0.6),
}


def agreements(name, tunings):
    """Gives each tuning's mean agreement on a set. A topic goes through them all at once, so that it is read once."""
    metrics = list(map(Completeness, tunings))
    by_topic = [
        [agreement(each.score(topic.batch).values[:, 0], topic) for each in metrics] for topic in rated_topics(name)
    ]
    return np.mean(by_topic, axis=0)


def main():
    tunings = [replace(TUNED, **dict(zip(GRID, values, strict=True))) for values in product(*GRID.values())]
    by_set = {name: agreements(name, tunings) for name in SETS}
    by_domain = {domain: np.mean([by_set[name] for name in sets], axis=0) for domain, sets in DOMAINS.items()}
    for domain, sets in DOMAINS.items():
        best = sum(figures for other, figures in by_domain.items() if other != domain).argmax()
        print(f"Without {domain}:", {setting: getattr(tunings[best], setting) for setting in GRID})
        for name in sets:
            print(f"  {name}: {by_set[name][best]:.3f} held out, {by_set[name][tunings.index(TUNED)]:.3f} as shipped")


if __name__ == "__main__":
    main()
