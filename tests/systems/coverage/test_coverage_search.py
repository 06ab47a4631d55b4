from itertools import permutations

import numpy as np
import pytest

from tacbench.systems.coverage.objective import Objective, Stakes
from tacbench.systems.coverage.search import best_summary, in_reading_order


@pytest.mark.parametrize("seed", range(10))
def test_the_search_agrees_with_trying_every_order(seed):
    random, size, limit = np.random.default_rng(seed).random, 8, 30
    clash = np.where(random((size, size)) < 0.15, np.inf, random((size, size)) / 9)
    goal = Objective(
        own=random(size) + 1,
        content=Stakes(random((size, 4)) / 3, np.where(random((size, 4)) < 0.5, 0.15, 1)),
        dangling=Stakes(-random((size, 3)) * (random((size, 3)) < 0.3) / 2, random((size, 3))),
        opening=random(size),
        clash=np.triu(clash, 1) + np.triu(clash, 1).T + np.diag([np.inf] * size),
    )
    lengths = (8 + 5 * random(size)).astype(int)

    def score(order):
        total = goal.opening[order[0]]
        for place, index in enumerate(order):
            before = list(order[:place])
            total += goal.own[index] - goal.clash[index, before].sum()
            for values, leaves in goal.content, goal.dangling:
                total += values[index] @ leaves[before].min(axis=0, initial=1)
        return total if lengths[list(order)].sum() <= limit else -np.inf

    best = max(score(order) for count in range(1, 5) for order in permutations(range(size), count))
    assert score(best_summary(goal, lengths, limit)) == pytest.approx(best, abs=1e-3)


def test_a_sentence_waits_for_what_it_needs():
    dangling = Stakes(np.array([[0], [-1], [0], [0]]), np.array([[1], [1], [0], [1]]))
    assert in_reading_order([3, 2, 1, 0], dangling, range(4)) == [3, 0, 2, 1]
