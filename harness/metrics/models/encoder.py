"""A vector for each token of a text, in its context."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from tacbench.metrics.models.pretrained import Model
from tacbench.numeric import Flags, Ints

Vectors = NDArray[np.float32]


@dataclass(frozen=True)
class Tokenized:
    """A text's tokens. `spans` is (tokens, 2): where each starts and ends in the text.

    Markers are the special tokens that the tokenizer puts around a text. One that is too long for the model is
    in several `windows`, each with its own markers, unless it `is_cut`.
    """

    ids: Ints
    spans: Ints
    is_marker: Flags
    windows: Sequence[slice]
    is_cut: bool = False


@dataclass(frozen=True)
class Encoder(Model):
    def tokenize(self, texts: Sequence[str], cut: bool = False) -> list[Tokenized]:
        """With `cut`, a text that is too long for the model loses its end."""
        if not texts:
            return []
        found = self._tokenize(texts, return_offsets_mapping=True, return_special_tokens_mask=True)
        columns = zip(found["input_ids"], found["offset_mapping"], found["special_tokens_mask"], strict=True)
        return [
            _fitted(np.array(ids, int), np.array(spans, int), np.array(marks, bool), self.token_limit, cut)
            for ids, spans, marks in columns
        ]

    def embed(self, texts: Sequence[Tokenized]) -> list[Vectors]:
        """For each text, (tokens, dimensions). Each vector has length 1, so a product of two is their cosine."""
        rows = [{"input_ids": text.ids[window].tolist()} for text in texts for window in text.windows]
        padded = self._run(rows, lambda output: output.last_hidden_state)
        windows = (vectors[: len(row["input_ids"])] for row, vectors in zip(rows, padded, strict=True))
        return [unit_length(np.concatenate(list(islice(windows, len(text.windows))))) for text in texts]


def unit_length(vectors: Vectors) -> Vectors:
    lengths: Vectors = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, np.finfo(np.float32).tiny))


def _fitted(ids: Ints, spans: Ints, is_marker: Flags, limit: int, cut: bool) -> Tokenized:
    """Windows are of equal length, so that the last is not a scrap without context."""
    if len(ids) <= limit:
        return Tokenized(ids, spans, is_marker, [slice(0, len(ids))])
    body = np.flatnonzero(~is_marker)
    opening, closing = np.arange(body[0]), np.arange(body[-1] + 1, len(ids))
    room = limit - len(opening) - len(closing)
    parts = [body[:room]] if cut else np.array_split(body, math.ceil(len(body) / room))
    pieces = [np.concatenate([opening, part, closing]) for part in parts]
    edges = np.cumsum([0, *map(len, pieces)]).tolist()
    order = np.concatenate(pieces)
    return Tokenized(ids[order], spans[order], is_marker[order], [slice(*edge) for edge in pairwise(edges)], cut)
