"""Accepting a run as the baseline, and checking a run against it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np

from tacbench.corpus.ids import join_run
from tacbench.errors import InputError
from tacbench.files import PathLike, read_text
from tacbench.gate.baseline import Baseline, is_baseline, read_baseline, refuse_mismatch, write_baseline
from tacbench.gate.evidence import has_numbers, lost_bigrams, unsupported_numbers
from tacbench.gate.rules import Paired, broken_drop, judge_groups, summary_changes
from tacbench.gate.thresholds import Thresholds, find_thresholds
from tacbench.gate.verdict import Fall, Verdict
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Key, Run
from tacbench.results.evaluation import Evaluation
from tacbench.results.groups import category_order
from tacbench.results.scoring import evaluate
from tacbench.rouge import Settings
from tacbench.statistics import TIE

ACCEPTED, CURRENT = "accepted", "current"
_FALLS_SHOWN = 5


def check(
    corpus: Corpus,
    run: Run,
    baseline: PathLike,
    scorer: Scorer,
    *,
    accept: bool = False,
    thresholds: Thresholds | None = None,
) -> Verdict:
    """Compares a run with the one in a baseline file. With `accept`, the run first replaces that one.

    Thresholds default to those in the nearest pyproject.toml.
    """
    path, limits = Path(baseline), thresholds or find_thresholds(Path.cwd())
    scorer = scorer.for_corpus(corpus)
    if accept:
        _refuse_replacing(path)
        write_baseline(path, evaluate(corpus, [run], scorer), scorer)
    accepted = _open_baseline(path, corpus, scorer)
    runs = [accepted.as_run(ACCEPTED), replace(join_run(run, corpus), name=CURRENT)]
    return judge(evaluate(corpus, runs, scorer), limits)


def refuse_unusable(baseline: Path, corpus: Corpus, scorer: Scorer, *, accept: bool) -> None:
    """Raises what `check` would about this baseline, before a system spends time or money."""
    if accept:
        _refuse_replacing(baseline)
    else:
        _open_baseline(baseline, corpus, scorer)


def _open_baseline(path: Path, corpus: Corpus, scorer: Scorer) -> Baseline:
    baseline = read_baseline(path)
    refuse_mismatch(baseline, corpus, scorer.for_corpus(corpus))
    return baseline


def _refuse_replacing(path: Path) -> None:
    if path.exists() and (path.is_dir() or (path.stat().st_size and not is_baseline(read_text(path)))):
        raise InputError(f"{path}: is not a gate baseline, so accepting will not replace it")


def judge(results: Evaluation, limits: Thresholds) -> Verdict:
    """The verdict on an evaluation of two runs, named ACCEPTED and CURRENT."""
    old, new = results.runs[ACCEPTED].summaries, results.runs[CURRENT].summaries
    had, has = ({key.docset for key in summaries} for summaries in (old, new))
    keys = {docset: _keys(results.corpus, docset) for docset in sorted(had & has)}
    docsets = _paired(results, keys)
    changes = {
        key: float(change)
        for name in keys
        for key, change in zip(keys[name], summary_changes(docsets[name]), strict=True)
    }
    most = broken_drop(np.array([*changes.values()] or [0.0]), limits)
    broken = {key: fault for key, change in changes.items() if (fault := _fault(results, key, change, most))}
    notes = [note for note in results.notes if not note.startswith(ACCEPTED)]
    notes += [f"The baseline has no docset {docset}, so it is not checked." for docset in sorted(has - had)]
    numbers = _unsupported(results.corpus, {key: text for key, text in new.items() if text != old.get(key)})
    verdict = Verdict(results, judge_groups(docsets, limits), sorted(had - has), broken, (), numbers, notes)
    if verdict.passed:
        return verdict
    fallen = sorted(
        (key for key in changes if key in broken or changes[key] < -TIE),
        key=lambda key: (key not in broken, changes[key]),
    )
    falls = [
        Fall(
            key,
            changes[key],
            broken.get(key, ""),
            old[key],
            new[key],
            lost_bigrams(old[key], new[key], results.corpus.entries[key].references, Settings()),
        )
        for key in fallen[:_FALLS_SHOWN]
    ]
    return replace(verdict, falls=falls)


def _keys(corpus: Corpus, docset: str) -> list[Key]:
    keys = [key for key in corpus.entries if key.docset == docset]
    return sorted(keys, key=lambda key: category_order(corpus.entries[key].category))


def _paired(results: Evaluation, keys: Mapping[str, list[Key]]) -> dict[str, Paired]:
    table = np.stack([results.headline_scores(name) for name in results.metrics], axis=-1)
    rows = {key: row for row, key in enumerate(results.keys)}
    return {
        docset: Paired(
            table[[rows[key] for key in members], 0],
            table[[rows[key] for key in members], 1],
            [results.corpus.entries[key].category for key in members],
        )
        for docset, members in keys.items()
    }


def _fault(results: Evaluation, key: Key, change: float, most: float) -> str:
    old, new = (results.runs[name].summaries[key] for name in (ACCEPTED, CURRENT))
    if any(map(str.isalnum, old)) and not any(map(str.isalnum, new)):
        return "became empty"
    return f"looks broken: it fell {-change:.0%}" if -change > most else ""


def _unsupported(corpus: Corpus, summaries: Mapping[Key, str]) -> dict[Key, list[str]]:
    topics = dict.fromkeys(key.topic for key, text in summaries.items() if has_numbers(text))
    sourced = [topic for topic in topics if all(entry.read_documents for entry in corpus.topics[topic])]
    return {
        docset.key: numbers
        for docset in corpus.docsets(sourced)
        if docset.key in summaries and (numbers := unsupported_numbers(summaries[docset.key], docset))
    }
