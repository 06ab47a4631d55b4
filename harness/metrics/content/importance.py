"""What makes a word of a reference count for more.

In a pyramid, a unit weighs as many as the references that express it. Pooling the references' words does that much,
and `agreement` adds to it. A word that a reference repeats, such as its subject's name, says little each time.
"""

from collections.abc import Sequence

import numpy as np

from tacbench.metrics.content.passages import EncodedText
from tacbench.metrics.content.word_matches import WordMatches
from tacbench.numeric import Floats

TRAITS = ("content_word", "rarity", "repetition", "lateness", "agreement")


def traits(references: Sequence[EncodedText]) -> Floats:
    """(words of all the references, `TRAITS`)."""
    return np.concatenate([_traits(reference, references) for reference in references])


def _traits(reference: EncodedText, references: Sequence[EncodedText]) -> Floats:
    others = [other for other in references if other is not reference]
    count = len(reference.words)
    agreement = np.zeros(count)
    for other in others:
        agreement += WordMatches(reference, other).context.max(axis=1) / len(others)
    repeats = np.bincount(reference.stems)[reference.stems]
    lateness = np.arange(count) / count
    return np.column_stack([reference.is_content, np.log(reference.pieces), np.log(repeats), lateness, agreement])
