"""Counting what metrics remark on single summaries, into notes for a reader."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tacbench.errors import listing
from tacbench.metrics.metric import Scores

_MOST_LINES = 3  # for one remark; more runs than that share a line


def remark_notes(scores: Iterable[Scores], runs: Sequence[str]) -> Iterator[str]:
    """`runs` has each item's run. A remark that several metrics make of one summary counts once."""
    items_by_remark: dict[str, set[int]] = {}
    for each in scores:
        for item, remark in each.remarks.items():
            items_by_remark.setdefault(remark, set()).add(item)
    totals = Counter(runs) if items_by_remark else {}
    for remark, items in items_by_remark.items():
        counts = Counter(runs[item] for item in sorted(items))
        if len(counts) <= _MOST_LINES:
            for run, count in counts.items():
                yield f"{run}{': ' * bool(run)}{count} of {totals[run]} summaries {remark}."
        else:
            shares = [f"{run} ({count} of {totals[run]})" for run, count in counts.items()]
            yield f"{len(items):,} summaries {remark}. They are in {listing(shares, 20)}."
