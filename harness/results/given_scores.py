"""Scores that come with the data, as metrics beside the computed ones."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from tacbench.errors import InputError
from tacbench.metrics.catalog import Metrics, other_names, replacing
from tacbench.metrics.metric import Metric
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Run

if TYPE_CHECKING:
    from tacbench.judgements.rating import Rating


@dataclass(frozen=True)
class Judgements:
    """`lower_is_better` names ratings, and `basic_elements` is a folder of NIST's BE files."""

    ratings: Sequence["Rating"] = ()
    lower_is_better: Collection[str] = ()
    basic_elements: Path | None = None

    def __bool__(self) -> bool:
        return bool(self.ratings or self.basic_elements)

    def metrics(self, corpus: Corpus, runs: Sequence[Run], scorer: Scorer) -> dict[str, Metric]:
        """By name, joined to the corpus's topics and to these runs."""
        found: list[Metric] = []
        if self.basic_elements:
            from tacbench.metrics.elements import nist_elements

            found.append(nist_elements(self.basic_elements, corpus, runs, scorer.options))
        if self.ratings or self.lower_is_better:
            from tacbench.judgements.rating import metric_key
            from tacbench.metrics.recorded import Measured, rating_metrics

            columns = [name for name, metric in scorer.metrics.items() if isinstance(metric, Measured)]
            computed = {*scorer.metrics, *(metric.name for metric in found)}.difference(columns)
            for rating in self.ratings:
                if metric_key(rating.metric) in computed:
                    raise InputError(
                        f"{rating.place}: {rating.metric} is computed here, so no rating can have its name"
                    )
            found += rating_metrics(self.ratings, corpus, runs, self.lower_is_better, columns)
        return {metric.name: metric for metric in found}


NO_JUDGEMENTS = Judgements()


def with_columns(asked: Metrics | None, ratings: Sequence["Rating"]) -> Metrics | None:
    """Turns each name of a column of numbers into a metric, whose scores `Judgements` fills in."""
    if asked is None or not ratings:
        return asked
    from tacbench.judgements.rating import metric_key
    from tacbench.metrics.recorded import Measured

    listed = replacing(asked, {})
    spellings = {metric_key(rating.metric): rating.metric for rating in reversed(ratings)}
    columns = {name: spellings.get(metric_key(name)) for name in other_names(listed)}
    return replacing(listed, {name: Measured(column, {}) for name, column in columns.items() if column})
