"""Run files: reading ours and other tools', and writing ours."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tacbench.corpus.records import ID_NAMES, SUMMARY_NAMES, Record, choose_columns, file_format, read_records
from tacbench.corpus.summary_files import SummaryFile, read_summary, summary_files
from tacbench.errors import InputError, Problems
from tacbench.files import PathLike, stem_of, visible_files
from tacbench.model import Key, Run, Usage
from tacbench.outputs import json_line, replacing

FORMAT_VERSION = 1
_COLUMNS = {"topic": ID_NAMES, "summary": SUMMARY_NAMES}


def load_runs(
    path: PathLike, *, columns: Mapping[str, str] | None = None, problems: Problems | None = None
) -> list[Run]:
    """The runs in a JSONL or CSV file, or in a folder of summaries or of JSONL files."""
    source, problems = Path(path), problems or Problems()
    runs = _read_folder(source) if source.is_dir() else _read_file(source, columns, problems)
    if not runs and source.is_dir():
        files = [file for file in visible_files(source) if file_format(file) == "jsonl"]
        runs = [run for file in files for run in load_runs(file, columns=columns, problems=problems)]
    if not runs and not problems.found:
        raise InputError(f"{source}: no system's summaries found")
    return runs


def load_run(path: PathLike, *, columns: Mapping[str, str] | None = None) -> Run:
    """The one run at a path."""
    return only_run(load_runs(path, columns=columns), path)


def only_run(runs: Sequence[Run], path: PathLike) -> Run:
    if len(runs) > 1:
        raise InputError(f"{path}: holds {len(runs)} runs, where one is needed")
    return runs[0]


def save_run(run: Run, path: PathLike) -> None:
    """Replaces the file atomically. The same run always gives the same bytes."""
    header = {
        "format_version": FORMAT_VERSION,
        "name": run.name,
        "system": run.system,
        "options": run.options,
        "training_topics": run.training_topics,
    }
    optional = {
        "folds": run.folds,
        "saw_references": run.saw_references,
        "trained_on": run.trained_on,
        "notes": run.notes,
        "versions": run.versions,
        "usage": run.usage and run.usage._asdict(),
    }
    header |= {name: value for name, value in optional.items() if value}
    with replacing(Path(path)) as stream:
        stream.write(json_line(header))
        stream.writelines(summary_line(key, run.summaries[key], run.uncut.get(key)) for key in sorted(run.summaries))


def summary_line(key: Key, summary: str, uncut: str | None = None) -> bytes:
    return json_line({**key._asdict(), "summary": summary, **({"uncut": uncut} if uncut else {})})


def _read_file(path: Path, columns: Mapping[str, str] | None, problems: Problems) -> list[Run]:
    header: dict[str, Any] = {}
    by_author: dict[str, dict[Key, str]] = {}
    for index, record in enumerate(read_records(path, choose_columns(_COLUMNS, columns), problems)):
        with problems.noted():
            if index == 0 and is_header(record):
                header = _header(record)
            elif record.label("summarizer_type") != "reference":
                key, summaries = record.key(), by_author.setdefault(record.label("summarizer_id"), {})
                if key in summaries:
                    raise record.error(f"a second summary for {key}")
                summaries[key] = record.as_text(record.require("summary"), "summary")
                if header and record.find("uncut"):
                    header["uncut"][key] = record.as_text(record.find("uncut"), "summary")
    if len(by_author) > 1:
        return [Run(author, summaries, author) for author, summaries in by_author.items()]
    name = header.pop("name", "") or header.get("system") or stem_of(path)
    return [replace(Run(name, summaries, author), **header) for author, summaries in by_author.items()]


def is_header(record: Record) -> bool:
    names = record.fields.keys()
    is_summary = record.has_id or not names.isdisjoint(record.columns["summary"])
    return not is_summary and not names.isdisjoint(["format_version", "system", "name"])


def _header(record: Record) -> dict[str, Any]:
    version = record.label("format_version") or str(FORMAT_VERSION)
    if version != str(FORMAT_VERSION):
        raise record.error(f"format version {version} is not one that this tacbench reads; upgrade it")
    options, folds = record.find("options") or {}, record.find("folds") or 0
    if not isinstance(options, dict) or not isinstance(folds, int):
        raise record.error("the header's options must be an object, and its folds a whole number")
    return {
        "name": record.label("name"),
        "system": record.label("system"),
        "options": options,
        "training_topics": tuple(record.as_label(topic, "topic") for topic in record.items("training_topics")),
        "folds": folds,
        "trained_on": tuple(record.items("trained_on")),
        "notes": tuple(record.items("notes")),
        "versions": record.find("versions") or {},
        "usage": Usage(**usage) if (usage := record.find("usage")) else None,
        "uncut": {},
        "saw_references": bool(record.find("saw_references")),
    }


def _read_folder(folder: Path) -> list[Run]:
    paths = visible_files(folder)
    by_parent: dict[Path, list[Path]] = {}
    for path in paths:
        by_parent.setdefault(path.parent, []).append(path)
    peers = {parent: found for parent, inside in by_parent.items() if (found := _peers(inside, folder))}
    if _is_folder_per_run(peers):
        return [_run(stem_of(parent), files) for parent, files in peers.items()]
    by_author: dict[str, list[SummaryFile]] = {}
    for file in _peers(paths, folder):
        by_author.setdefault(file.author, []).append(file)
    if by_author:
        return [_run(author if len(by_author) > 1 else stem_of(folder), files) for author, files in by_author.items()]
    texts = {Key(stem_of(path)): read_summary(path) for path in by_parent.get(folder, ()) if path.suffix == ".txt"}
    return [Run(stem_of(folder), texts)] if texts else []


def _peers(paths: Sequence[Path], root: Path) -> list[SummaryFile]:
    return [file for file in summary_files(paths, root) if not file.is_human]


def _is_folder_per_run(peers: Mapping[Path, Sequence[SummaryFile]]) -> bool:
    """Separate runs often share a run id, and then only their folders tell them apart."""
    keys = [file.key for files in peers.values() for file in files]
    one_author_each = all(len({file.author for file in files}) == 1 for files in peers.values())
    return one_author_each and len(set(keys)) < len(keys) and len({p.name for p in peers}) == len(peers)


def _run(name: str, files: Sequence[SummaryFile]) -> Run:
    return Run(name, {file.key: read_summary(file.path) for file in files}, system=files[0].author)
