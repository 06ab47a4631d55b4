"""One table as corpus, runs and ratings; and corpora and runs that have no ids."""

import json
import sys
from pathlib import Path

import pandas as pd
import pytest
from support.building import counting, module
from support.reading import advised, figures, paired, write

import tacbench
from tacbench.cli.reading_options import Reading
from tacbench.model import Key

pytestmark = pytest.mark.usefixtures("here")
LENGTHS = {"short": 2, "middle": 5, "long": 8}
ROWS = [
    {
        "topic": f"t{topic}",
        "run": run,
        "reference": f"{counting(9)} of{topic}",
        "summary": counting(length),
        "quality": length + topic / 10,
    }
    for topic in range(3)
    for run, length in LENGTHS.items()
]
ROUGE_1 = ["-m", "rouge-1", "--measure", "recall", "--format", "json"]


def without(name, rows=ROWS):
    return [{key: value for key, value in row.items() if key != name} for row in rows]


def renamed(name, new, rows=ROWS):
    return [{new if key == name else key: value for key, value in row.items()} for row in rows]


def ranking(finished, metric="rouge-1"):
    rows = json.loads(finished.out)["rows"]
    return {row["run"]: pytest.approx(row["score"]) for row in rows if row["metric"] == metric}


def study(path, runs=(), ratings=(), **options):
    return Reading(**options).study(Path(path), list(map(Path, runs)), list(map(Path, ratings)))


def test_leaderboard_ranks_a_tables_runs(cli):
    done = cli("leaderboard", write("t.jsonl", ROWS), *ROUGE_1)
    assert ranking(done) == {run: length / 10 for run, length in LENGTHS.items()}
    assert ranking(done, "quality") == {run: length + 0.1 for run, length in LENGTHS.items()}


@pytest.mark.parametrize("options", [[], ["--ratings", "/dev/stdin"], ["--run", "/dev/stdin"]])
def test_correlate_reads_one_table_once(cli, options):
    piped = "\n".join(map(json.dumps, ROWS))
    done = cli("correlate", "/dev/stdin", *options, *ROUGE_1, input=piped)
    assert figures(done, "correlation")[0] == pytest.approx(1)


@pytest.mark.parametrize(
    ("names", "differences"),
    [
        ([], {"middle": 0.3, "long": 0.6}),
        (["long"], {"short": -0.6, "middle": -0.3}),
        (["middle", "long"], {"long": 0.3}),
    ],
)
def test_compare_takes_a_tables_runs_by_name(cli, names, differences):
    rows = json.loads(cli("compare", write("t.jsonl", ROWS), *names, *ROUGE_1).out)["rows"]
    assert {row["run"]: row["difference"] for row in rows if row["metric"] == "rouge-1"} == pytest.approx(differences)
    assert {row["run"] for row in rows} == differences.keys()


def test_compare_lists_the_runs_for_a_mistyped_name(cli):
    assert "'lnog' is not among the runs: short" in cli("compare", write("t.jsonl", ROWS), "lnog", status=2).err


def test_score_points_a_table_of_runs_to_the_leaderboard(cli):
    assert "holds 3 runs; `tacbench leaderboard`" in cli("score", write("t.jsonl", ROWS), status=2).err


def test_the_advice_for_a_column_of_models_works(caplog):
    with pytest.raises(tacbench.InputError, match="line 2: t0 appears twice") as refused:
        study(write("t.jsonl", renamed("run", "model")))
    assert [run.name for run in study("t.jsonl", column=advised(refused.value)).runs] == list(LENGTHS)


def test_rows_with_the_same_texts_are_one_topic_where_there_are_no_ids():
    rows = without("topic")
    corpus, runs, ratings = study(write("t.csv", pd.DataFrame(rows[:3] + rows[:2:-1]).to_csv()))
    assert [entry.references[0][-1] for entry in corpus.entries.values()] == ["0", "2", "1"]
    assert [len(run.summaries) for run in runs] == [3, 3, 3]
    assert {rating.key.topic: rating.value for rating in ratings if rating.run == "long"} == {
        "1": 8.0,
        "2": 8.2,
        "3": 8.1,
    }


def test_the_advice_for_ids_of_rows_works():
    path = write("t.jsonl", [row | {"topic": number} for number, row in enumerate(ROWS)])
    with pytest.raises(tacbench.InputError, match="no two runs share a topic") as refused:
        study(path)
    assert len(study(path, column=advised(refused.value)).corpus) == 3


@pytest.mark.parametrize(("column", "cause"), [("reference", "other references"), ("document", "other documents")])
def test_a_topics_rows_must_agree(column, cause):
    rows = [row | {column: f"By {row['run']}."} for row in ROWS]
    with pytest.raises(tacbench.InputError, match=f"line 2: t0 has {cause} than in its first row"):
        tacbench.load_corpus(write("t.jsonl", rows))


def test_a_topics_texts_may_be_on_one_of_its_rows():
    rows = [row | {"document": "Owls hunt."} if row["run"] == "middle" else row | {"reference": ""} for row in ROWS]
    assert [len(references) for _, references in tacbench.load_corpus(rows).examples()] == [1, 1, 1]


def test_a_row_for_each_annotator():
    rows = [row | {"annotator": who, "quality": score} for row in ROWS for who, score in [("x", 1), ("y", 4)]]
    results = tacbench.evaluate(
        tacbench.load_corpus(rows), tacbench.load_runs(rows), ratings=tacbench.load_ratings(rows)
    )
    assert set(results.scores.query("metric == 'quality'")["score"]) == {2.5}


def test_which_columns_are_ratings(caplog):
    extra = {"faithful": True, "scores": {"focus": 3}, "spans": ["x"], "doc_id": 7, "comment": 1, "version": "2"}
    rows = [row | extra for row in ROWS]
    rows[-1]["version"] = "2b"
    assert {rating.metric for rating in study(write("t.jsonl", rows)).ratings} == {"quality", "faithful", "focus"}
    assert "line 9: the version rating '2b' is not a plain number, so that column is not read" in caplog.text
    assert "not numbers: spans" in caplog.text


def test_an_earlier_tools_scores_keep_a_name_of_their_own(cli):
    done = cli("leaderboard", write("t.jsonl", renamed("quality", "ROUGE-1")), *ROUGE_1)
    assert (ranking(done)["long"], ranking(done, "given-rouge-1")["long"]) == (0.8, 8.1)


def test_a_column_for_each_system():
    path = write("t.csv", "id,reference,ours,theirs\n1,a b,a,c\n2,d e,d,f\n")
    runs = study(path, column=["summary=ours", "summary=theirs"]).runs
    assert {run.name: list(run.summaries.values()) for run in runs} == {"ours": ["a", "d"], "theirs": ["c", "f"]}


def test_every_field_can_be_named():
    row = {"k": "t", "day": "B", "body": "Owls hunt.", "abstract": "Owls.", "genre": "news", "head": "On owls", "n": 5}
    roles = ["topic", "docset", "documents", "references", "category", "title", "word_limit"]
    corpus = tacbench.load_corpus([row], columns=dict(zip(roles, row, strict=True)))
    ((docset, references),) = corpus.examples()
    assert (docset.key, docset.category, docset.title, references) == (Key("t", "B"), "news", "On owls", ("Owls.",))
    assert (docset.documents[0].text, corpus.entries[docset.key].word_limit) == ("Owls hunt.", 5)


@pytest.mark.parametrize("name", ["dialogue", "body"])
def test_a_data_set_with_its_own_name_for_documents(name):
    path, column = write("c.jsonl", [{"id": "1", name: "Al: Hi.\r\nBo: Bye.", "summary": "They met."}]), None
    if name != "dialogue":
        with pytest.raises(tacbench.InputError, match="no documents or references among 'id', 'body'") as refused:
            study(path)
        column = [advised(refused.value)[0].replace("NAME", name)]
    ((docset, references),) = study(path, column=column).corpus.examples()
    assert (docset.documents[0].sentences, references) == (("Al: Hi.", "Bo: Bye."), ("They met.",))


def test_prose_that_was_not_read_is_named(caplog):
    path = write("c.jsonl", [{"article": "Owls hunt.", "abstract": "We show that owls hunt."}])
    study(path)
    (entry,) = study(path, column=advised(caplog.text)).corpus.entries.values()
    assert entry.references == ("We show that owls hunt.",)


def test_references_may_be_lacking_for_some_topics(cli):
    write("c.csv", "id,document,reference\n1,Owls hunt.,Owls hunt.\n2,Frogs sing.,\n")
    assert "No references, which ROUGE needs, for 2-A" in cli("validate", "c.csv").out
    assert figures(cli("leaderboard", "c.csv", "-s", "lead", "--word-limit", 9, *ROUGE_1), "n") == [1]


def test_line_aligned_outputs_are_ranked_and_compared(cli):
    write("refs.txt", f"{counting(10)}\n" * 12 + "\n")
    for run, length in LENGTHS.items():
        write(f"outputs/{run}.txt", f"{counting(length)}\n" * 12)
    done = cli("leaderboard", "refs.txt", "--run", "outputs", *ROUGE_1)
    assert ranking(done) == {run: length / 10 for run, length in LENGTHS.items()}
    done = cli("compare", "refs.txt", "outputs/short.txt", "outputs/long.txt", *ROUGE_1)
    assert figures(done, "difference") == pytest.approx([0.6])


def test_a_run_with_no_ids_follows_the_corpus_rows_and_not_its_ids(caplog):
    ids = [3, 1, 2, *range(12, 3, -1)]
    corpus = tacbench.load_corpus([{"id": id, "reference": f"text{id}"} for id in ids])
    run = tacbench.load_run(write("s.txt", "".join(f"text{id}\n" for id in ids) + "\n"))
    tacbench.save_run(run, "saved.jsonl")
    for each in (run, tacbench.load_run("saved.jsonl")):
        assert set(tacbench.evaluate(corpus, each, metrics="rouge-1").scores["f1"]) == {1}
    assert "Paired in order, for want of ids in run s" in caplog.text
    with pytest.raises(tacbench.InputError, match="run table has 2 items, but the list has 12"):
        tacbench.evaluate(corpus, tacbench.load_run(["a", "b"]))


def test_every_run_in_a_folder_is_read_and_the_rest_is_named(caplog):
    write("runs/first.jsonl", [{"id": 1, "summary": "a"}])
    write("runs/second.csv", "id,summary\n1,b\n")
    write("runs/third/1.txt", "c")
    write("runs/scores.csv", "id,rouge\n1,0.5\n")
    write("runs/README.md", "Notes")
    assert {run.name: run.summaries[Key("1")] for run in tacbench.load_runs("runs")} == {
        "first": "a",
        "second": "b",
        "third": "c",
    }
    assert "Left out, as they hold no run: runs/README.md, runs/scores.csv" in caplog.text


class Dataset:
    """As Hugging Face's behaves: it has column names, and iterates over its rows as dicts."""

    column_names = tuple(ROWS[0])

    def __iter__(self):
        return iter(ROWS)


class DatasetDict(dict):
    column_names = ()


def test_a_data_set_is_a_table_and_its_splits_are_not():
    assert tacbench.load_runs(Dataset()) == tacbench.load_runs(ROWS)
    with pytest.raises(tacbench.InputError, match="has the splits 'train', 'test'; give one"):
        tacbench.load_corpus(DatasetDict(train=Dataset(), test=Dataset()))


def test_a_missing_summary_in_a_frame_is_not_the_word_nan():
    with pytest.raises(tacbench.InputError, match="the DataFrame, row 2: has no value for its summary"):
        tacbench.load_run(pd.DataFrame({"summary": ["a", float("nan")]}))


def test_a_missing_extra_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyarrow", None)
    with pytest.raises(tacbench.InputError, match=r"t.parquet: reading Parquet needs the extra `tables`.*pip install"):
        tacbench.load_corpus(write("t.parquet", b"PAR1"))


@pytest.mark.parametrize("suffix", ["parquet", "arrow", "xlsx"])
def test_a_damaged_file_is_named(suffix):
    module("pyarrow"), module("openpyxl")
    with pytest.raises(tacbench.InputError, match=f"t.{suffix}: broken"):
        tacbench.load_corpus(write(f"t.{suffix}", b"damaged beyond repair"))


def test_a_workbook_with_other_sheets_and_a_title(caplog):
    module("openpyxl")
    with pd.ExcelWriter("t.xlsx") as book:
        pd.DataFrame({"About": ["Our study"]}).to_excel(book, sheet_name="Notes", index=False)
        pd.DataFrame({"id": [1, 2], "summary": ["NA", 2020]}).to_excel(book, sheet_name="Data", startrow=3, index=False)
    assert tacbench.load_run("t.xlsx").summaries == {Key("1"): "NA", Key("2"): "2020"}
    assert "the sheet 'Data' is read, and not 'Notes'" in caplog.text


def test_a_real_table(data, cli):
    module("pyarrow")
    path = data / "judged/realsumm.jsonl.gz"
    frame = pd.read_json(path, lines=True, precise_float=True)
    frame.to_parquet("realsumm.parquet")
    ranked = ranking(cli("leaderboard", path, "--format", "json"))
    assert len(ranked) == 25
    assert ranking(cli("leaderboard", "realsumm.parquet", "--format", "json")) == ranked
    results = tacbench.evaluate(
        tacbench.load_corpus(frame), tacbench.load_runs(frame), ratings=tacbench.load_ratings(frame)
    )
    assert results.leaderboard().query("metric == 'rouge-1'").set_index("run")["score"].to_dict() == ranked
    from_file = figures(cli("correlate", path, "--format", "json"), "correlation")
    assert results.correlate()["correlation"].tolist() == pytest.approx(from_file)


def test_a_key_in_an_old_header_is_masked():
    spec = "mine.py:f,api_key=sk-123"
    header = {"format_version": 1, "name": spec, "system": spec, "options": {"api_key": "sk-123"}}
    run = tacbench.load_run(write("run.jsonl", [header, {"topic": "t", "summary": "a"}]))
    assert run.name.startswith("mine.py:f")
    assert "sk-123" not in repr(vars(run))


def test_a_column_that_the_first_row_lacks():
    rows = [{"document": "Owls hunt.", "prediction": "a"}, {"document": "Bats fly.", "prediction": "b", "gold": "c"}]
    assert [entry.references for entry in tacbench.load_corpus(rows).entries.values()] == [(), ("c",)]
    assert paired(write("s.jsonl", rows)) == [("a",), ("b", "c")]
    with pytest.raises(tacbench.InputError, match="line 1: has no value for its summary"):
        study(write("t.jsonl", without("summary", ROWS[:1]) + ROWS[1:]))


def test_a_category_keeps_its_first_spelling():
    rows = [{"category": typed, "reference": "a"} for typed in ["Café", "cafe\u0301", "CAFÉ.", "C++", "C#"]]
    assert [entry.category for entry in tacbench.load_corpus(rows).entries.values()] == ["Café"] * 3 + ["C++", "C#"]


def test_an_object_that_is_no_text_is_refused():
    with pytest.raises(tacbench.InputError, match=r"row 1: the summary must be text .* not <class 'object'>"):
        tacbench.load_run([object()])


def test_an_entry_has_its_topics_other_columns(tmp_path):
    path = tmp_path / "study.csv"
    path.write_text(
        "id,run,reference,summary,Ticket Type,fluency,must_say,Must Not Say\n"
        "1,a,Owls hunt.,Owls.,refund,5,30,\"['bats', 'as an AI']\"\n"
        "1,b,Owls hunt.,Bats.,refund,2,30,\n"
    )
    (entry,) = tacbench.load_corpus(path).entries.values()
    assert entry.row["Ticket Type"] == "refund"
    assert not {"fluency", "summary", "run"} & entry.row.keys()
    assert (entry.must_say, entry.must_not_say) == (("30",), ("bats", "as an AI"))
    assert {rating.metric for rating in tacbench.load_ratings(path)} == {"fluency"}
