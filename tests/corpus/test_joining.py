"""`score` and `leaderboard` pair rows alike, and no summary is scored against itself."""

import json

import pandas as pd
import pytest
from support.reading import figures, paired, write

import tacbench

pytestmark = pytest.mark.usefixtures("here")
TEXTS = ["owls hunt mice", "frogs sing loud", "bats fly far"]
FRAME = pd.DataFrame(
    {
        "summary": TEXTS,
        "reference": TEXTS,
        "document": [f"{text.capitalize()} at night. Then they rest." for text in TEXTS],
        "url": ["x.html", "y.html", "z.html"],
        "doc_id": ["c", "a", "b"],
        "request_id": ["q1", "q2", "q3"],
    }
)
ROUGE_1 = ["-m", "rouge-1", "--format", "json"]


def f1(corpus, runs):
    return tacbench.evaluate(corpus, runs, metrics="rouge-1").scores["f1"].tolist()


@pytest.mark.parametrize("has_index", [False, True])
@pytest.mark.parametrize("shared", ["url", "document", "reference", "doc_id"])
def test_rows_in_another_order_join_by_any_shared_column(shared, has_index):
    FRAME[["summary", shared]][::-1].reset_index(drop=True).to_csv("s.csv", index=has_index)
    FRAME[list({"reference", shared})].to_csv("r.csv", index=has_index)
    assert paired("s.csv", "r.csv") == [(text, text) for text in reversed(TEXTS)]
    assert f1(tacbench.load_corpus("r.csv"), tacbench.load_runs("s.csv")) == [1, 1, 1]


def test_frames_join_by_their_index():
    corpus = tacbench.load_corpus(FRAME[["reference"]].iloc[[1, 0, 2]])
    assert f1(corpus, tacbench.load_runs(FRAME[["summary"]][::-1])) == [1, 1, 1]


@pytest.mark.parametrize("ids", [None, [2, 0, 1]])
def test_an_index_that_only_counts_is_no_id(ids):
    FRAME[["summary"]].to_csv("s.csv")
    references = FRAME[["reference"]].assign(id=ids) if ids else FRAME[["reference"]]
    assert f1(tacbench.load_corpus(references), tacbench.load_runs("s.csv")) == [1, 1, 1]


def test_a_shared_id_joins_where_the_first_ids_differ():
    runs = tacbench.load_runs(FRAME[["request_id", "doc_id", "summary"]][::-1])
    assert f1(tacbench.load_corpus(FRAME[["doc_id", "reference"]]), runs) == [1, 1, 1]


@pytest.mark.parametrize("options", [["--run", "t.csv"], ["--column", "references=none"]])
def test_a_lone_summary_that_is_the_run_is_no_reference(cli, options):
    FRAME[["document", "summary"]].to_csv("t.csv", index=False)
    done = cli("leaderboard", "t.csv", *options, "--format", "json")
    assert figures(done, "metric") == ["completeness", "grounding"]


def test_a_lone_summary_is_the_reference_of_another_run(cli):
    FRAME[["document", "summary"]].to_csv("t.csv", index=False)
    FRAME[["document"]].assign(summary=["owls hunt mice", "frogs sing loud", "no"]).to_csv("s.csv", index=False)
    assert figures(cli("leaderboard", "t.csv", "--run", "s.csv", *ROUGE_1)) == [pytest.approx(2 / 3)]


def test_with_no_references_the_systems_that_need_none_are_ranked(cli):
    FRAME[["document"]].to_csv("t.csv", index=False)
    ranked = figures(cli("leaderboard", "t.csv", "--format", "json"), "run")
    assert "lead" in ranked
    assert not {"hmm", "oracle"} & set(ranked)


def test_a_batch_apis_output_joins_by_its_custom_id():
    def row(id, text):
        choices = [{"index": 0, "message": {"role": "assistant", "content": text}}]
        return {
            "id": f"batch_req_{id}",
            "custom_id": id,
            "response": {"status_code": 200, "body": {"choices": choices}},
        }

    references = write("r.jsonl", [{"id": "a", "reference": "owls"}, {"id": "b", "reference": "frogs"}])
    batch = write("s.jsonl", [row("b", "Frogs."), row("a", "Owls.")])
    assert paired(batch, references) == [("Frogs.", "frogs"), ("Owls.", "owls")]


@pytest.mark.parametrize("name", ["text", "report"])
def test_a_text_beside_a_summary_is_the_document(name):
    corpus = tacbench.load_corpus([{name: "Owls hunt. Frogs sing.", "summary": "Owls hunt.", "title": "Night"}])
    (example,) = corpus.examples()
    assert list(example.docset.documents[0].sentences) == ["Owls hunt.", "Frogs sing."]
    assert list(example.references) == ["Owls hunt."]


def test_numbered_summaries_beside_a_prediction_are_references():
    table = write("t.csv", "dialogue,summary1,summary2,prediction\nA: Hoot.,owls hoot,birds call,owls call\n")
    assert paired(table) == [("owls call", "owls hoot", "birds call")]


def test_documents_that_no_metric_needs_are_not_read():
    assert paired(write("t.jsonl", [{"summary": "owls", "reference": "bats", "article": 17}])) == [("owls", "bats")]


def test_score_takes_a_dict_of_columns():
    assert tacbench.score({"summary": TEXTS, "reference": TEXTS}, metrics="rouge-1")["f1"].tolist() == [1, 1, 1]


def test_a_column_of_prose_is_not_noted_as_a_failed_rating(cli):
    row = {
        "topic": 1,
        "run": "a",
        "summary": "owls",
        "reference": "owls",
        "document": "Owls.",
        "prompt": "Be brief. " * 9,
    }
    done = cli("leaderboard", write("t.jsonl", [row]), *ROUGE_1)
    assert json.loads(done.out)["rows"]
    assert not done.err


def test_a_custom_id_elsewhere_does_not_displace_the_id():
    corpus = tacbench.load_corpus([{"id": "a", "custom_id": None, "reference": "owls"}])
    assert list(corpus.topics) == ["a"]


@pytest.mark.parametrize(("who", "what"), [("role", "content"), ("speaker", "text")])
def test_a_chat_that_is_a_document_keeps_every_turn(who, what):
    chat = [{who: "Ann", what: "I owe 40 euros."}, {who: "assistant", what: "Noted."}]
    (docset,) = tacbench.load_corpus([{"dialogue": chat}]).docsets()
    assert [list(each.sentences) for each in docset.documents] == [["Ann: I owe 40 euros.", "assistant: Noted."]]
    assert not any(tacbench.explain(["Ann owes 40 euros."], documents=[chat])["unsupported"].map(len))
