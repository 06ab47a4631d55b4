"""The sets of summaries that people rated for how much they cover, each as a list of topics with their sources."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tacbench.corpus.documents import plain_document
from tacbench.metrics.completeness import Completeness
from tacbench.metrics.metric import Batch
from tacbench.model import Docset
from training import content_sets
from training.data import corpus, judged_rows


class RatedTopic(NamedTuple):
    """`summaries` and their `ratings` are by run."""

    docset: Docset
    summaries: dict[str, str]
    ratings: dict[str, float]

    @property
    def batch(self):
        return Batch(list(self.summaries.values()), docsets=[self.docset] * len(self.summaries))


def tac2009():
    docsets = [docset for docset in corpus("tac2009").docsets() if docset.name == "A"]
    for docset, topic in zip(docsets, content_sets.topics_of("TAC 2009 A"), strict=True):
        yield RatedTopic(docset, topic.summaries, topic.ratings)


def duc2007():
    docsets = {example.references: example.docset for example in corpus("duc2007").examples()}
    for topic in content_sets.topics_of("DUC 2007 update"):
        yield RatedTopic(docsets[topic.references], topic.summaries, topic.ratings)


def public(name, label=None):
    topics = {}
    for row in judged_rows(name):
        if row["topic"] not in topics:
            documents = tuple(plain_document(str(number), text) for number, text in enumerate(row["documents"]))
            topics[row["topic"]] = RatedTopic(Docset(row["topic"], "A", documents), {}, {})
        topic = topics[row["topic"]]
        topic.summaries[row["run"]], topic.ratings[row["run"]] = row["summary"], row.get(label)
    return list(topics.values())


DOMAINS = {
    "news, ten articles": {"TAC 2009 A": tac2009, "DUC 2007 update": duc2007},
    "news, one article": {
        "REALSumm": lambda: public("realsumm", "pyramid"),
        "SummEval": lambda: public("summeval", "relevance"),
    },
    "Spanish and Basque news": {"BASSE": lambda: public("basse", "completeness")},
    "clinical dialogue": {"MTS-Dialog": lambda: public("mts_dialog", "completeness")},
}
SETS = {name: read for sets in DOMAINS.values() for name, read in sets.items()}


@cache
def rated_topics(name):
    """Reads a set's topics, but for summaries in another language, and topics on which all runs were rated alike."""
    topics = map(_in_its_language, SETS[name]())
    return [topic for topic in topics if len(set(topic.ratings.values())) > 1]


def _in_its_language(topic):
    unscored = Completeness().score(topic.batch).unscored
    runs = [run for item, run in enumerate(topic.summaries) if item not in unscored]
    return RatedTopic(
        topic.docset, {run: topic.summaries[run] for run in runs}, {run: topic.ratings[run] for run in runs}
    )


def agreement(scores, topic):
    """Gives Pearson's r between the scores of a topic's runs and their ratings, or 0 if the scores are all alike."""
    return np.corrcoef(scores, list(topic.ratings.values()))[0, 1] if np.ptp(scores) > 1e-9 else 0.0
