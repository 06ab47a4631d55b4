"""How often the gate's defaults fail a run, and whether p-values and intervals keep their promises, on TAC 2010.

Each noisy system is run many times. A trial draws, for each docset, two different ones of its summaries.
"""

from dataclasses import replace
from random import Random

import numpy as np
from common import corpus, print_table

import tacbench
from tacbench.gate.rules import Paired, broken_drop, judge_groups, summary_changes
from tacbench.gate.thresholds import Thresholds
from tacbench.statistics import bootstrap_interval, permutation_p
from tacbench.summarizer import Material
from tacbench.systems import graph

RERUNS, TRIALS = 20, 1000
TAC = corpus("tac2010")
CATEGORIES = [entries[0].category for entries in TAC.topics.values()]
DRAW = np.random.default_rng(0)


def graph_on_some_articles(seed):
    def summarize(docset, word_limit):
        kept = Random(f"{seed} {docset.key}").sample(docset.documents, 7)
        return graph.build(Material())(replace(docset, documents=tuple(kept)), word_limit)

    return summarize


def pool(system):
    """Recall as (reruns, topics, docsets, metrics)."""
    runs = [tacbench.run(system(seed), TAC, name=str(seed)) for seed in range(RERUNS)]
    return tacbench.evaluate(TAC, runs).scores["recall"].to_numpy().reshape(RERUNS, len(CATEGORIES), 2, -1)


def two_runs(scores):
    topics, docsets = np.indices(scores.shape[1:3])
    first = DRAW.integers(RERUNS, size=topics.shape)
    second = (first + DRAW.integers(1, RERUNS, size=topics.shape)) % RERUNS
    return scores[first, topics, docsets], scores[second, topics, docsets]


def fails(old, new):
    docsets = {str(index): Paired(old[:, index], new[:, index], CATEGORIES) for index in range(old.shape[1])}
    changes = np.concatenate(list(map(summary_changes, docsets.values())))
    is_broken = -changes.min() > broken_drop(changes, Thresholds())
    return is_broken or any(finding.failure for finding in judge_groups(docsets, Thresholds()))


def gate_row(name, pairs):
    def rate(factors):
        """Checks as many docsets as there are factors, with each one's new scores multiplied by its factor."""
        docsets = slice(len(factors))
        return f"{np.mean([fails(old[:, docsets], new[:, docsets] * np.c_[factors]) for old, new in pairs]):.1%}"

    noise = 100 * np.std([(new - old)[..., 1] for old, new in pairs])
    return name, f"{noise:.1f}", rate([1]), rate([1, 1]), rate([0.85]), rate([0.85, 1]), rate([0.9])


def null_row(name, pairs, topics):
    differences = np.array([(new - old)[:topics, 0, 1] for old, new in pairs]).T
    low, high = bootstrap_interval(differences)
    p_values = permutation_p(differences)
    return (
        name,
        topics,
        *(f"{np.mean(each):.1%}" for each in (p_values <= 0.05, p_values <= 0.01, (low <= 0) & (high >= 0))),
    )


if __name__ == "__main__":
    noisy = {"`graph` on 7 random articles of 10": graph_on_some_articles, "`random`": "random,seed={}".format}
    trials = {
        name: [two_runs(scores) for _ in range(4 * TRIALS)]
        for name, system in noisy.items()
        for scores in [pool(system)]
    }
    header = [
        "system",
        "noise",
        "unchanged, A",
        "unchanged, A and B",
        "15% drop, A",
        "15% drop in A, with B",
        "10% drop, A",
    ]
    print_table(header, (gate_row(name, pairs[:TRIALS]) for name, pairs in trials.items()))
    rows = (null_row(name, pairs, topics) for name, pairs in trials.items() for topics in (7, 12, 46))
    print_table(["system", "topics", "p <= 0.05", "p <= 0.01", "interval covers 0"], rows)
