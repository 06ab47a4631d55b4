"""How often the gate's defaults fail a run, and whether p-values and intervals keep their promises, on TAC 2010.

Each noisy system is run many times. A trial draws, for each docset, two different ones of its summaries, and puts
them through the whole gate: ROUGE, `grounding`, and the checks of form and fact.
"""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
from common import corpus, print_table
from trials import Trials

import tacbench
from tacbench.gate.changes import habits_of
from tacbench.gate.judging import judge
from tacbench.gate.score_rules import Paired
from tacbench.gate.thresholds import Thresholds
from tacbench.metrics import grounding
from tacbench.statistics import bootstrap_interval, permutation_p
from tacbench.summarizer import Material
from tacbench.systems import graph

RERUNS, TRIALS, NULL_TRIALS = 10, 300, 4000
TAC = corpus("tac2010")
KEYS = list(TAC.entries)
DRAW = np.random.default_rng(0)

# For each docset that is checked, what its new ROUGE scores are multiplied by.
SCENES = {
    "unchanged, A": {"A": 1},
    "unchanged, A and B": {"A": 1, "B": 1},
    "15% drop, A": {"A": 0.85},
    "15% drop in A, with B": {"A": 0.85, "B": 1},
    "10% drop, A": {"A": 0.9},
}


def graph_on_some_articles(seed):
    def summarize(docset, word_limit):
        kept = Random(f"{seed} {docset.key}").sample(docset.documents, 7)
        return graph.build(Material())(replace(docset, documents=tuple(kept)), word_limit)

    return summarize


class Pool:
    """A system's reruns, with each metric's recall as (keys, reruns)."""

    def __init__(self, runs):
        results = tacbench.evaluate(TAC, runs)
        self.metrics = results.metrics
        self.recall = {name: results.headline_scores(name) for name in results.metrics}
        self.runs = runs
        self.trials = cache(lambda rerun: Trials(TAC, runs[rerun].summaries))

    def draw(self):
        """For each key, the rerun that is accepted, and another."""
        first = DRAW.integers(len(self.runs), size=len(KEYS))
        return first, (first + DRAW.integers(1, len(self.runs), size=len(KEYS))) % len(self.runs)

    def pair(self, name, drawn):
        return [self.recall[name][np.arange(len(KEYS)), reruns] for reruns in drawn]

    def check(self, drawn, factors):
        factor = np.array([factors.get(key.docset, np.nan) for key in KEYS])
        gated = factor / factor  # NaN for a docset that is left out
        every = [
            self.trials(old).change(key, self.runs[new].summaries[key])
            for key, old, new in zip(KEYS, *drawn, strict=True)
        ]
        old, new = np.array([change.grounding for change in every]).T
        scores = {"grounding": Paired(grounding.build(), "score", old * gated, new * gated)}
        for name, metric in self.metrics.items():
            old, new = self.pair(name, drawn)
            scores[name] = Paired(metric, "recall", old * gated, new * factor)
        compared = [change for change in every if change.key.docset in factors]
        habits = habits_of([change.had for change in compared])
        return judge(TAC, len(compared), compared, habits, scores, Thresholds())

    def differences(self, drawn):
        old, new = self.pair("rouge-2", drawn)
        return new - old


def gate_row(name, pool):
    draws = [pool.draw() for _ in range(TRIALS)]
    noise = 100 * np.std([pool.differences(drawn) for drawn in draws])
    rates = (np.mean([not pool.check(drawn, factors) for drawn in draws]) for factors in SCENES.values())
    return name, f"{noise:.1f}", *(f"{rate:.1%}" for rate in rates)


def null_row(name, pool, topics):
    places = [place for place, key in enumerate(KEYS) if key.docset == "A"][:topics]
    differences = np.array([pool.differences(pool.draw())[places] for _ in range(NULL_TRIALS)]).T
    low, high = bootstrap_interval(differences)
    p_values = permutation_p(differences)
    shares = (p_values <= 0.05, p_values <= 0.01, (low <= 0) & (high >= 0))
    return name, topics, *(f"{np.mean(each):.1%}" for each in shares)


def reruns(system):
    return [tacbench.run(system(seed), TAC, name=str(seed)) for seed in range(RERUNS)]


if __name__ == "__main__":
    noisy = {"`graph` on 7 random articles of 10": graph_on_some_articles, "`random`": "random,seed={}".format}
    pools = {name: Pool(reruns(system)) for name, system in noisy.items()}
    print_table(["system", "noise", *SCENES], (gate_row(name, pool) for name, pool in pools.items()))
    rows = (null_row(name, pool, topics) for name, pool in pools.items() for topics in (7, 12, 46))
    print_table(["system", "topics", "p <= 0.05", "p <= 0.01", "interval covers 0"], rows)
