"""What a reader meets: sentences that stand alone, people named once, facts said once, and their order."""

import datetime
from dataclasses import replace

import numpy as np
import pytest
from support.building import docset_of

from tacbench.systems.coverage import CoverageSummarizer
from tacbench.systems.coverage.drafts import drafts, stands_alone
from tacbench.systems.coverage.spans import joined, split, without
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.weekdays import with_dates


def summary(*texts, limit=100, favoured=(), days=(), trims=False, readable=True):
    """With every bigram worth the same, but those of the favoured sentences three times as much."""
    docset = docset_of(*texts)
    dates = [datetime.date(2021, 3, day) for day in days] or [None] * len(texts)
    documents = tuple(replace(each, date=date) for each, date in zip(docset.documents, dates, strict=True))
    story = Story(replace(docset, documents=documents))
    is_favoured = story.bigrams.share_with(story.read(favoured)) > 0
    return CoverageSummarizer([], trims, readable).select(story, np.where(is_favoured, 0.6, 0.2), limit)


def repaired(*texts):
    """The first text's sentences as they are repaired, or None for one that is left out."""
    story = Story(docset_of(*texts))
    sources = range(len(story.docset.documents[0].sentences))
    found = {draft.source: joined(draft.sentence) for draft in drafts(story, sources)}
    return list(map(found.get, sources))


@pytest.mark.parametrize(
    "sentence",
    [
        "He was arrested at the farm on Monday.",
        'The town will never recover from this," Reed said.',
        '"The town will never recover from this fire," Reed said.',
        "The mill was destroyed by the fire, she said.",
        "The mill was destroyed by the fire and the",
        "The mill was destroyed by a fire on Sept.",
        "The mill (an old one was destroyed by the fire.",
        "Is the mill going to be rebuilt this year?",
        "The fire has taken our mill from us.",
        "March 2: Burned down in a fire that spread.",
        "The following are the main events of the fire.",
        "The mill was destroyed ... by the fire.",
        "The mill burned.",
    ],
)
def test_what_cannot_stand_alone(sentence):
    assert stands_alone('The mill was destroyed by the "great fire" of May.')
    assert not stands_alone(sentence)


@pytest.mark.parametrize("sentence", ["The coal mine was closed by a fire.", "The mill was built in World War I days."])
def test_what_only_looks_like_the_first_person(sentence):
    assert stands_alone(sentence)


@pytest.mark.parametrize("sentence", ["However, the mill burned.", "But the mill burned."])
def test_connectives_go(sentence):
    assert repaired(sentence.replace(".", " to the ground.")) == ["The mill burned to the ground."]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The mill burned Monday.", "The mill burned on March 8, 2021."),
        ("The trial will open on Monday.", "The trial will open on Monday."),
        ("The mill burned last Monday.", "The mill burned last Monday."),
        ("The mill burned Wednesday.", "The mill burned Wednesday."),
        ("Reed said Monday it burned.", "Reed said on March 8, 2021 it burned."),
        ("On Monday the mill burned.", "On March 8, 2021, the mill burned."),
        ("Weavers spent Monday clearing ash.", "Weavers spent Monday clearing ash."),
        ("The first Monday in March was wet.", "The first Monday in March was wet."),
    ],
)
def test_weekdays_become_dates_only_when_plain(sentence, expected):
    assert with_dates(sentence, datetime.date(2021, 3, 9)) == expected


@pytest.mark.parametrize("rest", [", police said.", "; a barn stood.", " -- police said -- at noon.", "."])
def test_a_cut_after_a_date_leaves_no_stray_comma(rest):
    sentence = split(with_dates(f"The mill burned Monday in fog{rest}", datetime.date(2021, 3, 9)))
    start = sentence.index(" in")
    assert joined(without(sentence, [(start, start + 2)])) == f"The mill burned on March 8, 2021{rest}"


LEAD = "A storm closed every harbor on Skerry Island."
STUDY = "A new study has examined winter damage along northern coasts."
FINDING = "The study blamed rotten timber under several piers."


def test_a_sentence_comes_only_after_what_it_refers_to():
    article = f"{LEAD} {STUDY} {FINDING}"
    assert summary(article, favoured=[LEAD, FINDING], limit=20) == [LEAD, STUDY]
    assert summary(article, favoured=[LEAD, FINDING], limit=30) == [LEAD, STUDY, FINDING]
    assert summary(article, favoured=[LEAD, FINDING], limit=20, readable=False) == [LEAD, FINDING]


def test_a_sentence_that_strays_from_the_story_is_left_out():
    near, stray = (
        "Pupils in Skerry rarely ate any breakfast before their long morning lessons.",
        "Pop singers rarely ate any breakfast.",
    )
    assert summary(f"{LEAD} {near}", *[LEAD] * 4, favoured=[LEAD]) == [LEAD, near]
    assert summary(f"{LEAD} {stray}", *[LEAD] * 4, favoured=[LEAD]) == [LEAD]


def test_sentences_that_ran_together_are_left_out():
    assert repaired(" ".join([LEAD.rstrip(".")] * 15) + ".") == [None]


def test_a_sentence_is_trimmed_to_fit_but_not_to_a_stub():
    short = LEAD.replace("harbor", "fishing harbor").replace(".", " for a week.")
    long = short.replace(".", ", leaving forty boats stranded at sea.")
    assert summary(long, limit=12, trims=True) == [short]
    assert summary(long, limit=12) == [long]
    stub = "The old ferry sank in a storm, leaving forty people stranded."
    assert summary(stub, limit=7, trims=True) == [stub]


def test_a_dateline_that_is_fused_to_the_first_word_goes():
    assert repaired(f"Skerry, Norway (CNN){LEAD}") == [LEAD]


def test_another_language_is_neither_repaired_nor_trimmed():
    text = "Los sindicatos, contrarios a la reforma, convocan una huelga general en Madrid."
    assert repaired(text) == [None]
    assert summary(text, trims=True, limit=10) == [text]


MAYOR = "Mayor Ann Reed opened a bridge over Skerry Sound."


def test_a_person_is_named_in_full_first_and_briefly_after():
    later = "Reed said tolls will pay for repairs."
    too_long = MAYOR.replace("a bridge", "a new bridge")
    assert summary(f"{too_long} {later}", limit=9) == ["Ann Reed said tolls will pay for repairs."]
    assert summary(MAYOR, f"Fishermen cheered Ann Reed during a noisy parade. {later}")[:2] == [
        MAYOR,
        "Fishermen cheered Reed during a noisy parade.",
    ]


def test_an_initial_is_part_of_a_name():
    text = f"{MAYOR} Reed smiled. Fishermen cheered Ann B. Reed during a parade."
    assert repaired(text, MAYOR)[2] == "Fishermen cheered Ann Reed during a parade."
    assert repaired(f"B. Ann Reed sailed home at dawn. {text}", MAYOR)[0] == "Ann Reed sailed home at dawn."


def test_a_name_in_a_quotation_stays_as_it_was_said():
    quoted = 'Fishermen on every island in the sound shouted "Reed must go" at noon.'
    assert repaired(f"{MAYOR} Reed said little. {quoted}", MAYOR)[2] == quoted


def test_places_and_namesakes_are_not_renamed():
    text = (
        f"{MAYOR} Reed said little. Ships from North Skerry stay in Skerry. Tom Reed sailed past Reed Island at dawn."
    )
    assert repaired(text, MAYOR, MAYOR, MAYOR)[2:] == [
        "Ships from North Skerry stay in Skerry.",
        "Tom Reed sailed past Reed Island at dawn.",
    ]


def test_an_article_with_a_namesake_keeps_its_short_names():
    others, said = [f"{MAYOR} Reed said little."] * 4, "Reed said tolls will pay for it."
    assert repaired(said, *others) == [f"Ann {said}"]
    assert repaired(f"Judge Tom Reed spoke first. {said}", *others)[1] == said


def test_a_name_with_a_rival_stays_whole():
    parade = "Fishermen cheered Ann Reed during a noisy parade."
    assert parade in summary(f"{MAYOR} Reed smiled.", parade, "Judge Tom Reed spoke.")


def test_a_minor_figure_keeps_the_words_that_say_who_it_is():
    quoted = "Tom Vane, a harbor pilot, blamed rotten timber under several piers."
    texts = f"{LEAD} {'Waves were high. ' * 30} {quoted}", LEAD, LEAD
    assert all("Vane" not in text or "pilot" in text for text in summary(*texts, limit=17, trims=True))


def test_a_paraphrase_gives_way_to_new_content():
    arrest = "Police in Northam arrested a baker over a blast at Skerry Mill."
    paraphrase = "A Northam baker was detained after Skerry Mill's explosion."
    new = "Insurers expect claims from forty weavers."
    chosen = summary(arrest, paraphrase, new, favoured=[arrest, paraphrase], limit=22)
    assert chosen in ([arrest, new], [paraphrase, new])
    unchecked = summary(arrest, paraphrase, new, favoured=[arrest, paraphrase], limit=22, readable=False)
    assert set(unchecked) == {arrest, paraphrase}


def test_the_opening_introduces_the_story_and_the_rest_go_by_date():
    third, first, second = (
        "Insurers expect claims from forty fishermen.",
        "Forecasters had predicted only light winds.",
        "Engineers inspected several damaged piers overnight.",
    )
    texts = f"{LEAD} {third}", f"Skerry Island's harbor: storm. {first}", f"Skerry Island's harbor: storm. {second}"
    assert summary(*texts, days=(3, 1, 2), favoured=[second]) == [LEAD, first, second, third]
