"""Finding the best summary by beam search, a sentence at a time, so that each may depend on those before it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tacbench.numeric import Ints
from tacbench.systems.coverage.needs import Dependencies
from tacbench.systems.coverage.objective import Objective

BEAM = 200  # part-summaries at a limit of 100 words, and fewer at a higher one
_NARROWEST_BEAM = 4
_WORD_PRICE = 0.9  # of the median candidate's worth per word: what a word of room is likely to bring


def best_summary(objective: Objective, dependencies: Dependencies, lengths: Ints, word_limit: int) -> list[int]:
    """The candidates, in an order that meets their needs. Empty if none can open a summary."""
    needs = dependencies.needs.T.astype(np.float32)
    savings = (dependencies.gives * dependencies.savings).T.astype(np.float32)
    price = _WORD_PRICE * np.median(objective.worth / lengths)
    width = max(_NARROWEST_BEAM, BEAM * 100 // max(word_limit, 100))
    shortest = (lengths - savings.sum(axis=0)).min()

    # A row for each part-summary. `gains` is what each candidate would add to it.
    chosen, scores, used = np.empty((1, 0), int), np.zeros(1), np.zeros(1)
    gains, given = objective.worth[None], np.zeros((1, len(needs)), bool)
    best, best_score = [], -np.inf
    while len(chosen):
        next_scores = scores[:, None] + gains + (0 if chosen.size else objective.opening)
        next_used = used[:, None] + lengths - given @ savings
        is_possible = (next_used <= word_limit) & (~given @ needs == 0) & (gains > 0 if chosen.size else True)
        rows, added = is_possible.nonzero()
        scores, used = next_scores[is_possible].round(6), next_used[is_possible]
        if len(scores) and scores.max() > best_score:
            top = scores.argmax()
            best, best_score = [*chosen[rows[top]].tolist(), int(added[top])], scores[top]
        # The same sentences in another order have the same promise, and are kept once.
        unfinished = np.flatnonzero(used + shortest <= word_limit)
        promise = (scores - price * used)[unfinished]
        kept = unfinished[np.unique(-promise, return_index=True)[1][:width]]
        rows, added, scores, used = rows[kept], added[kept], scores[kept], used[kept]
        chosen = np.column_stack([chosen[rows], added])
        gains, given = objective.after(gains[rows], added), given[rows] | dependencies.gives[added]
    return best


def in_reading_order(chosen: Sequence[int], dependencies: Dependencies, places: Sequence[Any]) -> list[int]:
    """The opening, then the others by their `places`, but none before what it needs."""
    ordered, waiting = [chosen[0]], sorted(chosen[1:], key=places.__getitem__)
    given = dependencies.gives[chosen[0]]
    while waiting:
        ready = next(index for index in waiting if given[dependencies.needs[index]].all())
        waiting.remove(ready)
        ordered.append(ready)
        given = given | dependencies.gives[ready]
    return ordered
