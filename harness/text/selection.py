"""Choosing the sentences that cover the most weight of concepts within a word limit, exactly."""

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse import block_array, csr_array, eye_array

from tacbench.numeric import Floats, Ints
from tacbench.text.vectors import Matrix


def best_coverage(counts: Matrix, gains: Floats, lengths: Ints, word_limit: int, groups: Ints) -> list[int]:
    """The best set of sentences, with at most one from each group, as an integer program.

    `counts` is (sentences, concepts). `gains` is (concepts, k): what a concept's first occurrence in the
    summary is worth, then its second, and so on, never rising.
    """
    sentences = len(lengths)
    members = csr_array((np.ones(sentences), (groups, np.arange(sentences))))
    # A concept that only one group has is part of each sentence's own worth, and needs no variable.
    is_shared = (members @ counts).sign().sum(axis=0) > 1
    own_worth = sum((counts > turn) @ (gains[:, turn] * ~is_shared) for turn in range(gains.shape[1]))
    supplied, shared_gains = counts[:, is_shared].T, gains[is_shared]
    concepts, turns = shared_gains.nonzero()
    claimed = eye_array(len(shared_gains), format="csc")[:, concepts]
    rows = block_array([[-supplied, claimed], [members, None], [csr_array(lengths[None]), None]])
    most = np.concatenate([np.zeros(len(shared_gains)), np.ones(members.shape[0]), [word_limit]])
    solution = milp(
        -np.append(own_worth, shared_gains[concepts, turns]),
        constraints=LinearConstraint(rows, ub=most),
        integrality=[1],
        bounds=Bounds(0, 1),
        options={"mip_rel_gap": 0, "presolve": False},
    )
    return list(np.flatnonzero(np.asarray(solution.x)[:sentences] > 0.5).tolist())
