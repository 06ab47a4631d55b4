"""Pictures of what each run trades: what it says against how well that is supported, and both against its price."""

import math
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import NamedTuple

from tacbench.judgements.rating import is_time_or_cost
from tacbench.reports.html.plots import Axis, Whisker, axis_of, metric_axis
from tacbench.reports.layouts.board import Board
from tacbench.results.evaluation import Evaluation

_MOST_PRICES = 2
_PRICES = {"cost": ("cost of the whole run", 4), "latency": ("seconds for a request", 2)}
"""For each of a run's figures of usage, its axis's title and decimals."""


class Dot(NamedTuple):
    """`number` is the run's place in the key, and `size` its mean length as a share of the longest."""

    run: str
    number: int
    across: Whisker
    up: Whisker
    size: float


class Trade(NamedTuple):
    across: Axis
    up: Axis
    dots: list[Dot]


class Trades(NamedTuple):
    """A docset's pictures. `words` has the mean length of each run in them, in the order of their numbers."""

    docset: str
    pictures: list[Trade]
    words: Mapping[str, float]


def trades(evaluation: Evaluation, board: Board, unasked: Board | None, support: str | None) -> Trades | None:
    """Plots completeness, or else the leading metric, against support. None if there is nothing to plot it against.

    `unasked` has the same docset's means by the metrics that are in no table.
    """
    boards = {name: each for each in filter(None, [unasked, board]) for name in each.scales}
    leading = evaluation.leading_metric(list(board.scales))
    content = "completeness" if "completeness" in boards else leading
    metrics = [name for name in dict.fromkeys([content, support or content]) if name in boards]
    qualities = [metric_axis(boards[name], name) for name in metrics if not is_time_or_cost(name)]
    pairs = [(across, qualities[0]) for across in qualities[1:]]
    pairs += [(price, quality) for price in islice(_price_axes(board), _MOST_PRICES) for quality in qualities]
    lengths = {run: board.of_run(run, "words") or 0 for run in board.runs(leading)}
    words = {run: length for run, length in lengths.items() if not math.isnan(length)}
    pictures = [Trade(across, up, list(_dots(across, up, words))) for across, up in pairs]
    pictures = [picture for picture in pictures if len(picture.dots) > 1]
    return Trades(board.docset, pictures, words) if pictures else None


def _price_axes(board: Board) -> Iterator[Axis]:
    """Gives what was measured as the runs were made, then the data's own columns, with counts of tokens last."""
    for column, (title, digits) in _PRICES.items():
        prices = {run: board.of_run(run, column) for run in board.runs(next(iter(board.scales)))}
        if known := {run: (price, price, price) for run, price in prices.items() if price is not None}:
            yield axis_of(title, known, digits, higher_is_better=False, reaching=[0])
    for name in sorted(filter(is_time_or_cost, board.scales), key=lambda name: "token" in name.lower()):
        yield metric_axis(board, name, reaching=[0])._replace(higher_is_better=False)


def _dots(across: Axis, up: Axis, words: Mapping[str, float]) -> Iterator[Dot]:
    longest = max(words.values(), default=0) or 1
    for number, (run, length) in enumerate(words.items(), 1):
        if run in across.whiskers and run in up.whiskers:
            yield Dot(run, number, across.whiskers[run], up.whiskers[run], round(math.sqrt(length / longest), 2))
