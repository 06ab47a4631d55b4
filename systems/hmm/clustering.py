"""The initial states: complete-link clusters of sentences, by the cosine of their bigrams."""

import numpy as np
from scipy.cluster.hierarchy import cophenet, fcluster, leaves_list, linkage
from scipy.spatial.distance import squareform

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import ranges
from tacbench.text.vectors import Matrix, unit_rows

UNLABELLED = -1
MOST_CLUSTERED = 2_000  # complete link is quadratic; Viterbi labels the other sentences in the first round


def complete_link(vectors: Matrix) -> Floats:
    """Clusters unit rows by complete link, and returns SciPy's linkage matrix."""
    distances = squareform(1 - (vectors @ vectors.T).toarray(), checks=False)
    return np.asarray(linkage(distances.round(10).clip(0), "complete"))


def initial_labels(counts: Matrix, topics: int, smallest: int) -> Ints:
    """Labels each sentence with one of the topic states, or with `topics` for etcetera."""
    sentences = counts.shape[0]
    labels = np.full(sentences, UNLABELLED)
    sample = np.unique(np.linspace(0, sentences - 1, MOST_CLUSTERED).astype(int))
    if len(sample) <= topics:
        labels[sample] = np.arange(len(sample))
        return labels
    tree = complete_link(unit_rows(counts[sample]))
    labels[sample] = _balanced(tree, topics, smallest)
    return labels


def labels_by_position(lengths: Ints, topics: int) -> Ints:
    """Labels sentences so that each state is one stretch of every text. This is our own start, for ordering."""
    return np.asarray(topics * ranges(0, lengths) // lengths.repeat(lengths))


def _tight_clusters(tree: Floats) -> tuple[Ints, Ints]:
    """Finds the largest clusters in which every two sentences share a bigram, and their sizes."""
    clusters = fcluster(tree, 1 - 1e-9, "distance").astype(int)
    return clusters, np.bincount(clusters)


def _balanced(tree: Floats, topics: int, smallest: int) -> Ints:
    """Makes no state over twice another, as HITS does, by cutting the leaves at the highest join near each share."""
    clusters, sizes = _tight_clusters(tree)
    leaves = leaves_list(tree)
    if np.count_nonzero(large := sizes[clusters[leaves]] >= smallest) >= topics:
        leaves = leaves[large]
    heights = squareform(cophenet(tree))[leaves[:-1], leaves[1:]]
    share = len(leaves) / topics
    slack = max(0, int((share - 3) / 6))
    nearest = [round(share * piece) - slack for piece in range(1, topics)]
    cuts = [start + heights[start - 1 : start + 2 * slack].argmax() for start in nearest]
    labels = np.full(len(clusters), topics)
    labels[leaves] = np.searchsorted(cuts, np.arange(len(leaves)), "right")
    return labels
