"""Ratings in a user's own table: a column for each metric, or the columns `metric` and `score`."""

import logging
import re
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tacbench.corpus.cells import parse_number, text_in
from tacbench.corpus.raw_table import Cells, types_in
from tacbench.corpus.roles import METRIC, TEXT_ROLES, Choices, plain_name, spelt_as
from tacbench.corpus.stored_runs import rows_by_run
from tacbench.corpus.topic_records import TopicRecords
from tacbench.errors import InputError, listing
from tacbench.judgements.rating import Origin, Rating, is_time_or_cost, metric_key, text_mark

_NOT_RATINGS = re.compile(r"comments?|notes?|date|time(stamp)?|signature|unnamed.*|summarizer-type|seed|year")
_UNRATED = {"", "-", "–", "—", "na", "n/a", "#n/a", "nan", "null", "none"}
_VERDICTS = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}
_MAY_BE_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}\.\d{3}")
_LONGEST_NUMBER = 40  # characters


class _Cell(NamedTuple):
    """A cell that is not blank. Its `value` is None if it is no number."""

    row: int
    value: float | None
    written: str


def table_ratings(records: TopicRecords, are_needed: bool) -> list[Rating]:
    """Reads each column of which most cells are numbers.

    Where ratings are needed, it is an error to have none, or a cell that spoils a column of numbers.
    """
    if not records.has("run") and (system := records.roles.system_column) and not records.choices.is_off("run"):
        records = TopicRecords(
            records.name, records.table, records.choices | Choices.of({"run": system}), records.problems
        )
    if len(records) and not (records.has("run") or records.has("summary")):
        raise records.lacking("run")
    if len(records) and not (records.id_column or records.roles.has_texts or records.source_rows.texts):
        raise records.lacking("topic")
    annotators, columns = records.labels("annotator"), dict(_columns(records))
    if judge := _judges_scores(records, annotators):
        annotators, columns[judge] = [""] * len(records), records.columns[judge]
    numbers = _numbers(records, columns, are_needed)
    if are_needed and not numbers:
        raise InputError(f"{records.place}: no column of ratings, which must be numbers")
    rated = _rated_rows(records, annotators) if numbers else {}
    ratings = [
        (cell.row, rated[cell.row]._replace(metric=metric, value=cell.value))
        for metric, cells in numbers.items()
        for cell in cells
        if cell.value is not None and cell.row in rated
    ]
    return [rating for _, rating in sorted(ratings, key=lambda each: each[0])]


def _columns(records: TopicRecords) -> Iterator[tuple[str, Cells]]:
    """Lists the columns that may be ratings, with the fields of objects as columns of their own."""
    if (names := records.named("metric")) and (scores := records.named("score", "rating", "value")):
        labels, values = records.labels("metric", names), list(records.columns[scores])
        for metric in dict.fromkeys(labels):
            yield metric, [cell if label == metric else None for label, cell in zip(labels, values, strict=True)]
        return
    unread = [
        name for name in records.roles.unread if name not in (records.roles.system_column, *records.source_rows.texts)
    ]
    asked = spelt_as(records.choices.names_for(METRIC), unread)
    unread = [name for name in unread if name in asked or not _NOT_RATINGS.fullmatch(metric_key(name))]
    with_texts = {name.split(".")[0] for role in TEXT_ROLES for name in records.roles[role]}
    objects = {name: records.columns[name] for name in unread if dict in types_in(records.columns[name])}
    fields = {
        (name, field): None
        for name, cells in objects.items()
        for cell in (cells if name not in with_texts else ())
        for field in (cell if isinstance(cell, dict) else ())
    }
    namesakes = Counter(map(metric_key, [*unread, *(field for _, field in fields)]))
    yield from ((name.strip(), records.columns[name]) for name in unread if name not in objects)
    for name, field in fields:
        inner = [cell.get(field) if isinstance(cell, dict) else None for cell in objects[name]]
        is_clear = namesakes[metric_key(field)] == 1 and not is_time_or_cost(name)
        if f"{name}.{field}" not in asked:
            yield field if is_clear else f"{name}.{field}", inner


def _judges_scores(records: TopicRecords, annotators: Sequence[str]) -> str | None:
    """Finds a column called `judge` that has a judge's scores. It names raters if it tells one summary's rows apart."""
    name = next(iter(records.roles["annotator"]), "")
    if plain_name(name) != "judge" or records.choices.names_for("annotator"):
        return None
    summaries = list(zip(records.keys, records.labels("run"), strict=True))
    tells_apart = len(set(zip(summaries, annotators, strict=True))) > len(set(summaries))
    return None if tells_apart or not any(_number(written) is not None for written in annotators) else name


def _numbers(records: TopicRecords, columns: dict[str, Cells], are_needed: bool) -> dict[str, list[_Cell]]:
    """Keeps the columns of numbers, and names those that were near to being one."""
    numbers, remarks = {}, []
    filled = {metric: list(_filled(column)) for metric, column in columns.items()}
    has_decimal_commas = any(
        "," in cell.written and cell.value is not None for each in filled.values() for cell in each
    )
    for metric, cells in filled.items():
        if has_decimal_commas:
            cells = [cell._replace(value=None) if _MAY_BE_THOUSANDS.fullmatch(cell.written) else cell for cell in cells]
        faults = [cell for cell in cells if cell.value is None]
        if 2 * len(faults) > len(cells):
            remarks += [metric] * (
                metric in records.columns and all(len(cell.written) <= _LONGEST_NUMBER for cell in faults)
            )
            continue
        for row, _, written in faults if are_needed else faults[:1]:
            fault = records.error(row, f"the {metric} rating {written!r} is not a plain number")
            if are_needed:
                records.problems.add(str(fault))
            else:
                logging.getLogger("tacbench").warning("%s, so that column is not read.", fault)
        if cells and (are_needed or not faults):
            numbers[metric] = cells
    if remarks:
        records.note(f"not read as ratings, since they are not numbers: {listing(sorted(remarks))}")
    return numbers


def _filled(column: Cells) -> Iterator[_Cell]:
    for row, cell in enumerate(column):
        written = "" if cell is None or cell == [] else str(cell).strip()[: _LONGEST_NUMBER + 1]
        if written.lower() not in _UNRATED:
            yield _Cell(row, _number(written), written)


def _number(written: str) -> float | None:
    return _VERDICTS.get(written.lower(), parse_number(written)) if len(written) <= _LONGEST_NUMBER else None


def _rated_rows(records: TopicRecords, annotators: Sequence[str]) -> dict[int, Rating]:
    """Makes each row's rating, but for its metric and value.

    Rows that have no ids may join in order, and so each annotator's rows for a run and metric are a set of their own.
    """
    every = records.source_rows
    if records.has("summary"):
        column = records.text_columns("summary")[0]
        summaries = [text_mark(text_in(cell, column.joiner) or "") for cell in column.cells]
        every = replace(every, texts={**every.texts, "summary": summaries})
    every = replace(every, is_ordered=records.is_numbered)
    kinds = records.columns.get("summarizer_type") or [None] * len(records)
    metrics, rated = records.labels("metric", records.named("metric")), {}
    for run, of_run in rows_by_run(records).items():
        sets: dict[Hashable, list[int]] = {}
        for row in of_run:
            if records.keys[row].topic:
                sets.setdefault(records.is_numbered and (annotators[row], metrics[row]), []).append(row)
        for rows in sets.values():
            source = every.taking(rows)
            for place, row in enumerate(rows):
                whose = annotators[row], records.table.place_of(row), kinds[row] == "reference", Origin(source, place)
                rated[row] = Rating(records.keys[row], run or records.name, "", 0.0, *whose)
    return rated
