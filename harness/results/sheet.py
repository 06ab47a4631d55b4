"""Laying scores out by key and run."""

from collections.abc import Mapping, Sequence

import numpy as np

from tacbench.metrics.items import Items
from tacbench.metrics.metric import Batch, Metric, Scores
from tacbench.model import Corpus, Key
from tacbench.numeric import Floats
from tacbench.text.length import count_words


class Sheet:
    """Arrays (keys, runs, ...) that start as NaN."""

    def __init__(self, corpus: Corpus, run_names: Sequence[str]) -> None:
        self._rows = {key: row for row, key in enumerate(corpus.entries)}
        self._columns = {run: column for column, run in enumerate(run_names)}
        self.values: dict[str, Floats] = {}
        self.words = np.full((len(corpus), len(run_names)), np.nan)

    def enter(self, items: Items, scores: Mapping[str, Scores]) -> None:
        places = self._places(items.runs, items.keys)
        _enter_means(self.words[..., None], places, np.fromiter(map(count_words, items.cut), float)[:, None])
        for name, of_metric in scores.items():
            self._enter(name, places, of_metric.values)

    def enter_recorded(self, name: str, metric: Metric) -> None:
        runs, keys, _ = zip(*metric.subjects or (), strict=True)
        scores = metric.score(Batch([""] * len(runs), runs=runs, keys=keys))
        self._enter(name, self._places(runs, keys), scores.values)

    def _enter(self, name: str, places: list[int], values: Floats) -> None:
        if name not in self.values:
            self.values[name] = np.full((*self.words.shape, values.shape[1]), np.nan)
        _enter_means(self.values[name], places, values)

    def _places(self, runs: Sequence[str], keys: Sequence[Key]) -> list[int]:
        width = len(self._columns)
        return [self._rows[key] * width + self._columns[run] for run, key in zip(runs, keys, strict=True)]


def _enter_means(table: Floats, places: list[int], values: Floats) -> None:
    """Several items can share a place, as a docset's humans do."""
    is_scored = ~np.isnan(values[:, 0])
    scored = np.array(places, int)[is_scored]
    flat, counts = table.reshape(-1, table.shape[-1]), np.bincount(scored)
    filled = counts.nonzero()[0]
    for measure, column in enumerate(values[is_scored].T):
        flat[filled, measure] = np.bincount(scored, column)[filled] / counts[filled]
