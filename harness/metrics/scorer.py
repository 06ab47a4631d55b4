"""The metrics of one evaluation, and applying them: which items each covers, the cache, progress and errors."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Unpack

import numpy as np

from tacbench.errors import InputError, UnscorableError, listing, renumbering
from tacbench.metrics.catalog import DEFAULT_WITH_DOCUMENTS, DEFAULT_WITH_REFERENCES, Metrics, find_metrics
from tacbench.metrics.items import Items
from tacbench.metrics.jackknife import score_jackknifed
from tacbench.metrics.metric import RECALL_PRECISION_F1, Batch, Evidence, Metric, Needs, Scores
from tacbench.metrics.options import ScoringOptions
from tacbench.model import Corpus

Watch = Callable[[str], AbstractContextManager[Callable[[int, int], None]]]
"""Given a metric's name, opens a display, and gives the function that takes the summaries done and in all."""


def _unwatched(name: str) -> AbstractContextManager[Callable[[int, int], None]]:
    return nullcontext(lambda done, total: None)


@dataclass(frozen=True)
class Scorer:
    """`metrics` is by name. It is empty if none were asked for, until `fitted` picks those that the data allow."""

    metrics: Mapping[str, Metric] = field(default_factory=dict)
    options: ScoringOptions = field(default_factory=ScoringOptions)
    watch: Watch = _unwatched

    @classmethod
    def of(cls, metrics: Metrics | None = None, **options: Unpack[ScoringOptions]) -> "Scorer":
        if unknown := options.keys() - ScoringOptions.__annotations__.keys():
            raise TypeError(f"no keyword {listing(unknown)}; scoring has {listing(ScoringOptions.__annotations__, 20)}")
        if options.get("measure") not in (None, *RECALL_PRECISION_F1):
            raise InputError(f"unknown measure {options['measure']!r}; use {listing(RECALL_PRECISION_F1)}")
        return cls({} if metrics is None else find_metrics(metrics, options), options)

    def fitted(self, available: Needs, data_name: str) -> "Scorer":
        """This scorer for data that has `available` somewhere: with the default metrics, if it had none."""
        if not self.metrics and available:
            defaults = DEFAULT_WITH_REFERENCES if Needs.REFERENCES in available else DEFAULT_WITH_DOCUMENTS
            return replace(self, metrics=find_metrics(defaults, self.options))
        for name, metric in self.metrics.items():
            for lacking in metric.needs & ~available:
                raise InputError(f"{data_name}: no {str(lacking.name).lower()} to score against, which {name} needs")
        return self

    def for_corpus(self, corpus: Corpus) -> "Scorer":
        return self.fitted(Needs.of(corpus.has_references, corpus.has_documents), corpus.name)

    def jackknifing(self, jackknife: bool) -> "Scorer":
        return replace(self, options=self.options | {"jackknife": jackknife})

    def measure_of(self, metric: Metric, is_cut: bool) -> str:
        """The metric's headline. Without a word limit that is F1, since recall alone rewards length."""
        if (chosen := self.options.get("measure")) in metric.measures:
            return str(chosen)
        if metric.headline or len(metric.measures) == 1:
            return metric.headline or metric.measures[0]
        return "recall" if is_cut else "f1"

    @property
    def choices(self) -> dict[str, object]:
        """What was chosen or left at its default, across the metrics, as JSON values."""
        of_metrics = {name: value for metric in self.metrics.values() for name, value in metric.choices.items()}
        return of_metrics | {"jackknife": self._is_jackknifed, "measure": self.options.get("measure")}

    @property
    def signature(self) -> str:
        return signature_of(self.metrics) + "|jackknife:yes" * self._is_jackknifed

    @property
    def _is_jackknifed(self) -> bool:
        return bool(self.options.get("jackknife"))

    def score(self, items: Items) -> dict[str, Scores]:
        """Each metric's scores for every item, with NaN for those that it does not cover."""
        kinds: dict[object, dict[str, Metric]] = {}
        for name, metric in self.metrics.items():
            kind = name if metric.is_slow else (type(metric), metric.needs, metric.rewards_length, _alone(metric))
            kinds.setdefault(kind, {})[name] = metric
        scores: dict[str, Scores] = {}
        for alike in kinds.values():
            try:
                scores |= zip(alike, self._score_alike(list(alike.values()), items), strict=True)
            except UnscorableError as error:
                raise UnscorableError(error.item, f"{listing(alike)}: {error.cause}") from error.__cause__
        return {name: scores[name] for name in self.metrics}

    def _score_alike(self, metrics: Sequence[Metric], items: Items) -> list[Scores]:
        """Scores by metrics that read the same batches."""
        first = metrics[0]
        texts = items.texts_for(first)
        done, total = 0, len(texts)
        metrics = [metric.prepared(texts) for metric in metrics]
        gathered = [_Gathering(len(items), metric) for metric in metrics]
        with (self.watch if first.is_slow else _unwatched)(first.name) as progress:
            progress(done, total)
            for numbers, batch in items.batches(first):
                with renumbering(numbers):
                    for gathering, scores in zip(gathered, self._score_batch(metrics, batch), strict=True):
                        gathering.add(numbers, scores)
                progress(done := done + len(numbers), total)
        return [Scores(each.values, each.evidence, each.remarks, each.unscored) for each in gathered]

    def _score_batch(self, metrics: Sequence[Metric], batch: Batch) -> list[Scores]:
        if not self._is_jackknifed or Needs.REFERENCES not in metrics[0].needs:
            return _score_plainly(metrics, batch)
        if twins := list(filter(None, (metric.jackknifed() for metric in metrics))):
            return _score_plainly(twins, batch)
        return score_jackknifed(partial(_score_plainly, metrics), batch)


def _alone(metric: Metric) -> object:
    """Sets apart a metric that shares no work with its class, so that an error names it alone."""
    return None if "score_together" in vars(type(metric)) else id(metric)


def _score_plainly(metrics: Sequence[Metric], batch: Batch) -> list[Scores]:
    if metrics[0].is_cached:
        from tacbench.metrics.caching import score_with_cache

        return [score_with_cache(metric, batch) for metric in metrics]
    return type(metrics[0]).score_together(metrics, batch)


class _Gathering:
    """One metric's scores over all the items, as its batches come in."""

    def __init__(self, count: int, metric: Metric) -> None:
        self.values = np.full((count, len(metric.measures)), np.nan)
        self.evidence: dict[int, Sequence[Evidence]] = {}
        self.remarks: dict[int, str] = {}
        self.unscored: dict[int, str] = {}

    def add(self, numbers: Sequence[int], scores: Scores) -> None:
        if not np.isfinite(scores.values).all():
            for item in np.flatnonzero(~np.isfinite(scores.values).all(axis=1)).tolist():
                if item not in scores.unscored:
                    raise UnscorableError(item, "gave NaN or infinity, which is no score")
        self.values[slice(None) if isinstance(numbers, range) else numbers] = scores.values
        self.evidence |= {numbers[item]: each for item, each in scores.evidence.items() if each}
        self.remarks |= {numbers[item]: each for item, each in scores.remarks.items()}
        self.unscored |= {numbers[item]: each for item, each in scores.unscored.items()}
        self.values[[numbers[item] for item in scores.unscored]] = np.nan


def signature_of(metrics: Mapping[str, Metric]) -> str:
    """The metrics' names and signatures. Those that share a signature have it once."""
    names: dict[str, list[str]] = {}
    for name, metric in metrics.items():
        names.setdefault(metric.signature, []).append(name if metric.higher_is_better else f"{name}(lower)")
    return "|".join(",".join(group) + f"[{signature}]" * bool(signature) for signature, group in names.items())
