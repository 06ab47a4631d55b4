"""Ratings in a user's own table: a column for each metric, or the columns `metric` and `score`."""

import logging
import re
from collections import Counter
from typing import Any, NamedTuple

from tacbench.corpus.cells import parse_number
from tacbench.corpus.columns import TEXT_ROLES, Layout
from tacbench.corpus.records import Record
from tacbench.corpus.summaries import is_by_human, run_name
from tacbench.corpus.tables import Table
from tacbench.errors import InputError, listing
from tacbench.judgements.rating import Rating
from tacbench.model import Key

_NOT_RATINGS = re.compile(r"comments?|notes?|date|time(stamp)?|signature|unnamed.*|summarizer-type|seed|year")
_UNRATED = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
_VERDICTS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
_LONGEST_NUMBER = 40  # characters


class _Cell(NamedTuple):
    """A rating, or with `value` None what was written in its place."""

    rating: Rating
    value: float | None
    written: str


class RatingReader:
    """Gathers the ratings of the records that it is given. A column is of ratings if most of its cells are numbers."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._cells: list[_Cell] = []
        self._metrics: dict[tuple[str, ...], dict[str, str]] = {}
        self._run_column = None if table.has("run") else table.layout.system_column
        # A table of one system's summaries has that system's ratings.
        self._only_run = table.name if table.has_runs and not table.has("run") else ""
        if table.first and not (table.has("run") or self._run_column or self._only_run):
            raise table.first.lacking("run")
        if table.first and not (table.id_columns or any(map(table.has, TEXT_ROLES))):
            raise table.first.lacking("topic")

    def add(self, key: Key, record: Record) -> None:
        run = self._only_run or run_name(record, self._run_column)
        annotator, place, is_human = record.label("annotator"), record.place, is_by_human(record)
        for metric, cell in self._cells_of(record).items():
            written = "" if cell is None else str(cell).strip()[: _LONGEST_NUMBER + 1]
            if written.lower() not in _UNRATED:
                value = _VERDICTS.get(written.lower(), parse_number(written))
                rating = Rating(key, run, metric, value or 0.0, annotator, place, is_human)
                self._cells.append(_Cell(rating, value, written))

    def ratings(self, are_needed: bool) -> list[Rating]:
        """Where they are needed, it is an error to have none, or a cell that spoils a column of numbers."""
        filled = Counter(cell.rating.metric for cell in self._cells)
        numbers = Counter(cell.rating.metric for cell in self._cells if cell.value is not None)
        metrics = {metric for metric, count in numbers.items() if 2 * count >= filled[metric]}
        for rating, value, written in self._cells:
            if value is None and rating.metric in metrics:
                fault = f"{rating.place}: the {rating.metric} rating {written!r} is not a plain number"
                if are_needed:
                    self._table.problems.add(fault)
                else:
                    metrics.remove(rating.metric)
                    del filled[rating.metric]
                    logging.getLogger("tacbench").warning("%s, so that column is not read.", fault)
        if are_needed and not metrics:
            raise InputError(f"{self._table.place}: no column of ratings, which must be numbers")
        texts = {cell.rating.metric for cell in self._cells if len(cell.written) > _LONGEST_NUMBER}
        if remarks := sorted(filled.keys() - metrics - texts):
            note = "%s: not read as ratings, since they are not numbers: %s."
            logging.getLogger("tacbench").warning(note, self._table.place, listing(remarks))
        return [rating for rating, value, _ in self._cells if rating.metric in metrics and value is not None]

    def _cells_of(self, record: Record) -> dict[str, Any]:
        """What the row says under each name that may be a metric's."""
        layout, fields = record.layout, record.fields
        if (names := layout.named("metric")) and (scores := layout.named("score", "rating", "value")):
            return {metric_name(record.as_label(fields[names], "metric")): fields[scores]}
        cells: dict[str, Any] = {}
        for column, metric in self._metric_columns(layout).items():
            if isinstance(fields[column], dict):
                cells |= {metric_name(inner): cell for inner, cell in fields[column].items()}
            elif fields[column] != []:
                cells[metric] = fields[column]
        return cells

    def _metric_columns(self, layout: Layout) -> dict[str, str]:
        if layout.names not in self._metrics:
            named = {column: metric_name(column) for column in layout.unread if column != layout.system_column}
            rated = {column: metric for column, metric in named.items() if not _NOT_RATINGS.fullmatch(metric)}
            self._metrics[layout.names] = rated
        return self._metrics[layout.names]


def metric_name(column: str) -> str:
    return re.sub(r"[\s_-]+", "-", column.strip().lower())
