"""The features, the shipped weights, and whole summaries made with them."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from support.building import docset_of

from tacbench.summarizer import Material
from tacbench.systems import coverage
from tacbench.systems.coverage.features import features, named_features
from tacbench.systems.coverage.story import Story

STORY = docset_of(
    'The mill burned down. Police said "the mill is lost" today.',
    "A fire closed the mill.",
    title="Mill fire",
)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("count", np.log(3)),
        ("document share", 1),
        ("in first sentences", np.log1p(2 * 5)),
        ("opens sentence", 1 / 3),
        ("quoted", 1 / 3),
        ("place in sentence", (0 / 4 + 2 / 7 + 3 / 5) / 3),
        ("neighbours after", np.log(3)),
        ("in title", 0),
        ("second word's in title", 1),
        ("first word's definite", 1),
        ("second word's letters", np.log(4)),
        ("share of first word's uses", 1),
        ("highest earliness", 1),
    ],
)
def test_the_features_of_the_mill(name, value):
    story = Story(STORY)
    bigram = list(story.tokens.bigram_stems(story.bigrams)).index(("the", "mill"))
    assert dict(named_features(story))[name][bigram] == pytest.approx(value)


def test_each_feature_is_where_saved_models_expect_it(demo):
    """The file has each column's mean over the demo, as release 0.1.0 computed it."""
    expected = json.loads(Path(__file__).with_name("feature_means.json").read_text("utf-8"))
    means = np.vstack([features(Story(docset)) for docset in demo.docsets()]).mean(axis=0, dtype=float)
    names = [name for name, _ in named_features(Story(STORY))]
    for name, mean, released in zip(names, means, expected, strict=True):
        assert mean == pytest.approx(released, abs=0.05 if "stands alone" in name else 1e-5), name


@pytest.mark.parametrize("limit", [30, 100])
def test_summaries_are_whole_sentences_within_the_limit(demo, limit):
    summarizer = coverage.build(Material())
    for docset in demo.docsets(["ferry", "cheese", "pension"]):
        sentences = summarizer(docset, limit)
        assert 0.8 * limit <= len(" ".join(sentences).split()) <= limit
        assert all(re.fullmatch(r'[A-Z0-9].*\."?', sentence) for sentence in sentences)


def test_an_opening_that_three_articles_share_is_said_once():
    rest = {
        "growers complained": "Prices have doubled since early June.",
        "ministry experts concluded": "Insurers expect claims from forty farms.",
        "television stations reported": "Nets over many orchards tore apart.",
    }
    docset = docset_of(*(f"Hail ruined the cherry harvest, {source}. {own}" for source, own in rest.items()))
    sentences = coverage.build(Material())(docset, 100)
    assert ["Hail ruined" in sentence for sentence in sentences] == [True, False, False, False]


def test_a_sentence_that_is_taken_as_written_is_said_once():
    docset = docset_of("Hail fell. It was not enough.", "Nets tore. It was not enough.")
    assert sorted(coverage.build(Material())(docset, 100)) == ["Hail fell.", "It was not enough.", "Nets tore."]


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
        assert summarizer.ensemble_for(docset).topics.isdisjoint(tac2010.topics)
