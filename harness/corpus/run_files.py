"""Our own run files: a header, then a line for each summary."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from tacbench.corpus.cells import CellError, label_of
from tacbench.errors import InputError
from tacbench.files import PathLike
from tacbench.masking import masked, masked_values
from tacbench.model import Key, Run, Usage
from tacbench.outputs import json_line, replacing, require_writable

FORMAT_VERSION = 1
UNCUT = "uncut"

_SHAPES = {
    "options": (dict, "an object"),
    "versions": (dict, "an object"),
    "usage": (dict, "an object"),
    "folds": (int, "a whole number"),
    "training_topics": (list, "a list"),
    "trained_on": (list, "a list"),
    "notes": (list, "a list"),
}


def save_run(run: Run, path: PathLike) -> None:
    """Writes a run as JSONL, replacing the file all at once. The same run always gives the same bytes."""
    require_writable(Path(path), ".jsonl", ".json")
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
        "numbered": run.is_numbered,
    }
    with replacing(Path(path)) as stream:
        stream.write(json_line(header | {name: value for name, value in optional.items() if value}))
        stream.writelines(_summary_line(key, run) for key in sorted(run.summaries))


def _summary_line(key: Key, run: Run) -> bytes:
    uncut = {UNCUT: run.uncut[key]} if key in run.uncut else {}
    return json_line({**key._asdict(), "summary": run.summaries[key], **uncut})


def run_of_header(header: Mapping[str, Any], place: str) -> Run:
    """Reads all that a header says, as a run with no summaries yet. Its name may be empty."""
    try:
        return _described_run(header)
    except CellError as error:
        raise InputError(f"{place}, line 1: {error}") from None


def _described_run(fields: Mapping[str, Any]) -> Run:
    version = label_of(fields.get("format_version"), "format version") or str(FORMAT_VERSION)
    if version != str(FORMAT_VERSION):
        raise CellError(f"format version {version} is not one that this tacbench reads; upgrade it")
    for name, (kind, described) in _SHAPES.items():
        if fields.get(name) and not isinstance(fields[name], kind):
            raise CellError(f"the header's {name} must be {described}")

    def labels(name: str) -> tuple[str, ...]:
        return tuple(label_of(value, name) for value in fields.get(name) or ())

    system = masked(label_of(fields.get("system"), "system"))
    return Run(
        masked(label_of(fields.get("name"), "name")) or system,
        {},
        system,
        options=masked_values(fields.get("options") or {}),
        training_topics=labels("training_topics"),
        folds=fields.get("folds") or 0,
        saw_references=bool(fields.get("saw_references")),
        usage=_usage(fields["usage"]) if fields.get("usage") else None,
        trained_on=labels("trained_on"),
        notes=labels("notes"),
        versions=fields.get("versions") or {},
        is_numbered=bool(fields.get("numbered")),
    )


def _usage(given: dict[str, Any]) -> Usage:
    figures: dict[str, Any] = {name: given.get(name) for name in Usage._fields}
    are_numbers = all(isinstance(figure, int | float | None) for figure in figures.values())
    if not are_numbers or None in (figures["requests"], figures["seconds"]):
        raise CellError("the header's usage must have numbers for its requests, tokens and seconds")
    return Usage(**figures)
