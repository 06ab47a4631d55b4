"""The query: the topic's title, expanded with its category's aspect terms."""

from collections.abc import Hashable, Sequence

import numpy as np

from tacbench.model import Docset
from tacbench.numeric import Floats
from tacbench.text.vectors import Matrix
from tacbench.text.words import content_stems


def query_vector(docset: Docset, terms: Sequence[Hashable], idf: Floats, vectors: Matrix, with_aspects: bool) -> Floats:
    """Weighs title and aspects alike. Where no title word is in the documents, their centroid stands in."""
    title = _unit(_mentions(docset.title, terms) * idf)
    if not title.any():
        title = _unit(vectors.sum(axis=0))
    return title + with_aspects * _unit(_mentions(" ".join(docset.aspects), terms) * idf)


def _mentions(text: str, terms: Sequence[Hashable]) -> Floats:
    stems = set(content_stems(text))
    return np.array([term in stems for term in terms], float)


def _unit(vector: Floats) -> Floats:
    return vector / (np.linalg.norm(vector) or 1)
