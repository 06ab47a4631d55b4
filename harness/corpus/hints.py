"""Notes on columns that were not read, but look as if they should be."""

import logging
from collections.abc import Sequence

from tacbench.corpus.columns import is_summary_name, plain_name
from tacbench.corpus.records import advice
from tacbench.corpus.tables import Table

_SHORTEST_PROSE = 5  # words


def note_unread_texts(table: Table, lacking: Sequence[str]) -> None:
    """Names each column of prose that could be more references, or the first of the roles that are lacking."""
    layout = table.layout
    for name in layout.unread:
        value = table.first and table.first.fields[name]
        if not isinstance(value, str) or len(value.split(maxsplit=_SHORTEST_PROSE)) < _SHORTEST_PROSE:
            continue
        if "ref" in plain_name(name) and table.has("references"):
            both = " ".join(advice("references", each) for each in (*layout.columns("references"), name))
            _note(table, f"the column {name!r} is not read; if it holds references too, add {both}")
        elif lacking:
            _note(
                table, f"the column {name!r} is not read; if it holds the {lacking[0]}, add {advice(lacking[0], name)}"
            )


def note_other_summaries(table: Table) -> None:
    layout = table.layout
    others = [*layout.additions["summary"], *filter(is_summary_name, layout.unread)]
    if others and layout.choices["summary"] and not table.columns.chosen("summary"):
        read, other = layout.choices["summary"][0], others[0]
        _note(table, f"the summaries are read from {read!r}; for {other!r}, add {advice('summary', other)}")


def note_systems(table: Table) -> None:
    if not table.has("run") and table.has("summary") and (system := table.layout.system_column):
        _note(table, f"if {system!r} names the system that wrote each summary, add {advice('run', system)}")


def _note(table: Table, hint: str) -> None:
    logging.getLogger("tacbench").warning("%s: %s.", table.place, hint)
