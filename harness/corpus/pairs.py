"""Pairing summaries with references and documents, with no corpus: for `score`, from files or from Python."""

import logging
from collections import ChainMap
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import Any

from tacbench.corpus.cells import is_blank, trimmed
from tacbench.corpus.frames import plain_value
from tacbench.corpus.join import are_unique, is_counting, join
from tacbench.corpus.opening import Opener, Source, as_path, is_folder_of_files, opening_in_python
from tacbench.corpus.raw_table import BARE, INDEX, Kind, RawTable
from tacbench.corpus.records import OtherCells, Unsplit, documents_in, split_docset
from tacbench.corpus.roles import ROLES, ColumnNames, advice, is_summary_name
from tacbench.corpus.stored_runs import rows_by_run
from tacbench.corpus.summary_files import nist_name, summary_files
from tacbench.corpus.topic_records import TopicRecords
from tacbench.errors import InputError, listing
from tacbench.files import natural_order, stem_of, visible_files
from tacbench.model import Corpus, Entry, Key, Run

_Owned = Sequence[Sequence[int]]
"""For each summary, its rows in another table."""


@dataclass(frozen=True)
class Pairs:
    """Parallel lists, with an item for each summary. `references` and `documents` are empty if there are none."""

    tables: Mapping[TopicRecords, _Owned | None]
    """The summaries' table, and then the others. A table's rows are None where it has just one for each summary."""
    summaries: list[str]
    references: list[tuple[str, ...]]
    documents: list[Callable[[], list[Unsplit]] | None]

    @property
    def own(self) -> TopicRecords:
        return next(iter(self.tables))

    @cached_property
    def items(self) -> Sequence[Hashable]:
        """What a Python program calls each summary: its id, its label or its position."""
        own = self.own
        if own.table.kind in {"texts", "keyed"}:
            return own.table.numbers
        ids = [own.columns[name] for name in own.roles["topic"][:1] if are_unique(own.ids.get(name, [Key("")] * 2))]
        return ids[0] if ids else own.columns.get(INDEX) or range(len(own))

    @property
    def document_texts(self) -> list[tuple[str, ...]]:
        return [tuple(document.text for document in read()) if read else () for read in self.documents]

    @property
    def rows(self) -> list[Mapping[str, Any]]:
        """The other columns of each summary's rows."""
        tables = [(records.other_columns, owned) for records, owned in self.tables.items() if records.other_columns]
        if not tables:
            return [{}] * len(self.summaries)
        cells = (
            [OtherCells(columns, owned[item] if owned else [item]) for columns, owned in tables]
            for item in range(len(self.summaries))
        )
        return [ChainMap(*each) if each[1:] else each[0] for each in cells]  # type: ignore[arg-type]


def pair_texts(
    summaries: Any, references: Any = None, documents: Any = None, columns: ColumnNames | None = None
) -> Pairs:
    """Pairs what a Python program holds. A string is a text here, and no path."""
    if isinstance(summaries, str):
        references, documents = (_for_one(given) for given in (references, documents))
    tables = [
        _as_table(*each) for each in [(summaries, "summaries"), (references, "references"), (documents, "documents")]
    ]
    with opening_in_python(columns, None, ()) as opener:
        return _read_pairs(
            tables[0], [] if references is None else tables[1:2], tables[2], opener, wants_documents=True
        )


def _for_one(given: Any) -> Any:
    return given if given is None or (isinstance(given, list) and len(given) == 1) else [given]


def _as_table(given: Any, what: str) -> Any:
    """Makes a table of a list, dict or Series of texts. Any other table stays as it is."""
    if given is None or _has_columns(given):
        return given
    if isinstance(given, Set | bytes) or not isinstance(given, Iterable):
        raise InputError(f"the {what} are a {type(given).__name__}; give two lists, or two dicts")
    labels: Sequence[Hashable] | None = None
    if isinstance(given, Mapping):
        labels, cells = list(given), list(given.values())
    elif hasattr(given, "iloc"):
        labels, cells = given.index.tolist(), given.tolist()  # type: ignore[attr-defined]
    else:
        cells = [given] if isinstance(given, str) else list(given)
    types = set(map(type, cells))
    if not (types <= {str} or (types == {list} and set(map(type, chain(*cells))) <= {str})):
        cells = list(map(plain_value, cells))
    columns = {BARE: cells}
    is_keyed = isinstance(given, Mapping)
    if labels is not None:
        name = "id" if is_keyed or given.index.name is not None else INDEX  # type: ignore[attr-defined]
        columns[name] = [label if isinstance(label, str | int) else str(label) for label in labels]
    kind: Kind = "keyed" if is_keyed else "texts"
    return RawTable(f"the {what}", kind, "item", labels or range(len(cells)), columns, is_in_memory=True)


def _has_columns(given: Any) -> bool:
    if isinstance(given, list | tuple):
        return bool(given) and isinstance(given[0], Mapping)
    if isinstance(given, Mapping) and given:
        are_lists = not any(isinstance(cells, str) for cells in given.values())
        are_rows = all(isinstance(row, Mapping) for row in given.values())
        return are_rows or (are_lists and any(is_summary_name(str(name)) for name in given))
    return hasattr(type(given), "columns") or hasattr(given, "column_names")


def load_pairs(
    summaries: Source,
    references: Sequence[Source] = (),
    documents: Source | None = None,
    opener: Opener | None = None,
    *,
    word_limit: int | None = None,
    wants_documents: bool = False,
    may_be_alone: bool = False,
) -> tuple[Corpus, Run]:
    """Reads the pairs as a corpus and its one run. `may_be_alone` is for metrics that may need only the summaries."""
    pairs = _read_pairs(summaries, references, documents, opener or Opener(), wants_documents)
    own, count = pairs.own, len(pairs.summaries)
    if len(runs := rows_by_run(own)) > 1:
        raise InputError(f"{own.place} holds {len(runs)} runs; `tacbench leaderboard` ranks them")
    if system := own.column_of_several_systems:
        own.note(f"all its rows are scored as one run; `tacbench leaderboard` with {advice('run', system)} ranks them")
    if not (may_be_alone or pairs.references or pairs.documents):
        options = f"{advice('references', 'NAME')} or {advice('documents', 'NAME')}"
        columns = "" if own.is_bare else f"; or name their column, among {own.names_to_choose()}, with {options}"
        raise InputError(f"{own.place}: give the references with -r, or the documents with -d{columns}")
    keys, entries = _keys(own)[:count], {}
    groups, readers = pairs.references or [()] * count, pairs.documents or [None] * count
    for item, (key, group, read, row) in enumerate(zip(keys, groups, readers, pairs.rows, strict=True)):
        split = read and partial(_split, read, own.table.place_of(item))
        entries[key] = Entry(key, group, split, word_limit=word_limit or None, row=row)
    corpus = Corpus(list(pairs.tables)[:2][-1].name, entries)
    return corpus, Run(own.name, dict(zip(keys, pairs.summaries, strict=True)))


def _split(read: Callable[[], list[Unsplit]], place: str) -> tuple[Any, ...]:
    return split_docset(read(), place)


def _keys(own: TopicRecords) -> list[Key]:
    """Gives the summaries' ids or, if they have none, their numbers."""
    for name, keys in own.ids.items():
        if are_unique(keys) and not (name == INDEX and is_counting(keys, 0)):
            return keys
        if name in own.roles["topic"] and name != INDEX:
            seen: dict[Key, int] = {}
            row = next(row for row, key in enumerate(keys) if seen.setdefault(key, row) != row)
            raise own.repeated(row, f"a second summary for {own.name_of(row)}")
    return [Key(str(number)) for number in range(1, len(own) + 1)]


def _read_pairs(
    summaries: Source, references: Sequence[Source], documents: Source | None, opener: Opener, wants_documents: bool
) -> Pairs:
    """With no source for a role, takes a column beside the summaries or the references.

    Documents are taken so only if they are wanted, or if a summary has no references.
    """
    own = _open(summaries, opener, "summary")
    of_references = [_open(source, opener, "references") for source in references] or [own] * own.has("references")
    of_documents = None if documents is None else _open(documents, opener, "documents")
    opener.refuse_unseen(ROLES)
    column, *others = own.summary_columns()
    if others:
        raise InputError(f"{own.place}: `score` takes one column of summaries; `leaderboard` ranks several")
    if not references and len(own):
        own.note_unread_prose(["references"] * (own.has("documents") and not own.has("references")))

    is_one_document = of_documents is not None and of_documents.table.kind == "lines" and _filled_length(own) == 1
    tables = [own, *of_references, *([] if of_documents is None or is_one_document else [of_documents])]
    longest = max(map(_filled_length, tables))
    texts = own.summaries(column)[:longest]
    roles = {each: "reference" if each in of_references else "document" for each in tables}
    owned = {each: _owned_rows(own, each, longest, role) for each, role in roles.items()}
    groups = [_references(each, owned[each], texts, own.has_sentence_lists) for each in of_references]
    merged = groups[0] if len(groups) == 1 else [tuple(chain(*each)) for each in zip(*groups, strict=True)]

    readers: list[Callable[[], list[Unsplit]] | None] = []
    if of_documents is None and (wants_documents or not (merged and all(merged))):
        of_documents = next((each for each in tables if each.has("documents")), None)
    if of_documents is not None:
        readers = (
            [_whole_file(of_documents)] if is_one_document else _documents(of_documents, owned[of_documents], texts)
        )
    pairs = Pairs(owned, texts, merged if references or any(merged) else [], readers)
    _refuse_bare_summaries(pairs, of_references if pairs.references else [each for each in [of_documents] if each])
    return pairs


def _open(source: Source, opener: Opener, role: str) -> TopicRecords:
    path = as_path(source)
    if path and is_folder_of_files(path):
        files = sorted(_named_files(path, role), key=lambda file: natural_order(file[0].topic))
        records = opener.open_files(path, files, role)
    else:
        records = opener.open(source)
    if not len(records) and not records.is_bare:
        raise InputError(f"{records.place}: no {'summaries' if role == 'summary' else role}")
    return records


def _named_files(folder: Path, role: str) -> list[tuple[Key, Path]]:
    """A file is named by NIST's scheme, or for its id, or lies in a subfolder that is."""
    if not (paths := visible_files(folder)):
        raise InputError(f"{folder}: the folder is empty")
    if not (nist := summary_files(paths, folder)):
        return [(Key(stem_of(path) if path.parent == folder else path.parent.name), path) for path in paths]
    wanted = [file for file in nist if file.is_human == (role != "summary")] or nist
    folders = {file.path.parent for file in wanted}
    if left_out := [path for path in paths if path.parent in folders and not nist_name(path)]:
        logging.getLogger("tacbench").warning("Left out, as they do not have NIST's names: %s.", listing(left_out))
    return [(file.key, file.path) for file in wanted]


def _filled_length(records: TopicRecords) -> int:
    """Counts a table's rows. A blank line is one, but not at the end of a file, where it may have no partner."""
    length = len(records)
    while records.table.kind == "lines" and length > 1 and is_blank(records.columns[BARE][length - 1]):
        length -= 1
    return length


def _owned_rows(own: TopicRecords, other: TopicRecords, longest: int, role: str) -> _Owned | None:
    """Joins another table to the summaries. None if it has one row for each, in their order."""
    are_alike = own.is_bare and other.is_bare and len(own) == len(other) and own.columns.keys() == other.columns.keys()
    if other is own or (are_alike and all(cells == other.columns[n] for n, cells in own.columns.items() if n != BARE)):
        return None
    _refuse_unlike_collections(own, other, role)
    summaries, rows = (each.source_rows.taking(range(min(len(each), longest))) for each in (own, other))
    if role == "reference" and other.has("summary") and not other.has("references"):
        rows = replace(rows, texts={**rows.texts, "references": other.summary_marks})
    if own.table.kind == other.table.kind == "texts" and INDEX in summaries.ids.keys() & rows.ids.keys():
        # Two Series have the same labels, or one of them has lost some.
        rows = replace(rows, is_chosen=rows.is_chosen or set(summaries.ids[INDEX]) != set(rows.ids[INDEX]))
    owned: list[list[int]] = [[] for _ in summaries.keys]
    if len(rows) <= len(summaries):
        match = join(rows, summaries)
        owned = [[] if row is None else [row] for row in match.owners]
    else:  # a summary may have a row for each reference or document
        match = join(replace(summaries, texts={**summaries.texts, "summary": own.summary_marks}), rows)
        for row, item in enumerate(match.owners):
            if item is not None:
                owned[item].append(row)
    used = set(chain(*owned))
    lacking = {
        "summary": [other.name_of(row) for row in range(len(rows)) if row not in used],
        role: [own.name_of(item) for item, each in enumerate(owned) if not each],
    }
    if faults := [f"no {what} for {listing(names)}" for what, names in lacking.items() if names]:
        raise InputError(f"{own.place} and {other.place}: {'; and '.join(faults)}{match.remedy}")
    return owned


def _refuse_unlike_collections(own: TopicRecords, other: TopicRecords, role: str) -> None:
    """Refuses a program's dict beside a list, and lists of two lengths."""
    kinds = {own.table.kind, other.table.kind}
    if not kinds & {"keyed", "texts"} or (own.ids and other.ids):
        return
    if "keyed" in kinds and not own.choices.is_off("topic"):
        raise InputError(f"only one of {own.place} and {other.place} has keys; give two lists, or two dicts")
    if kinds == {"texts"} and len(own) != len(other):
        raise InputError(f"{len(own):,} summaries, but {role}s for {len(other):,}")


def _references(
    records: TopicRecords, owned: _Owned | None, summaries: list[str], beside_sentences: bool
) -> list[tuple[str, ...]]:
    source = "references" if records.has("references") else "summary"  # in a file of references, a summary is one
    if not (columns := records.text_columns("references", source, beside_sentences)):
        raise records.lacking("references")
    if any(column.may_be_tokens for column in columns) and any(" " in summary for summary in summaries):
        records.note(
            "each list of references holds single words, and is read as several; if they are tokens, join them"
        )
    texts = records.references(columns, range(len(records)))
    return [tuple(chain(*(texts[row] for row in rows))) for rows in owned] if owned else texts[: len(summaries)]


def _documents(
    records: TopicRecords, owned: _Owned | None, summaries: list[str]
) -> list[Callable[[], list[Unsplit]] | None]:
    """Checks each summary's documents, and gives the function that reads them again."""
    if not (columns := records.text_columns("documents")):
        raise records.lacking("documents")
    has_any = records.each(lambda row: bool(documents_in(columns, row, "")), False)

    def read(rows: Sequence[int]) -> list[Unsplit]:
        return list(dict.fromkeys(chain(*(documents_in(columns, row, "document") for row in rows))))

    groups = owned or [[row] for row in range(len(summaries))]
    return [partial(read, rows) if any(has_any[row] for row in rows) else None for rows in groups]


def _whole_file(records: TopicRecords) -> Callable[[], list[Unsplit]]:
    document = Unsplit(records.place, trimmed("".join(records.columns[BARE])))
    return partial(list, [document])


def _refuse_bare_summaries(pairs: Pairs, given: Sequence[TopicRecords]) -> None:
    """Some summaries may lack references, if they have documents to be scored by."""
    sides = [side for side in (pairs.references, pairs.documents) if side]
    if not sides or any(map(all, sides)):
        return
    for item, texts in enumerate(zip(*sides, strict=True)):
        if not any(texts):
            what, places = "reference" if pairs.references else "document", listing(each.place for each in given)
            raise pairs.own.error(
                item, f"no {what}s" if given[0].table.is_in_memory else f"its {what} in {places} is empty"
            )
