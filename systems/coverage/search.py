"""Finds the best summary by beam search, a sentence at a time, so that each may depend on those before it."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from tacbench.numeric import Ints
from tacbench.systems.coverage.objective import Objective, Stakes

BEAM = 120  # part-summaries at a limit of 100 words, and fewer at a higher one
_NARROWEST_BEAM = 4
_WORD_PRICE = 0.9  # of the median candidate's worth per word: what a word of room is likely to bring
_ORDER_TOLERANCE = 0.05


def best_summary(goal: Objective, lengths: Ints, word_limit: int) -> list[int]:
    """Returns the numbers of the best candidates, in the order in which they were chosen, or none if none fits."""
    values, leaves = (np.hstack(both, dtype=np.float32) for both in zip(goal.content, goal.dangling, strict=True))
    price = _WORD_PRICE * np.median((goal.own + goal.content.values.sum(axis=1)) / lengths)
    width = max(_NARROWEST_BEAM, BEAM * 100 // max(word_limit, 100))

    # A row for each part-summary. `gains` is what each candidate would add to it, but for its stakes, and `left` is
    # the share of each stake that its sentences leave.
    chosen, scores, used = np.empty((1, 0), int), np.zeros(1), np.zeros(1)
    gains, left = goal.own[None], np.ones_like(leaves[:1])
    best, best_score = [], -np.inf
    while len(chosen):
        added_scores = gains + left @ values.T
        next_scores = scores[:, None] + added_scores + (0 if chosen.size else goal.opening)
        next_used = used[:, None] + lengths
        is_possible = (next_used <= word_limit) & (added_scores > 0 if chosen.size else True)
        rows, added = is_possible.nonzero()
        scores, used = next_scores[is_possible].round(4), next_used[is_possible]
        if len(scores) and scores.max() > best_score:
            top = scores.argmax()
            best, best_score = [*chosen[rows[top]].tolist(), int(added[top])], scores[top]
        # The same sentences in another order mostly have the same promise, and are kept once.
        unfinished = np.flatnonzero(used + lengths.min() <= word_limit)
        promise = (scores - price * used)[unfinished]
        kept = unfinished[np.unique(-promise, return_index=True)[1][:width]]
        rows, added, scores, used = rows[kept], added[kept], scores[kept], used[kept]
        chosen = np.column_stack([chosen[rows], added])
        gains = gains[rows] - goal.clash[added]
        left = np.minimum(left[rows], leaves[added])
    return best


def in_reading_order(chosen: Sequence[int], dangling: Stakes, places: Sequence[Any]) -> list[int]:
    """Keeps the opening first and sorts the rest by `places`, but holds back a sentence that would dangle more."""
    values, leaves = dangling
    left_as_chosen = np.minimum.accumulate(leaves[list(chosen)])
    least = {
        index: values[index] @ left - _ORDER_TOLERANCE
        for index, left in zip(chosen[1:], left_as_chosen[:-1], strict=True)
    }
    ordered, waiting, left = [chosen[0]], sorted(chosen[1:], key=places.__getitem__), left_as_chosen[0]
    while waiting:
        ready = next(index for index in waiting if values[index] @ left >= least[index])
        waiting.remove(ready)
        ordered.append(ready)
        left = np.minimum(left, leaves[ready])
    return ordered
