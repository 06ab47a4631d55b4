"""The accepted run, as a JSON file that reviews well: sorted, with a line of a summary or a score on each line."""

import json
import math
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.corpus.json_text import parse_json
from tacbench.errors import InputError
from tacbench.files import read_text
from tacbench.model import Entry, Key, digest
from tacbench.outputs import write_text

FORMAT, FORMAT_VERSION = "tacbench-baseline", 3
UNKNOWN = "unknown"
"""The fingerprint of the documents in a baseline from before version 3, which says at most that there were some."""

Figures = Mapping[str, Mapping[str, float]]
"""By docset and metric."""


class Accepted(NamedTuple):
    """A summary, with fingerprints of its references and documents. If `may_be_cut`, its end may be missing."""

    summary: str
    references: str
    documents: str
    word_limit: int | None
    scores: Mapping[str, float]
    may_be_cut: bool = False

    @classmethod
    def of(cls, summary: str, entry: Entry, scores: Mapping[str, float]) -> "Accepted":
        stored = {name: rounded(score) for name, score in sorted(scores.items()) if not math.isnan(score)}
        return cls(summary, digest(entry.canonical_references), fingerprint_documents(entry), entry.word_limit, stored)


class Step(NamedTuple):
    """One accept: the run's means, and how far they moved on the topics that it shared with the run before."""

    run: str
    means: Figures
    changes: Figures


class Baseline(NamedTuple):
    """`signatures` says, for each metric, what made the stored scores."""

    run: str
    settings: Mapping[str, Any]
    signatures: Mapping[str, str]
    history: Sequence[Step]
    docsets: Mapping[Key, Accepted]


def rounded(score: float) -> float:
    """Keeps as many figures of a score as a baseline does."""
    return float(f"{score:.4g}")


def fingerprint_documents(entry: Entry) -> str:
    """Fingerprints the documents, whatever their order, spacing and division into sentences."""
    if entry.read_documents is None:
        return ""
    return digest(sorted("".join(f"{each.dateline}{each.text}".split()) for each in entry.read_documents()))


def write_baseline(path: Path, baseline: Baseline) -> None:
    rows = [
        {
            **key._asdict(),
            "references": accepted.references,
            **({"documents": accepted.documents} if accepted.documents else {}),
            "word_limit": accepted.word_limit,
            **({"may_be_cut": True} if accepted.may_be_cut else {}),
            "scores": accepted.scores,
            "summary": accepted.summary.split("\n"),
        }
        for key, accepted in sorted(baseline.docsets.items())
    ]
    parts = baseline._asdict() | {"history": [step._asdict() for step in baseline.history], "docsets": rows}
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **parts}
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise InputError(f"{path}: no such baseline; accept a run first (--accept, or in pytest --tacbench-accept)")
    if not _is_baseline(text := read_text(path)):
        raise InputError(f"{path}: not a gate baseline; make one from a run with --accept")
    content = parse_json(text, path)
    try:
        if (version := content["format_version"]) not in range(1, FORMAT_VERSION + 1):
            raise InputError(f"{path}: format version {version!r} is not one that this tacbench reads; upgrade it")
        docsets = {Key(str(row["topic"]), str(row["docset"])): _accepted(row, version) for row in content["docsets"]}
        if not docsets or len(docsets) < len(content["docsets"]):
            raise InputError(f"{path}: the baseline is damaged: it has no docsets, or one twice")
        settings = {**content["settings"], "metrics": sorted(map(str, content["settings"]["metrics"]))}
        history = [
            Step(each["run"], *map(_figures, [each["means"], each["changes"]])) for each in content.get("history", ())
        ]
        return Baseline(str(content["run"]), settings, {**content.get("signatures", {})}, history, docsets)
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: the baseline is damaged ({error!r}); accept a run again") from None


def _accepted(row: Mapping[str, Any], version: int) -> Accepted:
    """Version 1 stored each summary cut to the word limit, and version 2 had `sources` where there were documents."""
    if not isinstance(row["summary"], list):
        raise TypeError("a summary must be a list of lines")
    scores = {name: float(score) for name, score in row["scores"].items()}
    may_be_cut = row["word_limit"] is not None if version == 1 else bool(row.get("may_be_cut"))
    documents = row.get("documents", UNKNOWN * ("sources" in row))
    return Accepted("\n".join(row["summary"]), row["references"], documents, row["word_limit"], scores, may_be_cut)


def _figures(written: Mapping[str, Mapping[str, Any]]) -> Figures:
    return {docset: {name: float(value) for name, value in each.items()} for docset, each in written.items()}


def refuse_replacing(path: Path) -> None:
    if path.exists() and (path.is_dir() or (path.stat().st_size and not _is_baseline(read_text(path)))):
        raise InputError(f"{path}: is not a gate baseline, so accepting will not replace it")


def _is_baseline(text: str) -> bool:
    """Whether the text is a baseline's, even one damaged by a merge conflict."""
    return f'"{FORMAT}"' in text
