"""A user's own ratings as CSV or JSONL: a column for each metric, or the columns `metric` and `score`."""

import logging
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from tacbench.corpus.records import ID_NAMES, Record, choose_columns, parse_number, read_records
from tacbench.errors import InputError, Problems, listing
from tacbench.judgements.rating import Rating, run_id

_COLUMNS = {
    "topic": ID_NAMES,
    "run": ("run", "run_id", "system", "peer", "model", "summarizer_id"),
    "annotator": ("annotator", "rater", "assessor", "judge"),
}
_NOT_RATINGS = re.compile(r"docset|category|title|summary|comments?|notes?|date|time(stamp)?|signature|unnamed.*")
_UNRATED = {"", "-", "na", "n/a", "nan"}


def read_sheet(path: Path, columns: Mapping[str, str] | None, problems: Problems) -> Iterator[Rating]:
    records = list(read_records(path, choose_columns(_COLUMNS, columns), problems))
    rows = [(record, _cells(record)) for record in records]
    metrics = {metric for _, cells in rows for metric, cell in cells.items() if parse_number(cell) is not None}
    if not metrics:
        raise InputError(f"{path}: no column of ratings, which must be numbers")
    if remarks := {name for _, cells in rows for name, cell in cells.items() if cell} - metrics:
        logging.getLogger("tacbench").warning(
            "%s: not read, as they hold no numbers: %s", path, listing(sorted(remarks))
        )
    for record, cells in rows:
        with problems.noted():
            key, run = record.key(), run_id(record.as_label(record.require("run"), "run"))
            if not run:
                raise record.error("no run is named")
            for metric, cell in cells.items():
                if metric not in metrics or cell.lower() in _UNRATED:
                    continue
                if (value := parse_number(cell)) is None:
                    raise record.error(f"the {metric} rating {cell[:40]!r} is not a plain number")
                yield Rating(key, run, metric, value, record.label("annotator"), record.place)


def _cells(record: Record) -> dict[str, str]:
    """What the row says under each name that may be a metric's."""
    if metric := record.label("metric"):
        value = next((name for name in ("score", "rating", "value") if name in record.fields), "score")
        cells = {metric.lower(): record.fields.get(value)}
    else:
        labels = {name for names in (*_COLUMNS.values(), *record.columns.values()) for name in names}
        cells = {
            name: cell
            for name, cell in record.fields.items()
            if name not in labels and not _NOT_RATINGS.fullmatch(name)
        }
    return {re.sub("[ _]", "-", name): "" if cell is None else str(cell).strip() for name, cell in cells.items()}
