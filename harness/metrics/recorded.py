"""Scores that were given elsewhere, such as people's ratings, behind the seam."""

from collections.abc import Collection, Mapping, Sequence

import numpy as np

from tacbench.errors import InputError, listing
from tacbench.judgements.mean_ratings import join_ratings
from tacbench.judgements.rating import Rating, is_time_or_cost, metric_key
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
        self.scale = f"Its ratings here go from {min(values):g} to {max(values):g}."

    @property
    def title(self) -> str:
        return self.name.replace("-", " ")


class Measured(Recorded):
    """A column of numbers that is no person's rating: a user's own metric, a time or a cost."""

    description = "A column of numbers that came with the data, on its own scale."


def rating_metrics(
    ratings: Sequence[Rating],
    corpus: Corpus,
    runs: Sequence[Run],
    lower_is_better: Collection[str],
    as_metrics: Collection[str] = (),
) -> list[Recorded]:
    """Makes a metric of each kind of rating, with several annotators of one summary averaged.

    `as_metrics` names those that are a program's scores, and not people's.
    """
    scores: dict[str, dict[Subject, list[float]]] = {}
    for rating in join_ratings(ratings, corpus, runs):
        scores.setdefault(rating.metric, {})[Subject(rating.run, rating.key, rating.is_human)] = [rating.value]
    metrics: dict[str, Recorded] = {}
    for name, of_metric in scores.items():
        if is_time_or_cost(name) or metric_key(name) in map(metric_key, as_metrics):
            metric = metrics[metric_key(name)] = Measured(name, of_metric)
            metric.has_direction = not is_time_or_cost(name)
        else:
            rated = metrics[metric_key(name)] = Rated(name, of_metric)
            rated.is_yes_or_no = (
                len({each.value for each in ratings if metric_key(each.metric) == metric_key(name)}) == 2
            )
    for name in lower_is_better:
        if (lower := metrics.get(metric_key(name))) is None:
            raise InputError(f"{name!r} cannot be lower-is-better: the ratings are {listing(scores, 20) or 'none'}")
        lower.higher_is_better, lower.has_direction = False, True
    return list(metrics.values())
