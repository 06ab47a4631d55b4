"""Everything that there is to score, and cutting it into parts and batches."""

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tacbench.metrics.metric import Batch, Metric, Needs
from tacbench.model import Docset, Key

_MOST_OVERSIZE = 8  # times a part's size, before the items that share their inputs are cut apart too


@dataclass(frozen=True)
class Items:
    """Summaries, whole and `cut` to the word limit, with what each can be scored against.

    Documents and rows are read only when needed. `sources` has a handle on each item's, or None, and `read` turns
    handles into docsets.
    """

    summaries: Sequence[str]
    cut: Sequence[str]
    references: Sequence[tuple[str, ...]]
    sources: Sequence[Hashable]
    read: Callable[[Collection[Any]], Mapping[Any, Docset]]
    runs: Sequence[str] = ()
    keys: Sequence[Key] = ()
    rows: Sequence[Mapping[str, object]] = ()

    def __len__(self) -> int:
        return len(self.summaries)

    def covered_by(self, metric: Metric) -> Sequence[int]:
        """The items that have what the metric needs."""
        covered: Sequence[int] = range(len(self))
        for column in self._needed(metric):
            if not all(column):
                covered = [item for item in covered if column[item]]
        return covered

    def texts_for(self, metric: Metric) -> Batch:
        """The covered items as the metric sees them, but for their docsets and rows."""
        covered, everything = self.covered_by(metric), self._as_batch(metric)
        return everything if len(covered) == len(self) else everything.select(covered)

    def parts(self, metric: Metric, size: int) -> list[Sequence[int]]:
        """Cuts the covered items into parts of about this size, keeping together those with the same inputs."""
        covered = self.covered_by(metric)
        if size >= len(covered) and not metric.is_slow and Needs.DOCUMENTS not in metric.needs:
            return [covered] if covered else []
        shared = self._needed(metric)[-1:] or [range(len(self))]
        alike: dict[Hashable, list[int]] = {}
        for item in covered:
            alike.setdefault(shared[0][item], []).append(item)
        parts: list[list[int]] = []
        for members in alike.values():
            for start in range(0, len(members), _MOST_OVERSIZE * size):
                if not parts or len(parts[-1]) >= size:
                    parts.append([])
                parts[-1] += members[start : start + _MOST_OVERSIZE * size]
        return [*parts]

    def batches(self, metrics: Sequence[Metric], part: Sequence[int]) -> list[Batch]:
        """Gives a part as each metric sees it. They have the same needs, and its documents are read once for all."""
        batches = [self._as_batch(metric) for metric in metrics]
        batches = batches if isinstance(part, range) else [batch.select(part) for batch in batches]
        if any(metric.reads_topic for metric in metrics):
            rows = [dict(self.rows[item]) if self.rows else {} for item in part]
            batches = [replace(batch, rows=rows) for batch in batches]
        if Needs.DOCUMENTS not in metrics[0].needs:
            return batches
        handles = [self.sources[item] for item in part]
        docsets = self.read(dict.fromkeys(handles))
        return [replace(batch, docsets=[docsets[handle] for handle in handles]) for batch in batches]

    def _as_batch(self, metric: Metric) -> Batch:
        references = self.references if Needs.REFERENCES in metric.needs else ()
        return Batch(self.cut if metric.rewards_length else self.summaries, references, (), self.runs, self.keys)

    def _needed(self, metric: Metric) -> list[Sequence[Hashable]]:
        columns = {Needs.REFERENCES: self.references, Needs.DOCUMENTS: self.sources}
        return [column for need, column in columns.items() if need in metric.needs]
