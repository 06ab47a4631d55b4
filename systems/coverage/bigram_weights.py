"""Predicts the share of references that will have each bigram, with small networks, and fits and stores them."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tacbench.errors import InputError
from tacbench.model import Example
from tacbench.numeric import Floats
from tacbench.systems.coverage.features import features
from tacbench.systems.coverage.story import Story
from tacbench.systems.storage import open_model, save_model

MEMBERS = 8
HIDDEN_UNITS = (64, 32)
_EPOCHS, _FEWEST_STEPS, _BATCH = 7, 600, 512
_KEPT_SHARE = 0.25  # of the bigrams that occur once and that no reference has, which are most of them
_MOST_ROWS = 600_000

_FORMAT_VERSION = 1  # the features are part of the format, so a change to any of them needs a new one


@dataclass(frozen=True)
class Ensemble:
    """Networks whose predictions are averaged, with the ids (`topics`) and fingerprints (`marks`) of their data.

    Features are standardized by `centre` and `scale`. A layer is (members, inputs + 1, outputs), with the bias last.
    """

    centre: Floats
    scale: Floats
    layers: Sequence[Floats]
    topics: frozenset[str] = frozenset()
    marks: frozenset[str] = frozenset()

    def predict(self, story: Story) -> Floats:
        """Returns the share of references that should have each of the story's bigrams."""
        if not story.bigrams:
            return np.empty(0)
        inputs = features(story)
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
    """Computes the logistic function without overflow. SciPy's takes a tenth of a second to import."""
    return np.asarray((1 + np.tanh(values / 2)) / 2)


def training_rows(example: Example) -> Floats:
    """Makes a row for each bigram: its features, how many like it it stands for, and its share of references."""
    story = Story(example.docset)
    shares = story.bigrams.share_with(story.read(example.references))
    is_dull = (shares == 0) & (story.bigrams.counts == 1)
    kept = ~is_dull | (np.random.default_rng(len(shares)).random(len(shares)) < _KEPT_SHARE)
    rows = np.column_stack([features(story), np.where(is_dull, 1 / _KEPT_SHARE, 1), shares])
    return np.asarray(rows[kept], np.float32)


def fit(docsets: Iterable[Floats]) -> Ensemble:
    """Fits an ensemble to the `training_rows` of some docsets."""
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
    return Ensemble(centre, scale, layers)


def write_ensembles(ensembles: Sequence[Ensemble], path: Path) -> None:
    """Writes a model file, which holds numbers, topic ids and fingerprints, and no text."""
    described = [
        {"topics": sorted(each.topics), "marks": sorted(each.marks), "layers": len(each.layers)} for each in ensembles
    ]
    arrays = {
        f"{index}.{name}": array
        for index, each in enumerate(ensembles)
        for name, array in [("centre", each.centre), ("scale", each.scale), *enumerate(each.layers)]
    }
    save_model(path, "coverage", _FORMAT_VERSION, {"choices": described}, arrays)


def read_ensembles(path: Path) -> list[Ensemble]:
    with open_model(path, "coverage", _FORMAT_VERSION) as (header, arrays):
        return [
            Ensemble(
                arrays[f"{index}.centre"],
                arrays[f"{index}.scale"],
                [arrays[f"{index}.{depth}"] for depth in range(each["layers"])],
                frozenset(each["topics"]),
                frozenset(each["marks"]),
            )
            for index, each in enumerate(header["choices"])
        ]
