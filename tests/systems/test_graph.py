from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from support.building import docset_of

from tacbench.summarizer import Material
from tacbench.systems import graph
from tacbench.systems.graph import grasshopper
from tacbench.systems.graph.cotraining import cotrain
from tacbench.systems.graph.update import rerank_for_novelty
from tacbench.text.vectors import count_matrix, unit_rows


@pytest.mark.parametrize("seed", range(10))
def test_rank_one_updates_agree_with_reinversion(seed):
    draw = np.random.default_rng(seed)
    weights = draw.random((15, 15))
    walk = grasshopper.transition_matrix(weights * weights.T, draw.random(15), 0.6)
    expected = [np.linalg.matrix_power(walk, 500)[0].argmax()]
    while rest := [item for item in range(15) if item not in expected]:
        visits = np.linalg.inv(np.eye(len(rest)) - walk[np.ix_(rest, rest)])
        expected.append(rest[visits.sum(axis=0).argmax()])
    assert list(grasshopper.rank(walk)) == expected


def test_cotraining_finds_what_the_query_misses():
    texts = [
        "fire mill",
        "fire smoke",
        "fire hose",
        "fire ash",
        *["cake tea", "tea jam", "jam cake"] * 3,
        "smoke hose mill ash",
    ]
    vectors = unit_rows(count_matrix([text.split() for text in texts])[0])
    assert cotrain(np.array([1.0] * 4 + [0] * 9 + [1e-6]), vectors, 5) == [0, 1, 2, 3, 13]


def test_the_update_step_moves_down_what_is_known():
    assert rerank_for_novelty(list(range(20)), np.eye(20)[0])[0] == 1


def test_the_query_falls_back_from_aspects_to_title_to_centroid():
    docset = docset_of("Owls hunt mice.", "Rivers flood towns.", "Rivers flood farms.", "Bees make honey.")
    first = lambda **fields: graph.build(Material())(replace(docset, **fields), 1)[0]  # noqa: E731
    assert first(title="Owls") == "Owls hunt mice."
    assert first(title="Owls and bees", aspects=("honey",)) == "Bees make honey."
    assert first().startswith("Rivers")


def test_a_users_aspects_guide_summarize(cli):
    for name, text in {"a.txt": "Owls hunt mice.", "b.txt": "Bees make honey.", "x.toml": 'food = ["honey"]'}.items():
        Path(name).write_text(text)
    arguments = (
        "summarize a.txt b.txt -s graph --title owls,bees --category Food --aspects x.toml --word-limit 3 --sources"
    )
    assert cli(*arguments.split()).out == "Bees make honey.\n    source: b.txt, sentence 1\n"


def test_a_sentence_of_stop_words_is_said_once():
    docset = docset_of("Hail fell. It was not enough.", "Nets tore. It was not enough.")
    assert sorted(graph.build(Material())(docset, 100)) == ["Hail fell.", "It was not enough.", "Nets tore."]


def test_an_opening_that_every_article_has_is_said_once():
    docset = docset_of(
        "Hail ruined the cherry harvest, growers complained. Nets tore overnight.",
        "Hail ruined the cherry harvest, ministry experts concluded. Aid is planned. Banks will wait.",
        "Hail ruined the cherry harvest, television stations reported. Prices may rise.",
    )
    summary = graph.build(Material())(docset, 100)
    assert [sentence.startswith("Hail") for sentence in summary].count(True) == 1
    assert len(summary) == 5
