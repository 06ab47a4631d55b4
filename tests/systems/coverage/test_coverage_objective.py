"""What each part of the objective is worth, in worked examples."""

import numpy as np
import pytest
from support.building import docset_of

from tacbench.systems.coverage import objective as goal
from tacbench.systems.coverage.candidates import Candidate, Offer, offer
from tacbench.systems.coverage.drafts import DraftSentence
from tacbench.systems.coverage.reader.hazards import Faults
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.trimming import CUT_COST, Trim

TEXTS = "Owls nest high.", "Owls hunt mice."
PRICE = 0.125
FAULTS = Faults(np.array([[0], [0.5]]), np.array([[0.25], [1]]), np.array([0.01, 0]), np.full((2, 2), 0.2))


def objective(weight=0.0, cut_hazard=0.0, word_limit=100, readable=True):
    candidates = [
        Candidate(text, DraftSentence((), source), Trim(hazard=cut_hazard)) for source, text in enumerate(TEXTS)
    ]
    story = Story(docset_of(*TEXTS))
    return goal.objective_of(Offer(candidates, FAULTS, PRICE), story, np.full(4, weight), word_limit, readable)


def test_a_sentence_is_worth_its_bigrams_and_words_and_a_shared_word_is_at_stake():
    found = objective(weight=0.5, readable=False)
    in_two_bigrams, in_one = goal.WORD_WORTH * (1 - np.exp([-1, -0.5]))
    assert found.own.tolist() == pytest.approx([2 * 0.5 + in_two_bigrams + in_one] * 2)
    assert found.content.values.ravel().tolist() == pytest.approx([in_two_bigrams] * 2)
    assert found.content.leaves.ravel().tolist() == [goal.SECOND_MENTION] * 2


def test_each_hazard_costs_its_price_in_words():
    found = objective(cut_hazard=0.1)
    assert (found.own / -PRICE).tolist() == pytest.approx([0.1 * CUT_COST + 0.01 * goal.DANGLING_COST, 0.1 * CUT_COST])
    assert found.dangling.values[1, 0] == pytest.approx(-PRICE * 0.5 * goal.DANGLING_COST)
    assert found.clash[0].tolist() == pytest.approx([np.inf, PRICE * 0.2 * goal.REPEAT_COST])


def test_a_summary_four_times_as_long_pays_half_for_a_repeat():
    assert objective(word_limit=400).clash[0, 1] == pytest.approx(objective().clash[0, 1] / 2)


@pytest.mark.parametrize(("word_limit", "rank"), [(50, 15), (100, 15), (200, 30)])
def test_a_word_of_room_is_worth_less_in_a_longer_summary(word_limit, rank):
    story = Story(docset_of(*(f"Owl{number} hoots." for number in range(40))))
    weights = np.linspace(1, 0, 40)
    price = offer(story, weights, word_limit, may_trim=True).word_price
    assert price == pytest.approx(weights[rank - 1] / (2 + 3))
