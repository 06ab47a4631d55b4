"""The update step: moving down what the reader knows from the earlier docsets."""

from collections.abc import Sequence

import numpy as np

from tacbench.text.vectors import Vector, descending


def rerank_for_novelty(ranked: Sequence[int], likeness_to_earlier: Vector, weight: float) -> list[int]:
    """The MMR form: `weight` on the rank, scaled to 0..1, against the rest on likeness to an earlier sentence."""
    standing = np.linspace(1, 0, len(ranked))
    scores = weight * standing - (1 - weight) * likeness_to_earlier[list(ranked)]
    return [ranked[index] for index in descending(scores)]
