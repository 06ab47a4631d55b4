"""Choosing the aspect-related sentences by co-training (Blum and Mitchell 1998).

One view of a sentence is its content, a TF-IDF vector. The other is its relationships, a row of cosines.
"""

import numpy as np

from tacbench.numeric import Floats
from tacbench.text.vectors import Matrix, descending, in_deviations

RELATED, UNLABELLED, UNRELATED = 1, 0, -1
SEED_SHARE = 0.5  # of the wanted sentences, and as many unrelated ones
ROUNDS = 5
_MOST_RELATIONS = 2_000


def cotrain(relevance: Floats, content: Matrix, wanted: int) -> list[int]:
    """Finds the related sentences. Seeds come from both ends of `relevance`, and each view then teaches the other."""
    if 2 * wanted > len(relevance):
        return filter_by_relevance(relevance, wanted)
    relationships = _relationship_view(content)
    labels = np.full(len(relevance), UNLABELLED)
    quotas = np.linspace(max(1, SEED_SHARE * wanted), wanted, 2 * ROUNDS + 1).astype(int)
    _label_surest(labels, relevance, quotas[0])
    for turn, quota in enumerate(quotas[1:]):
        confidence = _classify(relationships if turn % 2 else content, labels)
        # As in Rocchio's rule, the query stays in each classifier, or the labels drift from it.
        _label_surest(labels, in_deviations(confidence) + in_deviations(relevance), quota)
    return list(np.flatnonzero(labels == RELATED).tolist())


def filter_by_relevance(relevance: Floats, wanted: int) -> list[int]:
    return sorted(descending(relevance)[:wanted])


def _relationship_view(content: Matrix) -> Floats:
    """Describes each sentence by its cosines to the others, or to an even sample of very many, as a unit row."""
    cosines = (content @ content[:: 1 + content.shape[0] // _MOST_RELATIONS].T).toarray()
    return np.asarray(cosines / np.maximum(np.linalg.norm(cosines, axis=1, keepdims=True), 1))


def _classify(view: Matrix | Floats, labels: Floats) -> Floats:
    """Scores how much nearer each sentence is to the related sentences' centroid than to the others'."""
    return np.asarray(view @ (view.T @ labels))


def _label_surest(labels: Floats, confidence: Floats, quota: int) -> None:
    """Brings each class up to the quota."""
    if missing := quota - np.count_nonzero(labels == RELATED):
        unlabelled = np.flatnonzero(labels == UNLABELLED)
        ranked = unlabelled[descending(confidence[unlabelled])]
        labels[ranked[:missing]], labels[ranked[-missing:]] = RELATED, UNRELATED
