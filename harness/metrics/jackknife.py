"""Averaging over leaving out each reference, so that systems face as many references as a human does."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from tacbench.errors import renumbering
from tacbench.metrics.metric import Batch, Scores


def score_jackknifed(score: Callable[[Batch], list[Scores]], batch: Batch) -> list[Scores]:
    """Scores each summary against every subset that lacks one reference. A lone reference is kept."""
    subsets = [
        [(*texts[:out], *texts[out + 1 :]) for out in range(len(texts))] if len(texts) > 1 else [texts]
        for texts in batch.references
    ]
    counts = np.array(list(map(len, subsets)))
    owners: list[int] = np.arange(len(batch)).repeat(counts).tolist()
    folds = replace(batch.select(owners), references=[subset for of_item in subsets for subset in of_item])
    with renumbering(owners):
        scored = score(folds)
    firsts = counts.cumsum() - counts
    return [
        Scores(
            np.add.reduceat(scores.values, firsts) / counts[:, None],
            remarks={owners[fold]: remark for fold, remark in scores.remarks.items()},
            unscored={owners[fold]: remark for fold, remark in scores.unscored.items()},
        )
        for scores in scored
    ]
