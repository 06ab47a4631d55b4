"""Counting what metrics remark on single summaries, into notes for a reader."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from tacbench.errors import listing
from tacbench.metrics.metric import Scores

_MOST_LINES = 3  # for one remark; more runs than that share a line


def remark_notes(scores: Mapping[str, Scores], runs: Sequence[str]) -> Iterator[str]:
    """`runs` has each item's run. A remark that several metrics make of one summary counts once."""
    items_by_remark: dict[str, set[int]] = {}
    for each in scores.values():
        for item, remark in each.remarks.items():
            items_by_remark.setdefault(remark, set()).add(item)
    for remark, items in _unscored(scores):
        items_by_remark[remark] = items
    totals = Counter(runs) if items_by_remark else {}
    for remark, items in items_by_remark.items():
        counts = Counter(runs[item] for item in sorted(items))
        if len(counts) <= _MOST_LINES:
            for run, count in counts.items():
                yield f"{run}{': ' * bool(run)}{count} of {totals[run]} summaries {remark}."
        else:
            shares = [f"{run} ({count} of {totals[run]})" for run, count in counts.items()]
            yield f"{len(items):,} summaries {remark}. They are in {listing(shares, 20)}."


def _unscored(scores: Mapping[str, Scores]) -> Iterator[tuple[str, set[int]]]:
    """Gives each reason for having no score, with its items. Metrics that leave out the same items share it."""
    names: dict[tuple[str, frozenset[int]], list[str]] = {}
    for name, each in scores.items():
        for reason in dict.fromkeys(each.unscored.values()):
            items = frozenset(item for item, remark in each.unscored.items() if remark == reason)
            names.setdefault((reason, items), []).append(name)
    for (reason, items), alike in names.items():
        yield f"have no score by {listing(alike, 20)}: they {reason}", set(items)
