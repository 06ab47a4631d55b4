"""A side whose items are a table's rows."""

from collections.abc import Collection, Mapping

from tacbench.corpus.documents import split_documents
from tacbench.corpus.entries import documents_in
from tacbench.corpus.hints import note_other_summaries, note_unread_texts
from tacbench.corpus.marks import describing_columns, fingerprint
from tacbench.corpus.records import Record
from tacbench.corpus.shelf import Unsplit
from tacbench.corpus.sides.side import Side
from tacbench.corpus.tables import Table
from tacbench.errors import InputError
from tacbench.model import Key

_UNNAMED = Key("document")


def table_side(table: Table, role: str, beside: Collection[str], beside_sentences: bool) -> Side:
    """Reads the role, and those of `beside` that the table has columns for.

    `beside_sentences` says that the summaries came as lists of sentences, so that a reference may too.
    """
    if table.first is None:
        raise InputError(f"{table.place}: no {'summaries' if role == 'summary' else role}")
    table.refuse_ids_in_lines()
    roles = {role} if table.layout.is_bare else {role, *beside}
    stand_in = table.column_for(role)
    # In a file of references, a "summary" is one.
    reference_role = "summary" if role == "references" and not table.has("references") else "references"
    if not stand_in:
        _check_columns(table, table.first, role, roles, reference_role)
    describing = describing_columns(table.layout) if table.columns.allows_ids else {}
    if roles >= {"summary", "references"}:
        describing.pop("references", None)  # there is no other side of them to match
    describing.pop(stand_in or "", None)
    side = _empty_side(table, table.first, stand_in, describing)
    has_labels = bool(side.ids or side.fingerprints) or table.has("run")
    for record in table.records:
        side.numbers.append(record.number)
        if stand_in:
            _add_from_column(side, record, role, stand_in)
        else:
            _add_texts(side, record, roles, reference_role, beside_sentences)
        if has_labels or record.layout.ids:
            _add_labels(side, record, describing)
    # A later row may have a column that the first lacks, so only now is it known that none has.
    if role != "references" and not any(side.references):
        side.references = []
    if role != "documents" and not any(side.documents):
        side.documents = []
    return side


def _check_columns(table: Table, first: Record, role: str, roles: Collection[str], reference_role: str) -> None:
    if not table.has(reference_role if role == "references" else role):
        raise first.lacking(role)
    if role == "summary":
        if len(table.columns.chosen(role)) > 1:
            raise InputError(f"{table.place}: `score` takes one column of summaries; `leaderboard` ranks several")
        note_other_summaries(table)
    if "references" in roles:
        is_lacking = table.has("documents") and not table.has(reference_role)
        note_unread_texts(table, ["references"] if is_lacking else [])


def _empty_side(table: Table, first: Record, stand_in: str | None, describing: Collection[str]) -> Side:
    layout = table.layout
    unread = [name for name in layout.unread if name != stand_in]
    plain_ids = layout.choices["topic"]
    id_columns = [*plain_ids[:1], *(name for name in layout.ids if name not in plain_ids)]
    return Side(
        table.name,
        table.place,
        first.origin.unit,
        ids={name: [] for name in id_columns},
        plain_id=plain_ids[0] if plain_ids else None,
        fingerprints={name: [] for name in describing},
        unread=unread,
        system_column=layout.system_column,
        remedy_for_ids=table.remedy_for_ids,
        are_lines=table.are_lines,
    )


def _add_from_column(side: Side, record: Record, role: str, column: str) -> None:
    if role == "summary":
        _add_summary(side, record, column)
    elif role == "references":
        side.references.append(record.bare_texts(column))
    else:
        texts = record.bare_texts(column, are_documents=True)
        parts = [part for text in texts for part in split_documents(text)]
        side.documents.append([Unsplit(f"{_UNNAMED}-{number}", part) for number, part in enumerate(parts, 1)])


def _add_texts(side: Side, record: Record, roles: Collection[str], reference_role: str, beside_sentences: bool) -> None:
    if "summary" in roles:
        _add_summary(side, record, record.column("summary"))
    if "references" in roles:
        side.references.append(record.references(reference_role, beside_sentences))
    if "documents" in roles:
        side.documents.append(documents_in(record, _UNNAMED))


def _add_summary(side: Side, record: Record, column: str | None) -> None:
    side.summaries.append(record.summary(column))
    if column and isinstance(record.fields[column], list):
        side.has_sentence_lists = True


def _add_labels(side: Side, record: Record, describing: Mapping[str, str]) -> None:
    side.runs.add(record.label("run"))
    if side.ids:
        side.raw_ids.append(record.id(record.layout.ids))
    elif record.layout.choices["topic"]:
        raise record.error("has an id, and the first row has none")
    for name in list(side.ids):
        if name == side.plain_id:
            side.ids[name].append(record.key(record.layout.choices["topic"] or (name,)))
        elif isinstance(value := record.fields.get(name), int | float | str) and str(value).strip():
            side.ids[name].append(record.key((name,)))
        else:
            del side.ids[name]
    for name, column in describing.items():
        side.fingerprints[name].append(fingerprint(record.fields.get(column)))
