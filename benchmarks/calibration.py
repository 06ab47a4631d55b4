"""Whether p-values and intervals keep their promises, on pairs of runs of one noisy system on TAC 2010."""

from dataclasses import replace
from random import Random

import numpy as np
from common import corpus, print_table

import tacbench
from tacbench.statistics import bootstrap_interval, permutation_p
from tacbench.summarizer import Material
from tacbench.systems import graph

RERUNS, TRIALS = 10, 4000
TAC = corpus("tac2010")
DRAW = np.random.default_rng(0)


def graph_on_some_articles(seed):
    def summarize(docset, word_limit):
        kept = Random(f"{seed} {docset.key}").sample(docset.documents, 7)
        return graph.build(Material())(replace(docset, documents=tuple(kept)), word_limit)

    return summarize


def recalls(system):
    """Gives ROUGE-2 recall on docset A, as (topics, reruns)."""
    runs = [tacbench.run(system(seed), TAC, name=str(seed)) for seed in range(RERUNS)]
    scores = tacbench.evaluate(TAC, runs, metrics="rouge-2").headline_scores("rouge-2")
    return scores[[key.docset == "A" for key in TAC.entries]]


def row(name, scores):
    """Draws, for each topic and trial, two different reruns."""
    first = DRAW.integers(RERUNS, size=(len(scores), TRIALS))
    second = (first + DRAW.integers(1, RERUNS, size=first.shape)) % RERUNS
    differences = np.take_along_axis(scores, first, 1) - np.take_along_axis(scores, second, 1)
    low, high = bootstrap_interval(differences)
    p_values = permutation_p(differences)
    shares = (p_values <= 0.05, p_values <= 0.01, (low <= 0) & (high >= 0))
    return name, len(scores), *(f"{np.mean(each):.1%}" for each in shares)


if __name__ == "__main__":
    noisy = {"`graph` on 7 random articles of 10": graph_on_some_articles, "`random`": "random,seed={}".format}
    pools = {name: recalls(system) for name, system in noisy.items()}
    rows = (row(name, scores[:topics]) for name, scores in pools.items() for topics in (7, 12, 46))
    print_table(["system", "topics", "p <= 0.05", "p <= 0.01", "interval covers 0"], rows)
