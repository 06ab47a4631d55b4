"""One pass over the items, by metrics that read the same parts of them: here, in workers, or on a cluster."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tacbench.errors import InputError, SystemFailedError, UnscorableError, listing, renumbering
from tacbench.metrics.items import Items
from tacbench.metrics.jackknife import score_jackknifed
from tacbench.metrics.metric import Batch, Evidence, Metric, Needs, Parallelism, Scores
from tacbench.metrics.options import ScoringOptions
from tacbench.processes import usable_cores
from tacbench.retrying import Failure
from tacbench.workers.spreading import LARGEST_PART, in_order, part_size, spread

if TYPE_CHECKING:
    from tacbench.workers.cluster import Cluster
    from tacbench.workers.local import Workers

_Score = Callable[[Batch], list[Scores]]
_PARTS_FOR_EACH_WORKER = 4  # so that they finish together


@dataclass(frozen=True)
class Team:
    """Metrics of one class that score a batch together. `score` does so, with no cache and no jackknife."""

    metrics: Mapping[str, Metric]
    score: _Score
    is_jackknifed: bool

    @classmethod
    def of(cls, metrics: Mapping[str, Metric], items: Items, is_jackknifed: bool) -> "Team":
        first = next(iter(metrics.values()))
        texts = items.texts_for(first)
        ready = [metric.prepared(texts) for metric in metrics.values()]
        is_jackknifed = is_jackknifed and Needs.REFERENCES in first.needs
        if is_jackknifed and (twins := list(filter(None, (metric.jackknifed() for metric in ready)))):
            ready, is_jackknifed = twins, False
        return cls(dict(zip(metrics, ready, strict=True)), partial(type(first).score_together, ready), is_jackknifed)

    @property
    def first(self) -> Metric:
        return next(iter(self.metrics.values()))

    def scores(self, batch: Batch) -> dict[str, Scores]:
        score = self._with_cache if self.first.is_cached else self.score
        try:
            found = score_jackknifed(score, batch) if self.is_jackknifed else score(batch)
            for each in found:
                _require_finite(each)
        except UnscorableError as error:
            raise UnscorableError(error.item, f"{listing(self.metrics)}: {error.cause}") from error.__cause__
        return dict(zip(self.metrics, found, strict=True))

    def _with_cache(self, batch: Batch) -> list[Scores]:
        from tacbench.metrics.caching import score_with_cache

        return [score_with_cache(self.first, batch, lambda lacking: self.score(lacking)[0])]


class _Part(NamedTuple):
    """Some items' numbers, and each team's batch of them. The batches share their docsets."""

    numbers: Sequence[int]
    batches: Sequence[Batch]


_Scored = tuple[Sequence[int], dict[str, Scores]]


def score_pass(
    teams: Sequence[Team], items: Items, options: ScoringOptions, progress: Callable[[int, int], None]
) -> dict[str, Scores]:
    """Gives each metric's scores for every item, with NaN for those that it does not cover."""
    shapes = {name: (len(items), len(metric.measures)) for team in teams for name, metric in team.metrics.items()}
    gathered = {name: _Gathering(shape) for name, shape in shapes.items()}
    done, total = 0, len(items.covered_by(teams[0].first))
    progress(done, total)
    with closing(_scored_parts(teams, items, total, options)) as parts:
        for numbers, scores in parts:
            for name, gathering in gathered.items():
                gathering.add(numbers, scores[name])
            progress(done := done + len(numbers), total)
    return {name: Scores(each.values, each.evidence, each.remarks, each.unscored) for name, each in gathered.items()}


def _scored_parts(
    teams: Sequence[Team], items: Items, total: int, options: ScoringOptions
) -> Generator[_Scored, None, None]:
    """Decides where the parts are scored, and how large they are."""
    metric, work = teams[0].first, partial(_score_part, teams)

    def parts(numbers: Sequence[Sequence[int]]) -> Iterator[_Part]:
        return (_Part(each, items.batches([team.first for team in teams], each)) for each in numbers)

    if hired := _workers_asked_for(teams[0], options):
        workers, slots = hired
        numbers = items.parts(metric, min(LARGEST_PART, total // (_PARTS_FOR_EACH_WORKER * slots) or 1))
        sending = replace(teams[0], score=partial(_sent, workers, listing(teams[0].metrics)))
        with closing(workers):
            yield from in_order(partial(_score_part, [sending]), parts(numbers), slots)
    elif metric.parallelism is Parallelism.PROCESSES:
        numbers = items.parts(metric, part_size(total))
        yield from spread(work, parts(numbers), len(numbers))
    else:
        is_bounded = metric.is_slow or Needs.DOCUMENTS in metric.needs
        yield from map(work, parts(items.parts(metric, LARGEST_PART if is_bounded else total)))


def _score_part(teams: Sequence[Team], part: _Part) -> _Scored:
    with renumbering(part.numbers):
        scored = [team.scores(batch) for team, batch in zip(teams, part.batches, strict=True)]
    return part.numbers, {name: scores for of_team in scored for name, scores in of_team.items()}


def _workers_asked_for(team: Team, options: ScoringOptions) -> "tuple[Workers | Cluster, int] | None":
    """Opens the workers for a user's metric, or a cluster for that or a model. Gives how many parts they take."""
    scheduler, jobs, parallelism = options.get("scheduler"), options.get("jobs") or 1, team.first.parallelism
    is_users = parallelism is Parallelism.ON_REQUEST
    is_model = parallelism is Parallelism.THREADS and team.first.is_slow
    if not ((scheduler and (is_users or is_model)) or (is_users and jobs > 1)):
        return None
    from tacbench.workers.cluster import Cluster
    from tacbench.workers.local import Workers, pack

    packed = pack(partial(_returning_errors, team.score), listing(team.metrics))
    if scheduler:
        cluster = Cluster(scheduler, packed)
        return cluster, cluster.slots
    return Workers(packed, threads=max(1, usable_cores() // jobs)), jobs


def _returning_errors(score: _Score, batch: Batch) -> list[Scores] | Exception:
    try:
        return score(batch)
    except (InputError, SystemFailedError) as error:
        return error


def _sent(workers: "Workers | Cluster", name: str, batch: Batch) -> list[Scores]:
    outcome: list[Scores] | Exception | Failure = workers.attempt(batch)
    if isinstance(outcome, Failure):
        raise SystemFailedError(f"{name} failed: {outcome.cause}")
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def _require_finite(scores: Scores) -> None:
    if not (is_finite := np.isfinite(scores.values)).all():
        for item in np.flatnonzero(~is_finite.all(axis=1)).tolist():
            if item not in scores.unscored:
                raise UnscorableError(item, "gave NaN or infinity, which is no score")


class _Gathering:
    """One metric's scores over all the items, as its parts come in."""

    def __init__(self, shape: tuple[int, int]) -> None:
        self.values = np.full(shape, np.nan)
        self.evidence: dict[int, Sequence[Evidence]] = {}
        self.remarks: dict[int, str] = {}
        self.unscored: dict[int, str] = {}

    def add(self, numbers: Sequence[int], scores: Scores) -> None:
        self.values[slice(None) if isinstance(numbers, range) else numbers] = scores.values
        self.values[[numbers[item] for item in scores.unscored]] = np.nan
        self.evidence |= {numbers[item]: each for item, each in scores.evidence.items() if each}
        self.remarks |= {numbers[item]: each for item, each in scores.remarks.items()}
        self.unscored |= {numbers[item]: each for item, each in scores.unscored.items()}
