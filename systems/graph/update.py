"""The update step: moving down what the reader knows from the earlier docsets."""

from collections.abc import Sequence

import numpy as np

from tacbench.numeric import Floats
from tacbench.text.vectors import descending, in_deviations

RANK_WEIGHT = 0.95


def rerank_for_novelty(ranked: Sequence[int], likeness_to_earlier: Floats) -> list[int]:
    """Reranks by MMR: the rank, scaled from 1 to 0, against likeness to an earlier sentence, in deviations."""
    standing = np.linspace(1, 0, len(ranked))
    likeness = in_deviations(likeness_to_earlier[list(ranked)])
    return [ranked[index] for index in descending(RANK_WEIGHT * standing - (1 - RANK_WEIGHT) * likeness)]
