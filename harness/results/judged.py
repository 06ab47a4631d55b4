"""Ratings and NIST's Basic Elements, as rows of the score frame."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from tacbench.errors import InputError, listing
from tacbench.judgements.elements import NIST_ELEMENTS, score_element_files
from tacbench.judgements.mean_ratings import join_ratings
from tacbench.judgements.rating import Rating, run_id
from tacbench.model import Corpus, Run
from tacbench.results.frame import HUMAN, MEASURES, ORACLE, SYSTEM
from tacbench.results.scorer import Scorer
from tacbench.text.length import count_words


def rating_rows(ratings: Sequence[Rating], corpus: Corpus, runs: Sequence[Run], scorer: Scorer) -> pd.DataFrame:
    """A rating is a `score` on its own scale, with no recall, precision or F1."""
    for rating in ratings:
        if rating.metric in scorer.metrics:
            raise InputError(f"{rating.place}: {rating.metric} is computed here, so a rating cannot have its name")
    by_name = {run.name: run for run in runs}

    def row(rating: Rating) -> tuple[object, ...]:
        run = by_name.get(rating.run)
        role = HUMAN if rating.is_human else ORACLE if run and run.saw_references else SYSTEM
        words = count_words(run.summaries[rating.key]) if run and rating.key in run.summaries else np.nan
        return rating.run, role, *rating.key, corpus.entries[rating.key].category, rating.metric, rating.value, words

    columns = ["run", "role", "topic", "docset", "category", "metric", "score", "words"]
    return pd.DataFrame(list(map(row, join_ratings(ratings, corpus, runs))), columns=columns)


def element_rows(folder: Path, corpus: Corpus, runs: Sequence[Run], scorer: Scorer) -> pd.DataFrame:
    peers, scores = score_element_files(folder, scorer.settings)
    frames = {
        measure: rating_rows(
            [
                Rating(key, run_id(author), NIST_ELEMENTS, value, place=str(folder))
                for (key, author), value in zip(peers, values, strict=True)
            ],
            corpus,
            runs,
            scorer,
        )
        for measure, values in zip(MEASURES, scores.T.tolist(), strict=True)
    }
    return frames["recall"].drop(columns="score").assign(**{name: frame["score"] for name, frame in frames.items()})


def unscored_notes(scores: pd.DataFrame, runs: Sequence[Run]) -> Iterator[str]:
    """A mistyped run name in a ratings file would otherwise be only one more row."""
    given = {run.name for run in runs}
    systems = scores.loc[scores["role"] == SYSTEM, "run"].unique()
    if runs and (unscored := [name for name in systems if name not in given]):
        yield f"Rated, but not among the runs: {listing(unscored)}."
