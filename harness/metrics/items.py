"""Everything that there is to score, and cutting it into batches for one metric."""

from collections.abc import Callable, Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from tacbench.metrics.metric import Batch, Metric, Needs
from tacbench.model import Docset, Key

_BATCH_SUMMARIES = 128  # bounds the documents in memory, and the work that an interrupted slow metric loses


@dataclass(frozen=True)
class Items:
    """Summaries, whole and `cut` to the word limit, with what each can be scored against.

    Documents are read only when needed. `sources` has a handle on each item's, or None, and `read` turns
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
        """The covered items as the metric sees them, but for their docsets."""
        covered, everything = self.covered_by(metric), self._as_batch(metric)
        return everything if len(covered) == len(self) else everything.select(covered)

    def batches(self, metric: Metric) -> Iterator[tuple[Sequence[int], Batch]]:
        """The covered items' numbers and texts, in batches that keep together those with the same inputs."""
        covered, everything = self.covered_by(metric), self._as_batch(metric)
        if not metric.is_slow and Needs.DOCUMENTS not in metric.needs:
            if covered:
                yield covered, self.texts_for(metric)
            return
        for items in self._in_parts(covered, metric):
            batch = everything.select(items)
            if Needs.DOCUMENTS in metric.needs:
                handles = [self.sources[item] for item in items]
                docsets = self.read(dict.fromkeys(handles))
                batch = replace(batch, docsets=[docsets[handle] for handle in handles])
            yield items, batch

    def _as_batch(self, metric: Metric) -> Batch:
        references = self.references if Needs.REFERENCES in metric.needs else ()
        rows = (self.rows or [{}] * len(self)) if metric.reads_topic else ()
        return Batch(self.cut if metric.rewards_length else self.summaries, references, (), self.runs, self.keys, rows)

    def _needed(self, metric: Metric) -> list[Sequence[Hashable]]:
        columns = {Needs.REFERENCES: self.references, Needs.DOCUMENTS: self.sources}
        return [column for need, column in columns.items() if need in metric.needs]

    def _in_parts(self, covered: Sequence[int], metric: Metric) -> Iterator[list[int]]:
        shared = self._needed(metric)[-1:] or [range(len(self))]
        alike: dict[Hashable, list[int]] = {}
        for item in covered:
            alike.setdefault(shared[0][item], []).append(item)
        part: list[int] = []
        for members in alike.values():
            part += members
            if len(part) >= _BATCH_SUMMARIES:
                yield part
                part = []
        if part:
            yield part
