"""Scores that were given elsewhere, such as people's ratings, behind the seam."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from tacbench.errors import InputError, listing
from tacbench.judgements.mean_ratings import join_ratings
from tacbench.judgements.rating import Rating
from tacbench.metrics.metric import Batch, Metric, Scores, Subject
from tacbench.model import Corpus, Run


class Recorded(Metric):
    """Looks up each summary's scores by its run and key."""

    def __init__(self, name: str, scores: Mapping[Subject, Sequence[float]]) -> None:
        self.name, self.subjects = name, list(scores)
        self._scores = {(subject.run, subject.key): values for subject, values in scores.items()}

    def score(self, batch: Batch) -> Scores:
        return Scores(np.array([self._scores[whose] for whose in zip(batch.runs, batch.keys, strict=True)], float))


class Rated(Recorded):
    is_rating = True
    description = "A rating that came with the data, on its own scale."
    is_yes_or_no = False
    """Whether its annotators gave only two values. A summary's mean lies between them where they disagree."""

    def __init__(self, name: str, scores: Mapping[Subject, Sequence[float]]) -> None:
        super().__init__(name, scores)
        values = [value for (value,) in scores.values()]
        self.scale = f"Here, summaries have from {min(values):g} to {max(values):g}."

    @property
    def title(self) -> str:
        return self.name.replace("-", " ")


def rating_metrics(
    ratings: Sequence[Rating], corpus: Corpus, runs: Sequence[Run], lower_is_better: Collection[str]
) -> list[Rated]:
    """A metric for each kind of rating, with several annotators of one summary averaged."""
    scores: dict[str, dict[Subject, list[float]]] = {}
    for rating in join_ratings(ratings, corpus, runs):
        scores.setdefault(rating.metric, {})[Subject(rating.run, rating.key, rating.is_human)] = [rating.value]
    metrics = {_loosely(name): Rated(name, of_metric) for name, of_metric in scores.items()}
    for metric in metrics.values():
        metric.is_yes_or_no = len({rating.value for rating in ratings if rating.metric == metric.name}) == 2
    for name in lower_is_better:
        if _loosely(name) not in metrics:
            raise InputError(f"{name!r} cannot be lower-is-better: the ratings are {listing(scores, 20) or 'none'}")
        metrics[_loosely(name)].higher_is_better = False
    return list(metrics.values())


def _loosely(name: str) -> str:
    """A rating's name, whether it is typed as its column is or as tables show it."""
    return "-".join(name.lower().replace("_", " ").split())
