import sys
from pathlib import Path

import pytest
from support.building import module

import tacbench
from tacbench.metrics import elements
from tacbench.model import Corpus, Entry, Key


def test_nists_files_are_scored_on_head_and_modifier(here):
    files = {
        "A": "mills|old|mod\nburned|mill|subj\nmill|nil|nil\n",
        "B": "burned|barn|subj\n",
        "7": "mill|old|nn\nran|dog|subj\n",
    }
    for author, text in files.items():
        Path(f"D0601.M.250.A.{author}").write_text(text)
    corpus = Corpus("duc", {Key("D0601A"): Entry(Key("D0601A"), ("x",), word_limit=250)})
    (row,) = tacbench.evaluate(corpus, basic_elements=here).scores.to_dict("records")
    assert (row["run"], row["metric"], row["score"], row["precision"]) == ("7", "be", 1 / 3, 1 / 4)


def test_parsed_pairs_survive_a_change_of_voice():
    module("en_core_web_sm")
    summaries = ["The old mill was destroyed by a fire.", "A fire destroyed the new mill.", ""]
    scores = tacbench.score(summaries, ["A fire destroyed the old mill."] * 3, metrics="be-spacy")
    assert scores["recall"].tolist() == pytest.approx([1, 2 / 3, 0])


def test_without_spacy_one_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "spacy", None)
    elements.parser.cache_clear()
    with pytest.raises(tacbench.InputError, match=r"pip install '.\[spacy\]'.*en_core_web_sm"):
        tacbench.score("a", "a", metrics="be-spacy")
