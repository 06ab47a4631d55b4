"""The learned weights: small networks that predict the share of references that will have each bigram."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from tacbench.errors import InputError
from tacbench.model import Example
from tacbench.numeric import Floats
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.features import features

MEMBERS = 8
HIDDEN_UNITS = (64, 32)
_EPOCHS, _FEWEST_STEPS, _BATCH = 7, 600, 512
_KEPT_SHARE = 0.25  # of the bigrams that occur once and that no reference has, which are most of them
_MOST_ROWS = 600_000


@dataclass(frozen=True)
class Network:
    """An ensemble. Each layer's weights are (members, inputs + 1, outputs), with the bias last."""

    centre: Floats
    scale: Floats
    layers: Sequence[Floats]

    def predict(self, evidence: Evidence) -> Floats:
        """For each of the docset's bigrams."""
        if not evidence.bigrams:
            return np.empty(0)
        inputs = features(evidence)
        inputs -= self.centre
        inputs /= self.scale
        return np.asarray(np.mean([_forward(inputs, member) for member in self._members], axis=0, dtype=float))

    @cached_property
    def _members(self) -> list[tuple[Floats, ...]]:
        return list(zip(*(layer.astype(np.float32) for layer in self.layers), strict=True))


def _forward(values: Floats, layers: Sequence[Floats]) -> Floats:
    for depth, layer in enumerate(layers):
        if depth:
            np.maximum(values, 0, out=values)
        values = values @ layer[:-1]
        values += layer[-1]
    return logistic(values.ravel())


def logistic(values: Floats) -> Floats:
    """In a form that cannot overflow. SciPy's takes a tenth of a second to import."""
    return np.asarray((1 + np.tanh(values / 2)) / 2)


def training_rows(example: Example) -> Floats:
    """A row for each bigram: its features, how many like it the row stands for, and its share of references."""
    evidence = Evidence(example.docset)
    shares = evidence.bigrams.share_with(evidence.read(example.references))
    is_dull = (shares == 0) & (evidence.bigrams.counts == 1)
    kept = ~is_dull | (np.random.default_rng(len(shares)).random(len(shares)) < _KEPT_SHARE)
    rows = np.column_stack([features(evidence), np.where(is_dull, 1 / _KEPT_SHARE, 1), shares])
    return np.asarray(rows[kept], np.float32)


def fit(docsets: Iterable[Floats]) -> Network:
    """From each docset's training rows."""
    from sklearn.exceptions import ConvergenceWarning
    from sklearn.neural_network import MLPClassifier
    from threadpoolctl import threadpool_limits

    parts = list(docsets)
    stride = 1 + sum(map(len, parts)) // _MOST_ROWS
    rows = np.vstack([part[::stride] for part in parts])
    known, weights, shares = rows[:, :-2], rows[:, -2], rows[:, -1]
    if not (is_used := shares > 0).any():
        raise InputError("coverage: the training references share no bigram with their documents")
    centre, scale = known.mean(axis=0), known.std(axis=0) + 0.05
    # A bigram that some references have is both a negative and a positive example, by its share.
    inputs = (np.vstack([known, known[is_used]]) - centre) / scale
    labels, weights = np.arange(len(inputs)) >= len(rows), np.append(weights * (1 - shares), shares[is_used])
    batch = min(_BATCH, len(inputs))
    epochs = max(_EPOCHS, _FEWEST_STEPS * batch // len(inputs))
    # One thread, so that the weights do not depend on the machine's.
    with threadpool_limits(1), warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        members = [
            MLPClassifier(
                HIDDEN_UNITS,
                alpha=0.3,
                batch_size=batch,
                learning_rate_init=0.001,
                max_iter=epochs,
                random_state=seed,
            ).fit(inputs, labels, sample_weight=weights + 1e-6)
            for seed in range(MEMBERS)
        ]
    layers: list[Any] = [
        np.array([np.vstack([each.coefs_[depth], each.intercepts_[depth]]) for each in members], np.float16)
        for depth in range(len(HIDDEN_UNITS) + 1)
    ]
    return Network(centre, scale, layers)
