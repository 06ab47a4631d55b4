"""What makes a word of a reference count for more.

In a pyramid, a unit weighs as many as the references that express it. Pooling the references' words does that much,
and the `shared` traits add to it. A word that a reference repeats, such as its subject's name, says little each time.
"""

from collections.abc import Sequence

import numpy as np

from tacbench.metrics.content.matching import Comparison
from tacbench.metrics.content.passages import Passage
from tacbench.numeric import Floats

TRAITS = ("content_word", "rarity", "repetition", "lateness", "shared_context", "shared_sentence")


def traits(references: Sequence[Passage]) -> Floats:
    """(words of all the references, `TRAITS`)."""
    return np.concatenate(
        [
            _traits(reference, [*references[:place], *references[place + 1 :]])
            for place, reference in enumerate(references)
        ]
    )


def _traits(reference: Passage, others: Sequence[Passage]) -> Floats:
    count = len(reference.words)
    shared = np.zeros((2, count))
    for other in others:
        comparison = Comparison(reference, other)
        shared += np.max([comparison.context, comparison.sentence], axis=2) / len(others)
    repeats = np.bincount(reference.stems)[reference.stems]
    lateness = np.arange(count) / count
    return np.column_stack([reference.is_content, np.log(reference.pieces), np.log(repeats), lateness, *shared])
