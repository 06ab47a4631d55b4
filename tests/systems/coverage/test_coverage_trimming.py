"""What the reader would cut from sentences that it never saw, what the guards forbid, and how cuts are combined."""

import numpy as np
import pytest
from support.building import docset_of

from tacbench.systems.coverage.reader.hazards import Reader
from tacbench.systems.coverage.spans import joined, split, without
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.trimming import CUT_COST, MOST_HAZARD, Prices, may_cut, trims


def bracketed(marked):
    """The sentence, and the span of its words that is in square brackets."""
    before, cut, after = marked.replace("]", "[").split("[")
    sentence = split(before + cut + after)
    ends = np.cumsum([0, *map(len, sentence)]).tolist()
    return sentence, (ends.index(len(before)), ends.index(len(before + cut)))


def hazard(marked):
    sentence, span = bracketed(marked)
    return Reader(Story(docset_of(joined(sentence))), [sentence], np.array([0])).cuts()[0].get(span, np.inf)


@pytest.mark.parametrize(
    "marked",
    [
        "The Harbor Board[ (HB)] closed the port to all ships.",
        "The old ferry[ -- the pride of the island --] sank in a storm.",
        "Ann Reed[, 54,] was elected mayor of the town.",
        "The ferry[, which was built in 1980,] sank in a heavy storm.",
        "The ferry[, a relic of the war,] sank in a heavy storm.",
        "Three ships[, including a tanker,] sank in a heavy storm.",
        "The old ferry sank[ on May 2, 2021,] in a heavy storm.",
        "The old ferry sank on May 2[, 2021,] in a heavy storm.",
        "The board closed the port to all ships[ last week].",
        "A storm destroyed the town's old paper mill[ in Northam].",
        "The board has[ already] closed the port to all ships.",
        "The board said[ that] the port was closed to ships.",
        "The ferry,[ which was] built in 1980, sank in a heavy storm.",
        "[After a long debate,] the board closed the port to all ships.",
        "The fire burned the old mill to the ground[, leaving 30 jobless].",
        "The fire burned the old mill to the ground[, which angered the weavers].",
        "The fire burned the old mill to the ground[; a school survived].",
        "The fire burned the old mill to the ground[ and damaged a school].",
        "The fire burned the old mill to the ground[, leaving 30 jobless], Reed said.",
        "The storm destroyed 40 homes in the valley[, officials said].",
        "[According to a survey,] the storm destroyed many homes in the valley.",
    ],
)
def test_the_bracketed_words_can_go(marked):
    assert hazard(marked) < MOST_HAZARD / 3
    assert may_cut(*bracketed(marked))


@pytest.mark.parametrize(
    "marked",
    [
        "The fire burned[ the old mill] to the ground.",
        "The board put the blame[ on the harbor master].",
        "The future of the old mill depends[ on a loan from the bank].",
        "Most of the town's weavers live[ in rented rooms].",
        "The owners of the old paper mill reopened it two days[ after a fire].",
        "The ferry will sail between Northam[ and Skerry].",
        "The board said[ the port was closed to ships].",
        "The weavers are the people[ who lost most in the fire].",
    ],
)
def test_the_reader_keeps_what_the_grammar_needs(marked):
    assert hazard(marked) > MOST_HAZARD


@pytest.mark.parametrize(
    "marked",
    [
        "The mayor stole 40 million crowns from the fund[, officials said].",
        "The fund lost 40 million crowns in a year[, prosecutors said].",
        "The mill lost 40 million crowns in a year[, company officials said].",
        "The fund lost much of its money in a year[, Reed said].",
        "Reed killed the guard at the old mill[, police said].",
        "[Police said] the driver was responsible for the crash on the bridge.",
        'The storm was "the end of the town" for its weavers[, officials said].',
        "The drug[ (not yet approved)] was given to 40 patients in the city.",
        "The guard[, who allegedly left his post,] was fired by the museum.",
        "The ferry[ rarely] sails to the island in winter.",
        "The ferry carried[ almost] 200 people to the island.",
        "The ferry sailed to the island[ without 12 of its crew].",
        "The mayor stole 40 million crowns from the fund[, a court heard].",
        "[If the storm returns,] the board closes the port to ships.",
        'The judge called it "a cruel act[, which shamed the town]" at the end of a hearing.',
        'The judge called it a cruel act[, a "shame] to the town" at the end of a hearing.',
        "The board did not close the port to ships[ during the storm].",
        "The board banned all ships from the old port[ during storms].",
        "The board will close the old port to ships[ when a storm returns].",
        "A storm destroyed the largest paper mill[ in Northam].",
    ],
)
def test_no_cut_makes_a_sentence_claim_more(marked):
    assert not may_cut(*bracketed(marked))


def test_an_aside_can_go_from_a_denial():
    assert may_cut(*bracketed("The board did not close the port[, which opened in May 1980]."))


SENTENCE = split("Owls nest in barns near farms every spring.")
IN_BARNS, NEAR_FARMS, EVERY_SPRING = (2, 4), (4, 6), (6, 8)


def test_a_cut_gains_its_room_and_its_seam_less_its_bigrams_and_its_hazard():
    bigrams = {("nest", "in"): 0.5, ("in", "barn"): 0.25, ("barn", "near"): 0.125, ("nest", "near"): 0.0625}
    best, whole = trims(SENTENCE, {IN_BARNS: 0.01}, Prices(bigrams, word=1))
    assert best.gain == pytest.approx(2 + 0.0625 - 0.875 - CUT_COST * 0.01)
    assert joined(without(SENTENCE, best.cuts)) == "Owls nest near farms every spring."
    assert whole.cuts == ()


def test_cuts_that_touch_are_not_made_together():
    found = trims(SENTENCE, dict.fromkeys([IN_BARNS, NEAR_FARMS, EVERY_SPRING], 0.01), Prices({}, word=1))
    assert [each.cuts for each in found if len(each.cuts) > 1] == [(IN_BARNS, EVERY_SPRING)]
    assert found[0].hazard == pytest.approx(0.02)


def test_of_two_cuts_that_differ_in_a_comma_only_the_safer_is_made():
    sentence, both_commas = bracketed("The ferry[, which was built in 1980,] sank in a heavy storm.")
    _, one_comma = bracketed("The ferry[, which was built in 1980], sank in a heavy storm.")
    found = trims(sentence, {both_commas: 0.01, one_comma: 0.04}, Prices({}, word=1))
    assert [each.cuts for each in found] == [(both_commas,), ()]


def test_a_forbidden_cut_is_not_made_however_safe_it_looks():
    sentence, span = bracketed("The ferry[ rarely] sails to the island in winter.")
    assert [each.cuts for each in trims(sentence, {span: 0}, Prices({}, word=1))] == [()]
