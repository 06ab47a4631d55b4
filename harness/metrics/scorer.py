"""The metrics of one evaluation, and applying them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field, replace
from typing import Unpack

from tacbench.errors import InputError, listing
from tacbench.metrics.catalog import DEFAULT_WITH_DOCUMENTS, DEFAULT_WITH_REFERENCES, Metrics, find_metrics
from tacbench.metrics.items import Items
from tacbench.metrics.metric import RECALL_PRECISION_F1, Metric, Needs, Parallelism, Scores
from tacbench.metrics.options import ScoringOptions
from tacbench.metrics.passes import Team, score_pass
from tacbench.model import Corpus
from tacbench.processes import within_cores
from tacbench.retrying import Patience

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
        Patience(options.get("jobs"))  # refuses a bad number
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
        """The metric's headline. Without a word limit that is its last measure, as recall rewards length."""
        if (chosen := self.options.get("measure")) in metric.measures:
            return str(chosen)
        if metric.headline or len(metric.measures) == 1:
            return metric.headline or metric.measures[0]
        return "recall" if is_cut else metric.measures[-1]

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
        scores: dict[str, Scores] = {}
        with within_cores(self.options.get("jobs")):
            for alike in _passes(self.metrics):
                teams = [Team.of(metrics, items, self._is_jackknifed) for metrics in alike]
                with (self.watch if teams[0].first.is_slow else _unwatched)(listing(teams[0].metrics)) as progress:
                    scores |= score_pass(teams, items, self.options, progress)
        return {name: scores[name] for name in self.metrics}


def _passes(metrics: Mapping[str, Metric]) -> Iterator[Iterable[Mapping[str, Metric]]]:
    """Groups metrics into teams, which share their class's work, and teams into passes, which share docsets."""
    passes: dict[object, dict[object, dict[str, Metric]]] = {}
    for name, metric in metrics.items():
        shares_work = "score_together" in vars(type(metric)) and not metric.is_slow
        team = (type(metric), metric.needs, metric.rewards_length) if shares_work else name
        shares_pass = metric.parallelism is Parallelism.PROCESSES and not metric.is_slow
        passes.setdefault(metric.needs if shares_pass else team, {}).setdefault(team, {})[name] = metric
    return (teams.values() for teams in passes.values())


def signature_of(metrics: Mapping[str, Metric]) -> str:
    """The metrics' names and signatures. Those that share a signature have it once."""
    names: dict[str, list[str]] = {}
    for name, metric in metrics.items():
        names.setdefault(metric.signature, []).append(name if metric.higher_is_better else f"{name}(lower)")
    return "|".join(",".join(group) + f"[{signature}]" * bool(signature) for signature, group in names.items())
