"""Runs, from a table with a row for each summary."""

import unicodedata
from dataclasses import replace
from functools import lru_cache

from tacbench.corpus.cells import whole
from tacbench.corpus.columns import is_index
from tacbench.corpus.hints import note_other_summaries
from tacbench.corpus.ids import is_counting
from tacbench.corpus.records import Record
from tacbench.corpus.run_files import UNCUT, run_of_header
from tacbench.corpus.tables import Table
from tacbench.errors import InputError
from tacbench.masking import masked
from tacbench.model import Key, Run


class RunReader:
    """Gathers the runs of the records that it is given: one for each name under `run`, or for each chosen column."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._described = run_of_header(table.header) if table.header else Run("", {})
        self._summaries: dict[str, dict[Key, str]] = {}
        self._uncut: dict[Key, str] = {}
        self._has_run_column = table.has("run")
        chosen = table.layout.columns("summary")
        self._columns_of_runs = chosen if len(chosen) > 1 and table.columns.chosen("summary") else ()
        self._stand_in = table.column_for("summary")
        if table.first and not (table.layout.choices["summary"] or self._stand_in):
            raise table.first.lacking("summary")
        note_other_summaries(table)

    def add(self, key: Key, record: Record) -> None:
        if is_by_human(record):
            return
        run = run_name(record) if self._has_run_column else ""
        for column in self._columns_of_runs:
            self._add(f"{run} {column}".strip(), key, record.summary(column), record)
        if not self._columns_of_runs:
            self._add(run, key, record.summary(self._stand_in), record)
        if self._table.header and record.fields.get(UNCUT):
            self._uncut[key] = record.summary(UNCUT)

    def _add(self, run: str, key: Key, summary: str, record: Record) -> None:
        summaries = self._summaries.setdefault(run, {})
        # A table of ratings repeats a summary for each annotator or metric.
        if key in summaries and not (self._has_run_column and summaries[key] == summary):
            raise self._table.repeated(f"a second summary for {key}" + f" by {run}" * bool(run), record)
        summaries[key] = summary

    @property
    def runs(self) -> list[Run]:
        table, described = self._table, self._described
        only_counts = all(map(is_index, table.id_columns)) and is_counting(table.rows.keys, start=0)
        is_numbered = described.is_numbered or not table.id_columns or only_counts
        if len(self._summaries) > 1:
            self._refuse_ids_of_rows()
            return [
                Run(name, texts, name, is_numbered=is_numbered, rows=table.rows)
                for name, texts in self._summaries.items()
            ]
        return [
            replace(
                described,
                name=described.name or name or table.name,
                system=described.system or name,
                summaries=texts,
                uncut=self._uncut,
                is_numbered=is_numbered,
                rows=table.rows,
            )
            for name, texts in self._summaries.items()
        ]

    def _refuse_ids_of_rows(self) -> None:
        keys = [key for texts in self._summaries.values() for key in texts]
        if self._table.id_columns and len(set(keys)) == len(keys) and len({key.docset for key in keys}) == 1:
            raise InputError(f"{self._table.place}: no two runs share a topic{self._table.remedy_for_ids}")


def run_name(record: Record, column: str | None = None) -> str:
    name = record.as_label(record.fields.get(column), "run") if column else record.label("run")
    if not name:
        raise record.error("no run is named")
    return _tidy(name)


@lru_cache(maxsize=1024)
def _tidy(name: str) -> str:
    return masked(unicodedata.normalize("NFC", whole(name)))


def is_by_human(record: Record) -> bool:
    """SacreROUGE has the references among the summaries."""
    return record.fields.get("summarizer_type") == "reference"
