"""Reading runs from tables and folders, and joining them to a corpus."""

import logging
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from tacbench.corpus.cells import trimmed, whole
from tacbench.corpus.join import resolve_keys
from tacbench.corpus.opening import Opener, Source, as_path, is_folder_of_files, is_named_as_table, opening_in_python
from tacbench.corpus.records import NoColumnError
from tacbench.corpus.roles import NO_COLUMN, ColumnNames, advice
from tacbench.corpus.run_files import UNCUT, run_of_header
from tacbench.corpus.summary_files import SummaryFile, nist_name, read_summary, summary_files
from tacbench.corpus.topic_records import TopicRecords
from tacbench.errors import InputError, listing
from tacbench.files import stem_of, suffix_of, visible_files
from tacbench.model import Corpus, Key, Run, SourceRows

RUN_ROLES = ("summary", "run")


def load_runs(path: Source, *, columns: ColumnNames | None = None, encoding: str | None = None) -> list[Run]:
    """Reads systems' summaries.

    Args:
        path: A table of summaries, whose `run` column, if it has one, names their systems: a file, a DataFrame, a
            list of dicts or a Hugging Face dataset. Or text with a summary on each line, or a folder of summaries
            or of such files.
        columns: The column that plays a role, as in {"run": "model"}. Several for "summary" are a run each.
        encoding: That of a text file which is not UTF-8 and has no byte order mark.
    """
    with opening_in_python(columns, encoding, RUN_ROLES) as opener:
        return read_runs(path, opener)


def load_run(
    path: Source, *, name: str | None = None, columns: ColumnNames | None = None, encoding: str | None = None
) -> Run:
    """Reads the one run of a source, as `load_runs` does. `name` renames it."""
    run = only_run(load_runs(path, columns=columns, encoding=encoding), as_path(path) or "the table")
    return replace(run, name=name or run.name)


def only_run(runs: Sequence[Run], place: object) -> Run:
    if len(runs) > 1:
        raise InputError(f"{place}: holds {len(runs)} runs, where one is needed: {listing(run.name for run in runs)}")
    return runs[0]


def read_runs(source: Source, opener: Opener, corpus: Corpus | None = None) -> list[Run]:
    """With a corpus, text files in a folder that are not named for its topics are each a run, with a summary a line."""
    path = as_path(source)
    runs = _folder_runs(path, opener, corpus) if path and is_folder_of_files(path) else table_runs(opener.open(source))
    if not runs and not opener.problems.found:
        raise InputError(f"{path or 'the table'}: no system's summaries found")
    return runs


def table_runs(records: TopicRecords) -> list[Run]:
    """Reads a run for each name under `run`, and for each column that was chosen for summaries."""
    described = run_of_header(records.table.header, records.place)
    if not len(records):
        return []
    columns = records.summary_columns()
    _refuse_pooled_systems(records)
    runs = []
    for column in columns:
        summaries = records.summaries(column)
        for name, rows in rows_by_run(records).items():
            name = f"{name} {column.name}".strip() if len(columns) > 1 else name
            if rows := _first_rows(records, rows, summaries, name):
                texts = {records.keys[row]: summaries[row] for row in rows}
                source_rows = records.source_rows.taking(rows) if not records.table.header else SourceRows()
                runs.append(Run(name, texts, name, is_numbered=records.is_numbered, rows=source_rows))
    if len(runs) != 1:
        _refuse_ids_of_rows(records, runs)
        return runs
    (run,) = runs
    whole_texts = zip(records.keys, records.columns.get(UNCUT, ()) if records.table.header else (), strict=False)
    uncut = {key: trimmed(text) for key, text in whole_texts if text and isinstance(text, str)}
    described = replace(described, name=described.name or run.name or records.name, system=described.system or run.name)
    return [replace(described, summaries=run.summaries, uncut=uncut, is_numbered=run.is_numbered, rows=run.rows)]


def rows_by_run(records: TopicRecords) -> dict[str, Sequence[int]]:
    """Groups a table's rows by the name under `run`, which is empty where there is no such column."""
    if not records.has("run"):
        return {"": range(len(records))}
    runs: dict[str, list[int]] = {}
    for row, name in enumerate(records.labels("run")):
        if name:
            runs.setdefault(unicodedata.normalize("NFC", whole(name)), []).append(row)
        else:
            records.report(row, "no run is named")
    return dict(runs)


def _first_rows(records: TopicRecords, rows: Sequence[int], summaries: Sequence[str], name: str) -> list[int]:
    """Finds a run's row for each topic. A table of ratings repeats a summary for each annotator or metric."""
    first: dict[Key, int] = {}
    kinds = records.columns.get("summarizer_type")
    for row in rows:
        if not (key := records.keys[row]).topic or (kinds and kinds[row] == "reference"):
            continue
        earlier = first.setdefault(key, row)
        if earlier != row and not (summaries[earlier] == summaries[row] and records.is_long):
            second = f"a second summary for {records.name_of(row)}" + f" by {name}" * bool(name)
            records.report(row, second + records.remedy_for_ids)
    # Numbered topics pair with a corpus's in the order of their numbers.
    return sorted(first.values(), key=lambda row: row if records.id_column else int(records.keys[row].topic))


def _refuse_ids_of_rows(records: TopicRecords, runs: Sequence[Run]) -> None:
    keys = [key for run in runs for key in run.summaries]
    if records.id_column and len(set(keys)) == len(keys) and len({key.docset for key in keys}) == 1:
        raise InputError(f"{records.place}: no two runs share a topic{records.remedy_for_ids}")


def _refuse_pooled_systems(records: TopicRecords) -> None:
    """Refuses to take for one run the summaries that several systems wrote of the same documents."""
    if not (system := records.column_of_several_systems) or not (documents := records.text_marks.get("documents")):
        return
    if len(set(zip(documents, records.labels("run", system), strict=True))) >= 2 * len(set(documents)):
        remedy = f"add {advice('run', system)} to rank them, or {advice('run', NO_COLUMN)} to score them as one run"
        raise InputError(f"{records.place}: {system!r} names several systems; {remedy}")


def _folder_runs(folder: Path, opener: Opener, corpus: Corpus | None) -> list[Run]:
    paths = visible_files(folder)
    runs = _nist_runs(paths, folder)
    others = [path for path in paths if not nist_name(path)]
    # Text files among NIST's summaries are its notes and scores.
    texts = [] if runs else [path for path in others if suffix_of(path) == "txt"]
    read = set(texts)
    for parent, files in _by_folder(texts).items():
        runs += _text_runs(parent, files, opener, corpus)
    for path in filter(is_named_as_table, others):
        try:
            found = table_runs(opener.open(path))
        except NoColumnError:
            if suffix_of(path) == "jsonl":
                raise
            continue
        runs += found
        read |= {path} if found else set()
    if runs and (left_out := [path for path in others if path not in read]):
        logging.getLogger("tacbench").warning("Left out, as they hold no run: %s.", listing(left_out))
    return runs


def _text_runs(folder: Path, files: Sequence[Path], opener: Opener, corpus: Corpus | None) -> list[Run]:
    """One run with a file for each topic, or a run in each file."""
    keys = [Key(stem_of(path)) for path in files]
    are_numbers = all(key.topic.isdecimal() for key in keys)
    if corpus and not are_numbers and not any(resolve_keys(keys, corpus.entries).values()):
        return [run for path in files for run in table_runs(opener.open(path))]
    return table_runs(opener.open_folder(folder, "summary", files))


def _by_folder(paths: Sequence[Path]) -> dict[Path, list[Path]]:
    grouped: dict[Path, list[Path]] = {}
    for path in paths:
        grouped.setdefault(path.parent, []).append(path)
    return grouped


def _nist_runs(paths: Sequence[Path], root: Path) -> list[Run]:
    peers = {parent: found for parent, inside in _by_folder(paths).items() if (found := _peers(inside, root))}
    if _is_folder_per_run(peers):
        return [_nist_run(stem_of(parent), files) for parent, files in peers.items()]
    by_author: dict[str, list[SummaryFile]] = {}
    for file in _peers(paths, root):
        by_author.setdefault(file.author, []).append(file)
    return [_nist_run(author if len(by_author) > 1 else stem_of(root), files) for author, files in by_author.items()]


def _peers(paths: Sequence[Path], root: Path) -> list[SummaryFile]:
    return [file for file in summary_files(paths, root) if not file.is_human]


def _is_folder_per_run(peers: Mapping[Path, Sequence[SummaryFile]]) -> bool:
    """Separate runs often share a run id, and then only their folders tell them apart."""
    keys = [file.key for files in peers.values() for file in files]
    one_author_each = all(len({file.author for file in files}) == 1 for files in peers.values())
    return one_author_each and len(set(keys)) < len(keys) and len({p.name for p in peers}) == len(peers)


def _nist_run(name: str, files: Sequence[SummaryFile]) -> Run:
    for first, second in pairwise(files):
        if first.key == second.key:
            raise InputError(f"{first.path} and {second.path} are of two tasks; give a folder that has only one")
    return Run(name, {file.key: read_summary(file.path) for file in files}, system=files[0].author)
