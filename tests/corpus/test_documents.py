"""A user's words stay, and newswire's rules are for newswire."""

import pytest

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.corpus.export import write_corpus
from tacbench.corpus.wire import clean_story


@pytest.mark.parametrize(
    "text",
    [
        "DO NOT USE - The water is unsafe.",
        "NOT GUILTY — The jury took an hour.",
        "WARNING -- Keep the lid on.",
        "ACCESS POINT (AP) - The box in the hall.",
        "Certified Nursing Assistant (CNA): Duties follow.",
        "EDITOR'S NOTE: This is part one.",
    ],
)
def test_opening_words_stay(text):
    run = tacbench.run("lead", tacbench.load_corpus([{"document": text}], word_limit=50))
    assert list(run.summaries.values()) == [text]


@pytest.mark.parametrize("dateline", ["ORVALE, Calif. (AP) -- ", "LONDON (Reuters) - ", "(CNN) -- "])
def test_a_dateline_that_names_its_agency_is_set_apart(dateline, tmp_path):
    corpus = tacbench.load_corpus([{"document": f"{dateline}The mill burned."}])
    write_corpus(corpus, tmp_path / "converted.jsonl")
    for each in (corpus, tacbench.load_corpus(tmp_path / "converted.jsonl")):
        (document,) = next(each.docsets()).documents
        assert (document.dateline, document.text) == (dateline.strip(), "The mill burned.")


@pytest.mark.parametrize("separator", ["-", "/", " ", ". ", ", "])
def test_long_runs_of_capitals_do_not_hang(separator):
    text = separator.join(["ACGT"] * 2000) + " is the gene."
    assert plain_document("d", text).text == text
    assert " ".join(clean_story([text])[0]) == text


def test_docsets_follow_each_other_in_number_order():
    rows = [{"topic": "t", "docset": number, "document": f"Day {number}."} for number in range(12, 0, -1)]
    earlier = {each.name: [one.name for one in each.earlier] for each in tacbench.load_corpus(rows).docsets()}
    assert (earlier["2"], earlier["10"]) == (["1"], list("123456789"))


def test_a_document_that_many_rows_repeat_is_split_once(monkeypatch):
    split = []
    monkeypatch.setattr("tacbench.corpus.documents.split_sentences", lambda text: split.append(text) or [text])
    text = "A text that no other test has."
    rows = [{"topic": topic, "run": run, "document": text, "summary": "x"} for topic in range(4) for run in "abc"]
    assert len(list(tacbench.load_corpus(rows).docsets())) == 4
    assert split == [text]
