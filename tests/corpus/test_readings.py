"""Tables that could be read in two ways are read in the right one, or refused with the option for each."""

from pathlib import Path

import pandas as pd
import pytest
from support.building import module
from support.reading import advised, paired, write

import tacbench
from tacbench.cli.reading_options import Reading
from tacbench.corpus.pairs import pair_texts

pytestmark = pytest.mark.usefixtures("here")
TEXTS = ["owls hunt mice", "frogs sing loud", "bats fly far"]
DOCUMENTS = [f"{text.capitalize()} at night. Then they rest." for text in TEXTS]


def f1s(references, summaries, **options):
    """Each way to score two frames, and what it gives."""
    references.to_csv("r.csv")
    summaries.to_csv("s.csv")
    column = [f"{role}={name}" for role, name in options.get("columns", {}).items()]

    def evaluated(corpus, run):
        loaded = tacbench.load_corpus(corpus, **options), tacbench.load_run(run, **options)
        return tacbench.evaluate(*loaded, metrics="rouge-1").scores["f1"].tolist()

    return [
        lambda: tacbench.score(summaries, references, metrics="rouge-1", **options)["f1"].tolist(),
        lambda: [float(summary == reference) for summary, reference in paired("s.csv", "r.csv", column=column)],
        lambda: evaluated(references, summaries),
        lambda: evaluated("r.csv", "s.csv"),
    ]


def study(path, runs=(), ratings=(), **options):
    return Reading(**options).study(Path(path), list(map(Path, runs)), list(map(Path, ratings)))


def results_of(found, **options):
    return tacbench.evaluate(found.corpus, found.runs, ratings=found.ratings, **{"metrics": "rouge-1"} | options)


def means(results, metric):
    return results.scores.query("metric == @metric").groupby("run")["score"].mean().to_dict()


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ({"doc_id": [5, 6, 7]}, {"example_id": [5, 6, 7]}),
        ({"id": ["a", "b", "c"], "doc_id": [5, 6, 7]}, {"id": ["x", "y", "z"], "doc_id": [5, 6, 7]}),
        ({"id": [0, 1, 2], "doc_id": [5, 6, 7]}, {"id": [3, 2, 1], "doc_id": [5, 6, 7]}),
        ({"id": [1, 2, 3]}, {"id": ["1", "2", "3"]}),
        ({"document": DOCUMENTS, "rank": [1, 2, 3]}, {"document": DOCUMENTS, "rank": [2, 1, 3]}),
    ],
)
def test_every_door_gives_one_answer(ours, theirs):
    summaries = pd.DataFrame({**theirs, "summary": TEXTS})[::-1].reset_index(drop=True)
    assert [score() for score in f1s(pd.DataFrame({**ours, "reference": TEXTS}), summaries)] == [[1, 1, 1]] * 4


def test_the_keys_of_dicts_join_as_ids_do():
    assert pair_texts({1: "a", 2: "b"}, {"2": "d", "1": "c"}).references == [("c",), ("d",)]


@pytest.mark.parametrize(
    ("references", "summaries", "options"),
    [
        ({"rank": [2, 3, 1]}, {"rank": [1, 2, 3]}, ["topic=rank", "topic=none"]),
        ({"index": [2, 0, 1]}, {}, ["topic=index", "topic=none"]),
        ({"index": [2, 0, 1]}, {"id": [0, 1, 2]}, ["topic=index", "topic=none"]),
    ],
)
def test_two_readings_are_refused_with_the_option_for_each(references, summaries, options):
    references = pd.DataFrame({**references, "reference": TEXTS})
    references = references.set_index("index").rename_axis(None) if "index" in references else references
    summaries = pd.DataFrame({**summaries, "summary": TEXTS})
    for score in f1s(references, summaries):
        with pytest.raises(tacbench.InputError, match="different orders") as refused:
            score()
        assert advised(refused.value) == options
    for option, expected in zip(options, [[0, 0, 0], [1, 1, 1]], strict=True):
        columns = dict([option.split("=")])
        assert [score() for score in f1s(references, summaries, columns=columns)] == [expected] * 4


def test_ids_under_a_name_that_says_nothing_are_not_passed_over():
    references = pd.DataFrame({"id": ["x", "y", "z"], "reference": TEXTS})
    summaries = pd.DataFrame({"case": ["z", "y", "x"], "summary": TEXTS[::-1]})
    for score in f1s(references, summaries):
        with pytest.raises(tacbench.InputError, match="topic=case"):
            score()
    with pytest.raises(tacbench.InputError, match="topic=case"):
        pair_texts(summaries.set_index("case"), references.set_index("id")["reference"])
    assert pair_texts(summaries, references, columns={"topic": "case"}).references == list(zip(TEXTS[::-1]))


def test_a_cell_that_is_nested_past_the_limit_is_text():
    cell = "[" * 900 + "]" * 900
    assert list(tacbench.load_run(write("s.csv", f"summary\n{cell}\n")).summaries.values()) == [cell]


def test_a_stray_counter_does_not_make_up_for_an_unknown_id():
    references = pd.DataFrame({"id": [3, 1, 2], "reference": TEXTS})
    summaries = pd.DataFrame({"id": [3, 1, 9], "row_id": [2, 3, 1], "idx": [1, 2, 3], "summary": TEXTS})
    for score in f1s(references, summaries):
        with pytest.raises(tacbench.InputError, match="no summary for 2"):
            score()


def test_a_fresh_series_against_a_shuffled_one_is_refused():
    shuffled = pd.Series(TEXTS, index=[2, 0, 1])
    with pytest.raises(tacbench.InputError, match=r"topic=index.*topic=none"):
        pair_texts(pd.Series(TEXTS), shuffled)
    assert pair_texts(pd.Series(TEXTS), shuffled, columns={"topic": "none"}).references == list(zip(TEXTS))


def test_ids_that_the_texts_contradict_are_refused():
    references = pd.DataFrame({"id": [1, 2, 3], "document": DOCUMENTS, "reference": TEXTS})
    summaries = pd.DataFrame({"id": [3, 2, 1], "document": DOCUMENTS, "summary": TEXTS})
    for score in f1s(references, summaries):
        with pytest.raises(tacbench.InputError, match="have each other's documents"):
            score()


def test_texts_in_another_order_are_refused_where_one_was_edited():
    references = pd.DataFrame({"document": DOCUMENTS, "reference": TEXTS})
    summaries = pd.DataFrame({"document": [DOCUMENTS[1], DOCUMENTS[0], "Edited."], "summary": TEXTS})
    for score in f1s(references, summaries):
        with pytest.raises(tacbench.InputError, match="by 'documents' their rows are in different orders"):
            score()


def test_a_stored_run_keeps_its_topics_whatever_the_options():
    corpus = tacbench.load_corpus(write("r.txt", "".join(f"text{number}\n" for number in range(12))))
    tacbench.save_run(tacbench.Run("a", {key: entry.references[0] for key, entry in corpus.entries.items()}), "a.jsonl")
    assert means(results_of(study("r.txt", ["a.jsonl"], column=["topic=none"])), "rouge-1") == {"a": 1}
    assert all(summary == reference for summary, reference in paired("a.jsonl", "r.txt"))


RATED = pd.DataFrame(
    {"run": run, "document": document, "reference": text, "summary": text[:length], "fluency": length + topic}
    for topic, (document, text) in enumerate(zip(DOCUMENTS, TEXTS, strict=True))
    for run, length in [("a", 4), ("b", 10)]
)


@pytest.mark.parametrize("texts", [["document"], ["summary"], ["reference", "summary"]])
def test_a_reversed_sheet_of_ratings_joins_by_its_texts(texts):
    RATED.drop(columns="fluency").to_csv("t.csv", index=False)
    RATED[["run", *texts, "fluency"]][::-1].to_csv("sheet.csv", index=False)
    scores = results_of(study("t.csv", ratings=["sheet.csv"])).scores.query("metric == 'fluency'")
    assert scores.sort_values(["topic", "run"])["score"].tolist() == RATED["fluency"].tolist()


def test_a_sheet_that_names_no_run_is_of_the_run_that_it_quotes():
    RATED.drop(columns="fluency").to_csv("t.csv", index=False)
    RATED.query("run == 'b'")[["summary", "fluency"]].to_csv("sheet.csv", index=False)
    assert means(results_of(study("t.csv", ratings=["sheet.csv"])), "fluency") == {"b": 11}


def test_each_run_of_a_table_joins_by_its_urls():
    rows = [{"url": f"news/{number}", "summary": text} for number, text in enumerate(TEXTS)]
    write("runs.jsonl", [{"run": "a"} | row for row in rows] + [{"run": "b"} | row for row in rows[::-1]])
    write("c.jsonl", [{"url": row["url"], "reference": row["summary"]} for row in rows])
    assert means(results_of(study("c.jsonl", ["runs.jsonl"])), "rouge-1") == {"a": 1, "b": 1}


@pytest.mark.parametrize("names_runs", [True, False])
def test_raters_who_are_not_named_are_not_more_topics(names_runs):
    rows = pd.concat([RATED.assign(fluency=score) for score in (5, 5, 5, 1)])
    rows = rows if names_runs else rows.query("run == 'a'").drop(columns="run")
    rows.to_csv("a.csv", index=False)
    found = study("a.csv", ratings=["a.csv"])
    assert len(found.corpus) == 3
    assert means(results_of(found), "fluency")["a"] == 4


def test_a_column_of_one_word_lists_has_one_reading():
    seven, eight = list("abcdefg"), list("abcdefgh")
    rows = [{"summary": "a b", "references": seven}, {"summary": "a b", "references": eight}]
    assert pair_texts(rows).references == [("a b c d e f g",), ("a b c d e f g h",)]
    assert pair_texts(["a b"] * 2, [seven, eight]).references == pair_texts(rows).references


@pytest.mark.parametrize(
    "column",
    [
        ["summary=note", "references=note"],
        ["summary=note", "c.csv=references=note"],
        ["c.csv=references=note", "run.csv:summary=note"],
    ],
)
def test_references_and_runs_may_call_their_texts_alike(column):
    pd.DataFrame({"id": [1, 2, 3], "transcript": DOCUMENTS, "note": TEXTS}).to_csv("c.csv", index=False)
    pd.DataFrame({"id": [1, 2, 3], "note": [TEXTS[0], TEXTS[0], "no"]}).to_csv("run.csv", index=False)
    assert means(results_of(study("c.csv", ["run.csv"], column=column)), "rouge-1") == {"run": pytest.approx(1 / 3)}


def test_the_references_are_refused_as_a_run():
    write("c.csv", "id,note\n1,owls\n")
    with pytest.raises(tacbench.InputError, match="'note' holds the references"):
        study("c.csv", ["c.csv"], column=["summary=note", "references=note"])


def test_a_copy_of_the_references_among_the_runs_is_not_ranked():
    for name, texts in {"references": TEXTS, "ours": ["owls"] * 3, "theirs": ["no"] * 3}.items():
        write(f"texts/{name}.txt", "\n".join(texts))
    results = results_of(study("texts/references.txt", ["texts"]))
    assert results.leaderboard().set_index("run")["rank"].dropna().to_dict() == {"ours": 1, "theirs": 2}
    assert "Not ranked, as their summaries are the references: references." in results.notes


def test_a_column_for_one_file_must_be_in_it():
    write("c.csv", "id,reference\n1,owls\n")
    with pytest.raises(tacbench.InputError, match=r"there is no file d.csv"):
        study("c.csv", column=["d.csv=references=note"])
    with pytest.raises(tacbench.InputError, match="references=note: no such column among 'id', 'reference'"):
        study("c.csv", column=["c.csv=references=note"])


def test_no_rating_is_lost():
    rows = RATED.assign(topic=[1, 1, 2, 2, 3, 3], judge=[1, 2, 3, 4, 5, 6.5], HallucinationRate=0.5).to_dict("records")
    write("t.jsonl", [row | {"expert": {"focus": 5}, "crowd": {"focus": 3}} for row in rows])
    write("b.csv", "topic,run,Fluency\n1,b,1\n2,b,1\n3,b,1\n")
    results = results_of(study("t.jsonl", ratings=["b.csv"]))
    assert means(results, "fluency") == {"a": 5, "b": 1}
    assert (means(results, "expert.focus")["a"], means(results, "crowd.focus")["a"]) == (5, 3)
    assert (means(results, "judge")["a"], means(results, "HallucinationRate")["a"]) == (3, 0.5)


def test_numbers_under_judge_that_tell_raters_apart_are_no_rating():
    rows = [{"topic": 1, "run": "a", "judge": who, "fluency": who + 2} for who in (1, 2)]
    assert {(each.metric, each.annotator) for each in tacbench.load_ratings(rows)} == {
        ("fluency", "1"),
        ("fluency", "2"),
    }


def test_an_id_that_a_spreadsheet_guarded_still_joins():
    corpus = tacbench.load_corpus([{"id": "-x3", "reference": "owls"}])
    ratings = tacbench.load_ratings(write("r.csv", "topic,run,sound\n'-x3,'@llama,1\n"))
    results = tacbench.evaluate(corpus, tacbench.load_run({"-x3": "owls"}, name="@llama"), ratings=ratings)
    assert means(results, "sound") == {"@llama": 1}


@pytest.mark.parametrize("role", ["word_limit", "category", "title", "must_say"])
def test_a_topics_rows_must_agree(role):
    rows = [{"id": 1, "run": run, "reference": "a", "summary": "a", role: value} for run, value in [("a", 2), ("b", 6)]]
    with pytest.raises(tacbench.InputError, match=f"row 2: 1 has another {role} than in its first row"):
        tacbench.load_corpus(rows)


def test_merged_cells_each_have_their_value():
    module("openpyxl")
    frame = pd.DataFrame({"category": list("xxxyyy"), "id": range(6), "reference": "owls"})
    frame.set_index(["category", "id"]).to_excel("t.xlsx")
    assert [entry.category for entry in tacbench.load_corpus("t.xlsx").entries.values()] == list("xxxyyy")


@pytest.mark.parametrize("header", ["id,summary", "body,summary", "id;summary"])
@pytest.mark.parametrize(
    "cell", ["id, title, summary, category", "Fields:\n| id | title | summary |\nid,title,summary"]
)
def test_a_cell_that_looks_like_a_header_is_a_cell(header, cell):
    path = write("s.csv", f'{header}\n1{header[-8]}"{cell}"\n')
    assert list(tacbench.load_run(path).summaries.values()) == [cell]


MARKDOWN = "  - Orders\n      - 2 ovens\n\n  - Staff"


@pytest.mark.parametrize("form", ["t.csv", "t.tsv", "t.jsonl", "t.xlsx", "folder"])
def test_texts_keep_their_lines_and_indentation(form):
    frame = pd.DataFrame({"id": [1], "prediction": f"\n{MARKDOWN}\n", "document": f"Notes:\n{MARKDOWN}"})
    if form == "folder":
        write("folder/1.txt", f"\n{MARKDOWN}\n".replace("\n", "\r\n"))
    elif form == "t.xlsx":
        module("openpyxl")
        frame.to_excel(form)
    else:
        write(form, frame.to_dict("records") if form == "t.jsonl" else frame.to_csv(sep=",\t"[form == "t.tsv"]))
    assert list(tacbench.load_run(form).summaries.values()) == [MARKDOWN]
    (docset,) = tacbench.load_corpus(frame if form == "folder" else form).docsets()
    assert docset.documents[0].text == f"Notes:\n{MARKDOWN}"


def test_evidence_points_into_the_users_own_string():
    summary = " Owls hunt mice at night.\r\nThen they rest.\r\n"
    frame = pd.DataFrame({"prediction": [summary], "document": DOCUMENTS[:1]})
    results = tacbench.evaluate(tacbench.load_corpus(frame), tacbench.load_run(frame), metrics="grounding")
    for evidence in (tacbench.explain(frame), results.evidence):
        spans = zip(evidence["start"], evidence["end"], strict=True)
        assert [summary[start:end] for start, end in spans] == ["Owls hunt mice at night.", "Then they rest."]
