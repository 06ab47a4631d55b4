import pytest

from tacbench.claims.languages import ENGLISH, languages
from tacbench.claims.swaps import find_swaps


def swaps(old, new, language=ENGLISH):
    return [(str(swap.kind), new[swap.start : swap.end]) for swap in find_swaps(old, new, language)]


@pytest.mark.parametrize(
    ("old", "new", "kind", "marked"),
    [
        ("Return in two weeks.", "Return in two months.", "number", "two"),
        ("It costs $40.", "It costs €40.", "number", "40"),
        ("It has 600 pumps.", "It has 250 pumps.", "number", "250"),
        ("Ravi", "Lena", "name", "Lena"),
        ("They met the Coast Guard.", "They met the Coast Police.", "name", "Police"),
        ("The left knee is worse than the right.", "The right knee is worse than the right.", "negation", "right"),
        ("The scan is normal.", "The scan is abnormal.", "negation", "abnormal"),
        ("Events are planned.", "Events are not planned.", "negation", "not"),
        ("She denies fever.", "She endorses fever.", "negation", "She endorses fever."),
        ("Take ibuprofen daily.", "Take warfarin daily.", "word", "warfarin"),
    ],
)
def test_a_detail_in_place_of_another_is_found(old, new, kind, marked):
    assert swaps(old, new)[0] == (kind, marked)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Return in two weeks.", "Return in 14 days."),
        ("It costs $41.2 million.", "It costs $41 million."),
        ("It has pumps.", "It has 250 pumps."),
        ("She denies fever.", "She does not report fever."),
        ("They did not agree.", "They disagreed."),
        ("There is no parking.", "It lacks parking."),
        ("She has pain.", "She has discomfort."),
        ("Check For Papers", "Check For Documents"),
        ("Ibuprofen was given at home", "It was given at home with a thermometer nearby"),
    ],
)
def test_other_words_for_the_same_are_no_swap(old, new):
    assert swaps(old, new) == []


def test_a_capital_shows_a_name_only_where_nouns_have_none():
    assert swaps("Lo dijo Varga.", "Lo dijo Brandt.", languages()["spanish"]) == [("name", "Brandt")]
    assert swaps("Das sagte Ines Varga.", "Das sagte Ines Brandt.", languages()["german"]) == [("name", "Brandt")]
    assert swaps("Er nahm das Boot.", "Er nahm das Schiff.", languages()["german"]) == []
