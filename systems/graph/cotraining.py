"""Choosing the aspect-related sentences by co-training (Blum and Mitchell 1998).

One view of a sentence is its content, a TF-IDF vector. The other is its relationships, a row of cosines.
"""

import numpy as np

from tacbench.text.vectors import Matrix, Vector, descending

RELATED, UNLABELLED, UNRELATED = 1, 0, -1
SEED_SHARE = 0.25  # of the wanted sentences, and as many unrelated ones
ROUNDS = 5


def cotrain(relevance: Vector, content: Matrix, cosines: Vector, wanted: int) -> list[int]:
    """Seeds come from both ends of `relevance`. Then each view labels its surest sentences for the other."""
    if 2 * wanted > len(relevance):
        return filter_by_relevance(relevance, wanted)
    relationships = cosines / np.maximum(np.linalg.norm(cosines, axis=1, keepdims=True), 1)
    labels = np.full(len(relevance), UNLABELLED)
    quotas = np.linspace(max(1, SEED_SHARE * wanted), wanted, 2 * ROUNDS + 1).astype(int)
    _label_surest(labels, relevance, quotas[0])
    for turn, quota in enumerate(quotas[1:]):
        _label_surest(labels, _classify(relationships if turn % 2 else content, labels), quota)
    return list(np.flatnonzero(labels == RELATED).tolist())


def filter_by_relevance(relevance: Vector, wanted: int) -> list[int]:
    return sorted(descending(relevance)[:wanted])


def _classify(view: Matrix | Vector, labels: Vector) -> Vector:
    """A nearest-centroid classifier: how much nearer each sentence is to the related ones."""
    return np.asarray(view @ (view.T @ labels))


def _label_surest(labels: Vector, confidence: Vector, quota: int) -> None:
    """Brings each class up to the quota."""
    if missing := quota - np.count_nonzero(labels == RELATED):
        unlabelled = np.flatnonzero(labels == UNLABELLED)
        ranked = unlabelled[descending(confidence[unlabelled])]
        labels[ranked[:missing]], labels[ranked[-missing:]] = RELATED, UNRELATED
