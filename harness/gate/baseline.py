"""The accepted run, as a JSON file that reviews well: sorted, with a sentence or a score on each line."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.corpus.json_text import parse_json
from tacbench.errors import InputError, listing
from tacbench.files import read_text
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Entry, Key, Run, digest
from tacbench.outputs import write_text
from tacbench.results.evaluation import Evaluation

FORMAT, FORMAT_VERSION = "tacbench-baseline", 1


class _Accepted(NamedTuple):
    summary: str
    references: str
    word_limit: int | None


class Baseline(NamedTuple):
    path: Path
    settings: Mapping[str, Any]
    docsets: Mapping[Key, _Accepted]

    def as_run(self, name: str) -> Run:
        return Run(name, {key: accepted.summary for key, accepted in self.docsets.items()})


def write_baseline(path: Path, results: Evaluation, scorer: Scorer) -> None:
    """The scores are for whoever reviews the file. A check scores the stored summaries again."""
    (run,) = results.runs.values()
    scores = {
        key: {name: round(float(results.headline_scores(name)[row, 0]), 4) for name in sorted(results.metrics)}
        for row, key in enumerate(results.keys)
    }
    docsets = [
        {
            **key._asdict(),
            "references": _fingerprint(results.corpus.entries[key]),
            "word_limit": results.corpus.entries[key].word_limit,
            "scores": scores[key],
            "summary": run.summaries[key].splitlines(),
        }
        for key in sorted(run.summaries)
    ]
    content = {"format": FORMAT, "format_version": FORMAT_VERSION, "run": run.name, "settings": _settings(scorer)}
    write_text(path, json.dumps(content | {"docsets": docsets}, indent=1, ensure_ascii=False) + "\n")


def is_baseline(text: str) -> bool:
    """True of a damaged one too, such as after a merge conflict."""
    return f'"{FORMAT}"' in text


def read_baseline(path: Path) -> Baseline:
    if not path.exists():
        raise InputError(f"{path}: no such baseline; accept a run first (--accept, or in pytest --tacbench-accept)")
    if not is_baseline(text := read_text(path)):
        raise InputError(f"{path}: not a gate baseline; make one from a run with --accept")
    content = parse_json(text, path)
    try:
        if (version := content["format_version"]) != FORMAT_VERSION:
            raise InputError(f"{path}: format version {version!r} is not one that this tacbench reads; upgrade it")
        docsets = {
            Key(str(row["topic"]), str(row["docset"])): _Accepted(
                "\n".join(row["summary"]), row["references"], row["word_limit"]
            )
            for row in content["docsets"]
        }
        if not docsets or len(docsets) < len(content["docsets"]):
            raise InputError(f"{path}: the baseline is damaged: it has no docsets, or one twice")
        return Baseline(path, {**content["settings"]}, docsets)
    except (KeyError, TypeError) as error:
        raise InputError(f"{path}: the baseline is damaged ({error!r}); accept a run again") from None


def refuse_mismatch(baseline: Baseline, corpus: Corpus, scorer: Scorer) -> None:
    if differences := list(_differences(baseline, corpus, scorer)):
        raise InputError(
            f"{baseline.path}: cannot be compared: {'; '.join(differences)}. If that is meant, accept again"
        )


def _differences(baseline: Baseline, corpus: Corpus, scorer: Scorer) -> Iterator[str]:
    for name, value in _settings(scorer).items():
        if (was := baseline.settings.get(name)) != value:
            yield f"{name.replace('_', ' ')} was {json.dumps(was)} and is now {json.dumps(value)}"
    shared = [
        (key, accepted, corpus.entries[key]) for key, accepted in baseline.docsets.items() if key in corpus.entries
    ]
    gated = {key.docset for key in baseline.docsets}
    keys_by_difference = {
        "the corpus no longer has": [key for key in baseline.docsets if key not in corpus.entries],
        "the baseline lacks": [key for key in corpus.entries if key.docset in gated and key not in baseline.docsets],
        "the references differ for": [key for key, was, now in shared if was.references != _fingerprint(now)],
        "the word limit differs for": [key for key, was, now in shared if was.word_limit != now.word_limit],
    }
    yield from (f"{difference} {listing(keys)}" for difference, keys in keys_by_difference.items() if keys)


def _settings(scorer: Scorer) -> dict[str, Any]:
    return scorer.choices | {"metrics": sorted(scorer.metrics)}


def _fingerprint(entry: Entry) -> str:
    return digest(entry.canonical_references)
