"""The four sets of summaries that people labelled faithful or not, and agreement with their labels."""

import gzip
import json
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np
from common import data_folder, with_interval

from tacbench.corpus.documents import plain_document
from tacbench.metrics.metric import Batch
from tacbench.model import Docset
from tacbench.statistics import bootstrap_counts

SETS = ("ragtruth", "cliff", "summedits", "summeval")


class Judged(NamedTuple):
    """Parallel lists, in which the summaries of one document are neighbours."""

    rows: list[dict]
    batch: Batch
    labels: np.ndarray
    documents: np.ndarray


@cache
def docset_of(text):
    return Docset("", "A", (plain_document("", text),))


def batch_of(summaries, texts):
    return Batch(summaries, docsets=[docset_of(text) for text in texts])


@cache
def judged(name, most=None):
    """A set, or a seeded sample with at `most` so many of each label. A smaller sample is part of a larger."""
    with gzip.open(data_folder() / "judged" / f"{name}.jsonl.gz") as file:
        rows = list(map(json.loads, file))
    Random(0).shuffle(rows)
    rows = [row for label in (0, 1) for row in [each for each in rows if each["faithful"] == label][:most]]
    rows.sort(key=lambda row: row["documents"])
    texts = [row["documents"][0] for row in rows]
    labels = np.array([row["faithful"] for row in rows], bool)
    _, documents = np.unique(texts, return_inverse=True)
    return Judged(rows, batch_of([row["summary"] for row in rows], texts), labels, documents)


def resampled_auc(scores, of_set):
    """The area under the ROC curve, and then the same for each of many resamples of the documents."""
    scores, labels = np.asarray(scores), of_set.labels
    by_document = np.eye(of_set.documents.max() + 1)[of_set.documents]
    faithful, unfaithful = by_document[labels], by_document[~labels]
    wins = (1 + np.sign(scores[labels, None] - scores[~labels])) / 2
    wins_by_document = faithful.T @ wins @ unfaithful
    counts = np.vstack([np.ones(len(wins_by_document)), *bootstrap_counts(len(wins_by_document))])
    pairs = np.maximum((counts @ faithful.sum(axis=0)) * (counts @ unfaithful.sum(axis=0)), 1)
    return ((counts @ wins_by_document) * counts).sum(axis=1) / pairs


def auc_row(resampled):
    """From `resampled_auc` of each set, their figures and that of their mean."""
    return [with_interval(each) for each in (*resampled, np.mean(resampled, axis=0))]
