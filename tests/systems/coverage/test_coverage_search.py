from itertools import permutations

import numpy as np
import pytest

from tacbench.systems.coverage.needs import Dependencies
from tacbench.systems.coverage.objective import Objective
from tacbench.systems.coverage.search import best_summary, in_reading_order


@pytest.mark.parametrize("seed", range(10))
def test_the_search_agrees_with_trying_every_order(seed):
    random, size, limit = np.random.default_rng(seed), 8, 30
    overlap = np.triu(np.where(random.random((size, size)) < 0.15, np.inf, random.random((size, size)) / 7), 1)
    goal = Objective(random.random(size) + 0.5, overlap + overlap.T + np.diag([np.inf] * size), random.random(size))
    links = Dependencies(random.random((size, 3)) < 0.2, random.random((size, 3)) < 0.4, np.array([0, 1, 2]))
    lengths = random.integers(8, 13, size)

    def score(order):
        given, used, total = np.zeros(3, bool), 0, goal.opening[order[0]]
        for place, index in enumerate(order):
            if (links.needs[index] & ~given).any():
                return -np.inf
            used += lengths[index] - links.savings[given & links.gives[index]].sum()
            total += goal.worth[index] - sum(goal.overlap[index, other] for other in order[:place])
            given |= links.gives[index]
        return total if used <= limit else -np.inf

    best = max(score(order) for count in range(1, 5) for order in permutations(range(size), count))
    assert score(best_summary(goal, links, lengths, limit)) == pytest.approx(best)


def test_a_sentence_waits_for_what_it_needs():
    needs, gives = np.array([[0], [1], [0], [0]], bool), np.array([[0], [0], [1], [0]], bool)
    assert in_reading_order([3, 2, 1, 0], Dependencies(needs, gives, np.zeros(1, int)), range(4)) == [3, 0, 2, 1]
