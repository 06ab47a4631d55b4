"""Scoring runs against a corpus's references."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from tacbench import __version__
from tacbench.corpus.ids import join_run
from tacbench.errors import InputError, UnscorableError, listing, refuse_shared_names
from tacbench.files import PathLike
from tacbench.judgements.rating import Rating
from tacbench.model import Corpus, Entry, Key, Run
from tacbench.results.frame import COLUMNS, HUMAN, HUMANS, MEASURES, ORACLE, SYSTEM
from tacbench.results.judged import element_rows, rating_rows, unscored_notes
from tacbench.results.results import Results
from tacbench.results.scorer import Scorer
from tacbench.rouge import Settings, tokenize
from tacbench.statistics import SEED
from tacbench.text.length import count_words, cut


class _Item(NamedTuple):
    """One summary to score."""

    run: str
    role: str
    entry: Entry
    summary: str
    references: Sequence[str]


def evaluate(
    corpus: Corpus,
    runs: Run | Iterable[Run] = (),
    *,
    humans: bool = False,
    ratings: Iterable[Rating] = (),
    basic_elements: PathLike | None = None,
    seed: int = SEED,
    **scoring: Any,
) -> Results:
    """Cuts each run to the corpus's word limit and scores it.

    `scoring` takes the fields of `tacbench.rouge.Settings`, such as `metrics` and `profile`. `humans` adds a
    row for the references, each scored against the others; the runs are then jackknifed to match.
    `ratings` come from `load_ratings`, and `basic_elements` is a folder of NIST's BE files.
    """
    given = [join_run(run, corpus) for run in ([runs] if isinstance(runs, Run) else runs)]
    refuse_shared_names([*(run.name for run in given), *([HUMANS] if humans else [])])
    scorer = Scorer.of(**scoring).jackknifing(True) if humans else Scorer.of(**scoring)
    require_references(corpus, dict.fromkeys(key for run in given for key in run.summaries))
    scored = [_cut_run(run, corpus) for run in given]
    headline = "recall" if all(entry.word_limit for entry in corpus.entries.values()) else "f1"
    automatic = [
        *([_score_runs(scored, corpus, scorer)] if scored else []),
        *([_score_humans(corpus, scorer)] if humans else []),
        *([element_rows(Path(basic_elements), corpus, scored, scorer)] if basic_elements else []),
    ]
    frames = [frame.assign(score=frame[headline]) for frame in automatic]
    if rated := list(ratings):
        frames.append(rating_rows(rated, corpus, scored, scorer))
    if not frames:
        raise InputError("there are no runs to evaluate")
    scores = pd.concat(frames, ignore_index=True).reindex(columns=COLUMNS)
    notes = [note for run in given for note in _notes(run, corpus, scorer.settings)]
    return Results(
        corpus,
        {run.name: run for run in scored},
        scores,
        scorer.settings,
        headline,
        _signature(corpus, scorer, headline, seed),
        (*notes, *_cut_notes(given, scored), *unscored_notes(scores, given)),
        seed,
    )


def _signature(corpus: Corpus, scorer: Scorer, headline: str, seed: int) -> str:
    limits = sorted({entry.word_limit or 0 for entry in corpus.entries.values()})
    cut_at = listing([limit or "none" for limit in limits], 3).replace(" ", "")
    data = f"cut:{cut_at}|headline:{headline}|docsets:{len(corpus)}|data:{corpus.reference_digest}"
    return f"tacbench:{__version__}|{scorer.signature}|{data}|seed:{seed}"


def require_references(corpus: Corpus, keys: Iterable[Key], least: int = 1) -> None:
    if lacking := [key for key in keys if len(corpus.entries[key].references) < least]:
        need = "no references to score against" if least == 1 else "scoring the humans needs two references"
        raise InputError(f"{corpus.name}: {need} for {listing(lacking)}")


def _cut_run(run: Run, corpus: Corpus) -> Run:
    summaries = {key: cut(text, corpus.entries[key].word_limit) for key, text in run.summaries.items()}
    return replace(run, summaries=summaries)


def _score_runs(runs: Sequence[Run], corpus: Corpus, scorer: Scorer) -> pd.DataFrame:
    # Topic by topic, so that the engine meets each set of references once.
    items = [
        _Item(run.name, ORACLE if run.saw_references else SYSTEM, entry, run.summaries[key], entry.references)
        for key, entry in corpus.entries.items()
        for run in runs
        if key in run.summaries
    ]
    position = {run.name: index for index, run in enumerate(runs)}
    return _score(items, scorer).sort_values("run", key=lambda names: names.map(position), kind="stable")


def _score_humans(corpus: Corpus, scorer: Scorer) -> pd.DataFrame:
    require_references(corpus, corpus.entries, 2)
    items = [
        _Item(
            HUMANS,
            HUMAN,
            entry,
            cut(text, entry.word_limit),
            entry.references[:i] + entry.references[i + 1 :],
        )
        for entry in corpus.entries.values()
        for i, text in enumerate(entry.references)
    ]
    labels = ["run", "role", "topic", "docset", "category", "metric"]
    return _score(items, scorer.jackknifing(False)).groupby(labels, sort=False).mean().reset_index()


def _score(items: Sequence[_Item], scorer: Scorer) -> pd.DataFrame:
    try:
        values = scorer([item.summary for item in items], [item.references for item in items])
    except UnscorableError as error:
        item = items[error.item]
        raise InputError(f"run {item.run}, {item.entry.key}: {error.cause}") from None
    labels = pd.DataFrame(
        [(item.run, item.role, *item.entry.key, item.entry.category, count_words(item.summary)) for item in items],
        columns=["run", "role", "topic", "docset", "category", "words"],
    )
    rows = labels.loc[labels.index.repeat(len(scorer.metrics))].reset_index(drop=True)
    rows["metric"] = np.tile(scorer.metrics, len(items))
    rows[MEASURES] = values.reshape(-1, len(MEASURES))
    return rows


def _notes(run: Run, corpus: Corpus, settings: Settings) -> Iterator[str]:
    total = len(run.summaries)
    if empty := sum(is_empty(text, settings) for text in run.summaries.values()):
        yield f"{run.name}: {empty} of {total} summaries have no words; each scores 0 and stays in the mean."
    if seen := corpus.topics.keys() & set(run.training_topics):
        yield f"{run.name}: {len(seen)} of the scored topics have the id of one that it was trained on."


def _cut_notes(given: Sequence[Run], scored: Sequence[Run]) -> Iterator[str]:
    counts = [
        f"{run.name} ({long} of {len(run.summaries)})"
        for run, after in zip(given, scored, strict=True)
        if (long := sum(text != after.summaries[key] for key, text in run.summaries.items()))
    ]
    if counts:
        yield f"Summaries cut to the word limit: {listing(counts, 20)}."


def is_empty(summary: str, settings: Settings) -> bool:
    # The opening nearly always settles it, which spares tokenizing every summary again.
    return not tokenize(summary[:20], settings) and not tokenize(summary, settings)
