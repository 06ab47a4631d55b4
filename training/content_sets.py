"""The sets of summaries whose content people scored, each as a list of topics."""

import json
from collections import defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

import tacbench
from tacbench.metrics.metric import Batch
from tacbench.text.length import cut
from training.data import COPY_OF_A_REFERENCE, corpus, data_folder, judged_rows


class Topic(NamedTuple):
    """`summaries` are cut to the word limit. They and their `ratings` are by run."""

    references: tuple[str, ...]
    summaries: dict[str, str]
    ratings: dict[str, float]

    @property
    def batch(self):
        return Batch(list(self.summaries.values()), [self.references] * len(self.summaries))


def tac2009():
    for _, topic in sorted(json.loads((data_folder() / "tac2009_judged.json").read_text()).items()):
        rated = {str(each["summ_id"]): each for each in topic["annotations"] if "pyr_mod_score" in each}
        rated.pop(COPY_OF_A_REFERENCE)
        yield Topic(
            tuple("\n".join(each["text"]) for each in topic["references"]),
            {run: cut("\n".join(each["text"]), 100) for run, each in rated.items()},
            {run: each["pyr_mod_score"] for run, each in rated.items()},
        )


def duc(name, table):
    """A topic that was annotated twice gets the mean. NIST's tables leave the letter off a topic's id."""
    ratings = defaultdict(lambda: defaultdict(list))
    for rating in tacbench.load_ratings(data_folder() / name / table):
        if not rating.is_human:
            ratings[rating.key][rating.run].append(rating.value)
    runs = {run.name: run for run in tacbench.load_runs(data_folder() / name / "ROUGE/peers")}
    for key, entry in corpus(name).entries.items():
        if rated := ratings.get((key.topic[:5], key.docset)):
            summaries = {run: cut(runs[run].summaries[key], entry.word_limit) for run in rated}
            yield Topic(entry.references, summaries, {run: np.mean(values) for run, values in rated.items()})


def public(name, label):
    topics = {}
    for row in judged_rows(name):
        topic = topics.setdefault(row["topic"], Topic(tuple(row["references"]), {}, {}))
        topic.summaries[row["run"]], topic.ratings[row["run"]] = row["summary"], row[label]
    return topics.values()


SETS = {
    "TAC 2009 A": tac2009,
    "REALSumm": lambda: public("realsumm", "pyramid"),
    "DUC 2007 update": lambda: duc("duc2007", "Pyramid/scoring/2007_modified_scores.txt"),
    "DUC 2006": lambda: duc("duc2006", "pyramid/scoring/2006_modified_scores.txt"),
    "SummEval relevance": lambda: public("summeval", "relevance"),
}


@cache
def topics_of(name):
    return list(SETS[name]())
