"""Choosing the sentences that cover the most weight of concepts within a word limit, exactly."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import block_array, csr_array, eye_array

from tacbench.text.vectors import Matrix, Vector


def best_coverage(
    counts: Matrix, gains: Vector, lengths: Vector, word_limit: int, rivals: Sequence[Sequence[int]] = ()
) -> list[int]:
    """The best set of sentences, as an integer program.

    `counts` is (sentences, concepts). `gains` is (concepts, k): what a concept's first occurrence in the
    summary is worth, then its second, and so on, never rising. Of each list of `rivals`, one at most is chosen.
    """
    sentences = len(lengths)
    by_concept = counts.T.tocsr()
    # A concept that only one sentence has is part of that sentence's own worth, and needs no variable.
    is_own = np.diff(by_concept.indptr) == 1
    own = by_concept[is_own]
    reached = np.minimum(own.data, gains.shape[1]).astype(int) - 1
    own_worth = np.bincount(own.indices, gains[is_own].cumsum(axis=1)[np.arange(len(reached)), reached], sentences)
    is_shared = ~is_own & (gains[:, 0] > 0)
    shared, shared_gains = by_concept[is_shared], gains[is_shared]
    concepts, turns = (shared_gains > 0).nonzero()
    # An occurrence earns its gain only if the chosen sentences supply it.
    claimed = eye_array(shared.shape[0], format="csc")[:, concepts]
    rivalry = csr_array(
        (np.ones(sum(map(len, rivals))), [i for group in rivals for i in group], np.cumsum([0, *map(len, rivals)])),
        shape=(len(rivals), sentences),
    )
    rows = block_array([[-shared, claimed], [rivalry, None], [csr_array(lengths[None]), None]])
    most = np.concatenate([np.zeros(shared.shape[0]), np.ones(len(rivals)), [word_limit]])
    solution = milp(
        -np.concatenate([own_worth, shared_gains[concepts, turns]]),
        constraints=LinearConstraint(rows, ub=most),
        integrality=np.arange(sentences + len(concepts)) < sentences,
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return list(np.flatnonzero(solution.x[:sentences] > 0.5).tolist())
