"""The accepted run, as a JSON file that reviews well: sorted, with a line of a summary or a score on each line."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.corpus.json_text import parse_json
from tacbench.errors import InputError, listing
from tacbench.files import read_text
from tacbench.gate.grounds import Grounds, read_grounds, stored_score, written_faults
from tacbench.metrics.grounding.metric import Grounding
from tacbench.model import Corpus, Entry, Key, digest
from tacbench.outputs import write_text

FORMAT, FORMAT_VERSION = "tacbench-baseline", 2


class Accepted(NamedTuple):
    """A summary, with a fingerprint of its references. If `may_be_cut`, words past the limit may be missing."""

    summary: str
    references: str
    word_limit: int | None
    scores: Mapping[str, float]
    grounds: Grounds | None = None
    may_be_cut: bool = False

    @classmethod
    def of(cls, summary: str, entry: Entry, scores: Mapping[str, float], grounds: Grounds | None) -> "Accepted":
        rounded = {name: stored_score(score) for name, score in sorted(scores.items())}
        return cls(summary, _fingerprint(entry), entry.word_limit, rounded, grounds)


class Baseline(NamedTuple):
    """`signatures` says, for each metric, what made the stored scores."""

    run: str
    settings: Mapping[str, Any]
    signatures: Mapping[str, str]
    docsets: Mapping[Key, Accepted]


def write_baseline(path: Path, baseline: Baseline) -> None:
    rows = [
        {
            **key._asdict(),
            "references": accepted.references,
            "word_limit": accepted.word_limit,
            **({"may_be_cut": True} if accepted.may_be_cut else {}),
            "scores": accepted.scores,
            **_written_grounds(accepted.grounds),
            "summary": accepted.summary.split("\n"),
        }
        for key, accepted in sorted(baseline.docsets.items())
    ]
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, **baseline._asdict(), "docsets": rows}
    write_text(path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def _written_grounds(grounds: Grounds | None) -> dict[str, object]:
    return {"sources": grounds.fingerprint, "unsupported": written_faults(grounds)} if grounds else {}


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise InputError(f"{path}: no such baseline; accept a run first (--accept, or in pytest --tacbench-accept)")
    if not _is_baseline(text := read_text(path)):
        raise InputError(f"{path}: not a gate baseline; make one from a run with --accept")
    content = parse_json(text, path)
    try:
        if (version := content["format_version"]) not in (1, FORMAT_VERSION):
            raise InputError(f"{path}: format version {version!r} is not one that this tacbench reads; upgrade it")
        docsets = {Key(str(row["topic"]), str(row["docset"])): _accepted(row, version) for row in content["docsets"]}
        if not docsets or len(docsets) < len(content["docsets"]):
            raise InputError(f"{path}: the baseline is damaged: it has no docsets, or one twice")
        settings = {**content["settings"], "metrics": sorted(map(str, content["settings"]["metrics"]))}
        return Baseline(str(content["run"]), settings, {**content.get("signatures", {})}, docsets)
    except InputError:
        raise
    except (AttributeError, KeyError, TypeError, ValueError) as error:
        raise InputError(f"{path}: the baseline is damaged ({error!r}); accept a run again") from None


def _accepted(row: Mapping[str, Any], version: int) -> Accepted:
    """Version 1 stored each summary cut to the word limit."""
    if not isinstance(row["summary"], list):
        raise TypeError("a summary must be a list of lines")
    scores = {name: float(score) for name, score in row["scores"].items()}
    may_be_cut = row["word_limit"] is not None if version == 1 else bool(row.get("may_be_cut"))
    has_grounds = "sources" in row and Grounding.name in scores
    grounds = read_grounds(row["sources"], scores[Grounding.name], row["unsupported"]) if has_grounds else None
    return Accepted("\n".join(row["summary"]), row["references"], row["word_limit"], scores, grounds, may_be_cut)


def refuse_replacing(path: Path) -> None:
    if path.exists() and (path.is_dir() or (path.stat().st_size and not _is_baseline(read_text(path)))):
        raise InputError(f"{path}: is not a gate baseline, so accepting will not replace it")


def _is_baseline(text: str) -> bool:
    """Whether the text is a baseline's, even one damaged by a merge conflict."""
    return f'"{FORMAT}"' in text


def refuse_mismatch(path: Path, baseline: Baseline, corpus: Corpus, settings: Mapping[str, Any]) -> None:
    differences = [*_other_settings(baseline.settings, settings), *_other_topics(baseline, corpus)]
    if differences:
        raise InputError(f"{path}: cannot be compared: {'; '.join(differences)}. If that is meant, accept again")


def _other_settings(accepted: Mapping[str, Any], settings: Mapping[str, Any]) -> Iterator[str]:
    """A setting or a metric that the baseline predates is no obstacle, since its summaries are scored again."""
    for name, now in settings.items():
        was = accepted.get(name, now)
        if not (set(was) <= set(now) if name == "metrics" else was == now):
            yield f"{name.replace('_', ' ')} was {json.dumps(was)} and is now {json.dumps(now)}"


def _other_topics(baseline: Baseline, corpus: Corpus) -> Iterator[str]:
    shared = [(key, was, corpus.entries[key]) for key, was in baseline.docsets.items() if key in corpus.entries]
    keys_by_difference = {
        "the corpus no longer has": [key for key in baseline.docsets if key not in corpus.entries],
        "the references differ for": [key for key, was, now in shared if was.references != _fingerprint(now)],
        "the word limit differs for": [key for key, was, now in shared if was.word_limit != now.word_limit],
    }
    yield from (f"{difference} {listing(keys)}" for difference, keys in keys_by_difference.items() if keys)


def _fingerprint(entry: Entry) -> str:
    return digest(entry.canonical_references)
