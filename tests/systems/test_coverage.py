import datetime
import json
import re

import numpy as np
import pytest

from tacbench.summarizer import Material
from tacbench.systems import coverage
from tacbench.systems.coverage.dates import with_dates
from tacbench.systems.coverage.readability import stands_alone
from tacbench.systems.coverage.trimming import variants


@pytest.mark.parametrize(
    ("sentence", "trimmed"),
    [
        ("The storm destroyed 40 homes in the valley, officials said.", "The storm destroyed 40 homes in the valley."),
        ("Ann Reed, 54, was elected mayor of the town.", "Ann Reed was elected mayor of the town."),
        ("The ferry, which was built in 1980, sank in a heavy storm.", "The ferry sank in a heavy storm."),
        (
            "The fire burned the old mill to the ground, leaving 30 jobless.",
            "The fire burned the old mill to the ground.",
        ),
    ],
)
def test_trims(sentence, trimmed):
    assert trimmed in variants(sentence)


@pytest.mark.parametrize(
    ("sentence", "kept"),
    [
        ("The mayor stole 40 million crowns from the fund, prosecutors said.", "prosecutors said"),
        ("Police said the driver was responsible for the crash on the bridge.", "Police said"),
        ("The drug (not yet approved) was given to 40 patients in the city.", "not yet"),
        ("The plant will reopen in the spring of next year, which is not certain.", "not certain"),
        ("The new law would prevent the harbor agency, which runs the port, from issuing permits.", "from issuing"),
        ("The appeals court will review, in the harbor case, the legality of the fees.", "the legality"),
        ("The guard, who allegedly left his post, was fired by the museum.", "allegedly"),
        (
            'The judge called it "a cruel act, which shamed the town" at the end of a long hearing in court.',
            "which shamed",
        ),
    ],
)
def test_no_trim_drops_what_the_meaning_needs(sentence, kept):
    assert all(kept in version for version in variants(sentence))


@pytest.mark.parametrize(
    "sentence",
    [
        "He was arrested at the farm on Monday.",
        'The town will never recover from this," Reed said.',
        "The mill was destroyed by the fire, she said.",
        "The mill was destroyed by the fire and the",
        "Is the mill going to be rebuilt this year?",
    ],
)
def test_what_cannot_stand_alone(sentence):
    assert not stands_alone(sentence)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("The mill burned Monday.", "The mill burned on March 8, 2021."),
        ("The trial will open on Monday.", "The trial will open on Monday."),
        ("The mill burned last Monday.", "The mill burned last Monday."),
    ],
)
def test_weekdays_become_dates_only_when_plain(sentence, expected):
    assert with_dates(sentence, datetime.date(2021, 3, 9)) == expected


@pytest.mark.parametrize("limit", [30, 100])
def test_summaries_are_whole_sentences_within_the_limit(demo, limit):
    summarizer = coverage.build(Material())
    for docset in demo.docsets(["ferry", "cheese", "pension"]):
        sentences = summarizer(docset, limit)
        assert 0.8 * limit <= len(" ".join(sentences).split()) <= limit
        assert all(re.fullmatch(r'[A-Z0-9].*\."?', sentence) for sentence in sentences)


def test_shipped_weights_hold_no_words():
    arrays = dict(np.load(coverage.SHIPPED_WEIGHTS, allow_pickle=False))
    choices = json.loads(arrays.pop("header").tobytes())["choices"]
    assert all(array.dtype.kind == "f" for array in arrays.values())
    assert all(
        re.fullmatch(r"D\d{4}[A-Z]|[0-9a-f]{12}", id) for each in choices for id in each["topics"] + each["marks"]
    )


def test_a_training_topic_gets_weights_that_never_saw_it(tac2010):
    summarizer = coverage.build(Material())
    assert set(tac2010.topics) <= summarizer.training_topics
    for docset in tac2010.docsets():
        assert summarizer.weights_for(docset).topics.isdisjoint(tac2010.topics)
