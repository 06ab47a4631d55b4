"""Which summary goes with which reference, in files and in Python."""

import os
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from support.building import module
from support.reading import advised, figures, paired, write

import tacbench
from tacbench.corpus.pairs import load_pairs, pair_texts

pytestmark = pytest.mark.usefixtures("here")
TEXTS = ["owls hunt", "frogs sing", "bats fly"]


def table(name, role, order, **columns):
    """A file with TEXTS under `role`, and its rows in this order."""
    frame = pd.DataFrame({**columns, role: TEXTS}).iloc[list(order)]
    is_csv = name.endswith(".csv")
    return write(name, frame.to_csv(index=not columns) if is_csv else frame.to_json(orient="records", lines=True))


def are_right(pairs):
    return len(pairs) == len(TEXTS) and all(summary == reference for summary, reference in pairs)


@pytest.mark.parametrize("name", ["id", "doc_id", "Doc ID", "articleId", "idx", "uuid", "url", "article", "title"])
@pytest.mark.parametrize("ids", [[0, 1, 2], ["x y", "z", "w"]])
def test_rows_join_by_any_shared_column_that_tells_them_apart(name, ids):
    ids = list(map(str, ids)) if name in {"url", "article", "title"} else ids
    summaries = table("s.csv", "summary", [2, 0, 1], **{name: ids})
    assert are_right(paired(summaries, table("r.jsonl", "reference", [0, 1, 2], **{name: ids})))


def test_rows_join_by_pandas_index():
    assert are_right(paired(table("s.csv", "summary", [2, 0, 1]), table("r.csv", "reference", [1, 0, 2])))


def test_an_index_that_only_counts_is_no_id():
    references = table("r.jsonl", "reference", [0, 1, 2], id=[2, 0, 1])
    assert are_right(paired(table("s.csv", "summary", [0, 1, 2]), references))


@pytest.mark.parametrize("saves_index", [True, False])
def test_a_parquet_file_has_an_index_only_if_it_saved_one(saves_index):
    module("pyarrow")
    shuffled = pd.DataFrame({"reference": TEXTS}).iloc[[2, 0, 1]]
    shuffled.to_parquet("r.parquet")
    summaries = pd.DataFrame({"summary": TEXTS}).iloc[[1, 2, 0] if saves_index else [2, 0, 1]]
    summaries.to_parquet("s.parquet", index=None if saves_index else False)
    assert are_right(paired("s.parquet", "r.parquet"))


@pytest.mark.parametrize("column", [None, ["topic=doc_id"], ["topic=docid"]])
def test_ids_join_under_different_names(column):
    summaries = table("s.csv", "summary", [2, 0, 1], doc_id=[5, 6, 7])
    assert are_right(paired(summaries, table("r.csv", "reference", [0, 1, 2], id=[5, 6, 7]), column=column))


def test_a_mistyped_column_is_refused():
    summaries, references = table("s.csv", "summary", range(3), id=[5, 6, 7]), write("r.txt", "\n".join(TEXTS))
    for typed in ["topic=docid", "summary=sumary", "references=gold"]:
        with pytest.raises(tacbench.InputError, match=f"--column {typed}: no such column among 'id', 'summary'"):
            paired(summaries, references, column=[typed])
    numbered = table("r.csv", "reference", range(3), docno=[5, 6, 7])
    with pytest.raises(tacbench.InputError, match=r"t.csv, line 2: no column 'docno'.* 'doc_id'"):
        paired(table("t.csv", "summary", range(3), doc_id=[5, 6, 7]), numbered, column=["topic=docno"])


def test_ids_that_disagree_are_refused_and_order_can_be_asked_for():
    files = table("s.csv", "summary", range(3), doc_id=[1, 2, 3]), table("r.csv", "reference", range(3), uid=[3, 4, 5])
    with pytest.raises(tacbench.InputError, match=r"no summary for 4.* joined by 'uid' and 'doc_id'") as refused:
        paired(*files)
    assert are_right(paired(*files, column=advised(refused.value)[-1:]))


def test_a_subject_called_topic_is_not_the_id():
    path = table("s.csv", "summary", range(3), id=[1, 2, 3], topic=["birds", "pond", "birds"], reference=TEXTS)
    with pytest.raises(tacbench.InputError, match="line 4: a second summary for birds") as refused:
        paired(path)
    assert are_right(paired(path, column=advised(refused.value)))


@pytest.mark.parametrize("pattern", ["{}.txt", "{:03}.txt", "out_{}.txt"])
def test_numbered_files_pair_with_lines_in_number_order(pattern, caplog):
    lines = [f"text {number}" for number in range(1, 13)]
    for number, line in enumerate(lines, 1):
        write(f"out/{pattern.format(number)}", line)
    assert paired(Path("out"), write("r.txt", "\n".join(lines))) == list(zip(lines, lines, strict=True))
    assert "Paired in order, for want of ids in r.txt, with the items of out" in caplog.text


def test_padded_file_names_join_plain_ids():
    for number, text in enumerate(TEXTS):
        write(f"out/{number:03}.txt", text)
    assert are_right(paired(Path("out"), table("r.jsonl", "reference", [2, 0, 1], id=[0, 1, 2])))


def test_a_second_file_of_references_may_have_gaps():
    files = write("s.txt", "a\nb\n"), write("r1.txt", "c\nd\n"), write("r2.txt", "e\n\n")
    assert paired(*files) == [("a", "c", "e"), ("b", "d")]
    with pytest.raises(tacbench.InputError, match=r"s.txt, line 2: its reference in r2.txt is empty"):
        paired(files[0], files[2])


def documents_of(*arguments, **options):
    corpus, _ = load_pairs(*arguments, **options)
    return [[each.text for each in docset.documents] for docset in corpus.docsets()]


def test_documents_come_from_their_own_file_or_beside_the_others():
    summaries, articles = write("s.txt", "a\nb\n"), ["Owls hunt.", "Frogs sing."]
    expected = [[article] for article in articles]
    data = write("test.jsonl", [{"document": article, "summary": "x"} for article in articles])
    assert documents_of(summaries, [], write("d.txt", "\n".join(articles))) == expected
    assert documents_of(summaries, [], data) == documents_of(summaries, [data], data) == expected
    assert documents_of(summaries, [data], wants_documents=True) == documents_of(data) == expected
    for name in ["d/1/x.txt", "d/1/y.txt", "d/2.txt"]:
        write(name, f"In {name}")
    assert documents_of(summaries, [], Path("d")) == [["In d/1/x.txt", "In d/1/y.txt"], ["In d/2.txt"]]


def test_one_summary_has_a_whole_text_file_as_its_document():
    article = write("d.txt", "Owls hunt.\n\nFrogs sing.\n")
    assert documents_of(write("s.txt", "Owls hunt.\n"), [], article) == [["Owls hunt.\n\nFrogs sing."]]


def test_score_with_documents_alone(cli):
    write("s.txt", "The mill burned on Monday.\nThe mill burned on Friday, killing 40.\n")
    write("d.txt", "The mill burned on Monday. Nobody was hurt.\n" * 2)
    done = cli("score", "s.txt", "-d", "d.txt", "--format", "json", "--per-topic", "each.csv")
    assert figures(done, "metric") == ["completeness", "grounding"]
    faithful, invented = pd.read_csv("each.csv").query("metric == 'grounding'")["score"]
    assert faithful > invented
    assert "with -r, or the documents with -d" in cli("score", "s.txt", status=2).err


@pytest.mark.parametrize(
    "piped",
    [
        '{"id": 2, "summary": "frogs sing"}\n{"id": 1, "summary": "owls hunt"}\n',
        '[\n  {"id": 2, "summary": "frogs sing"},\n  {"id": 1, "summary": "owls hunt"}\n]',
        "id,summary\n2,frogs sing\n1,owls hunt\n",
        "summary\nowls hunt\nfrogs sing\n",
        "owls hunt\nfrogs sing\n",
    ],
)
def test_a_pipe_is_read_as_what_it_holds(cli, piped):
    write("r.jsonl", [{"id": 1, "reference": "owls hunt"}, {"id": 2, "reference": "frogs sing"}])
    done = cli("score", "/dev/stdin", "-r", "r.jsonl", "-m", "rouge-1", "--format", "json", input=piped)
    assert (figures(done), figures(done, "n")) == ([1], [2])


def test_prose_is_not_taken_for_a_table():
    lines = ["Output, input and gold, all rose", "[Update] owls hunt", "Owls"]
    for line in lines:
        assert paired(write("s.txt", line), write("r.txt", line)) == [(line, line)]


@pytest.mark.parametrize("references", [[], ["s.json"]])
def test_a_named_pipe_is_opened_once(references):
    os.mkfifo("s.json")
    rows = [{"id": 1, "summary": "a cat", "reference": "the cat"}]
    threading.Thread(target=write, args=["s.json", rows], daemon=True).start()
    assert paired("s.json", *references) == [("a cat", "the cat")]


def test_a_pipe_may_be_given_twice():
    os.mkfifo("r.txt")
    threading.Thread(target=write, args=["r.txt", "the cat"], daemon=True).start()
    assert paired(write("s.txt", "a cat"), "r.txt", "r.txt") == [("a cat", "the cat", "the cat")]


def contents(pairs):
    return list(pairs.items), pairs.summaries, pairs.references, pairs.document_texts


def test_series_join_by_index():
    series = pd.Series({"a": "the cat sat", "b": "dogs ran off"})
    scores = tacbench.score(series, series[::-1], metrics="rouge-1")
    assert dict(zip(scores["item"], scores["f1"], strict=True)) == {"a": 1, "b": 1}
    assert pair_texts(series, series[::-1].to_dict()).references == [("the cat sat",), ("dogs ran off",)]
    with pytest.raises(tacbench.InputError, match="no summary for 0, 1; and no reference for a, b"):
        pair_texts(series, series.reset_index(drop=True))


def test_an_index_that_repeats_pairs_only_with_itself():
    series = pd.Series(TEXTS, index=[0, 0, 1])
    assert pair_texts(series, series).references == list(zip(TEXTS))
    with pytest.raises(tacbench.InputError, match="their rows are in different orders"):
        pair_texts(series, series[::-1])


def test_a_few_single_words_are_several_references_with_a_warning(caplog):
    assert pair_texts(["owls hunt"], [["owls", "hunt"]]).references == [("owls", "hunt")]
    assert "if they are tokens, join them" in caplog.text


@pytest.mark.parametrize(
    "text", ["the old mill by the river burned down last night", "où est le café qui a déjà fermé ?"]
)
def test_a_list_of_tokens_is_one_text(text):
    tokens = text.split()
    for summaries, references in [([text], [tokens]), ([tokens], [tokens]), (text, tokens), ([text], [[tokens]])]:
        assert contents(pair_texts(summaries, references))[1:3] == ([text], [(text,)])


@pytest.mark.parametrize("group", [["Paris", "paris", "PARIS"], ["今天北京下雨", "北京今天下了大雨", "北京有雨"]])
def test_short_answers_and_unspaced_texts_are_several_references(group):
    assert pair_texts([group[0]], [group]).references == [tuple(group)]


def test_frames_and_lists_of_dicts_are_tables():
    frame = pd.DataFrame({"id": [7, 8, 9], "prediction": TEXTS, "reference": TEXTS, "article": TEXTS})
    expected = ([7, 8, 9], TEXTS, list(zip(TEXTS)), list(zip(TEXTS)))
    assert contents(pair_texts(frame)) == contents(pair_texts(frame.to_dict("records"))) == expected
    assert contents(pair_texts(frame[["id", "prediction"]], frame[::-1])) == expected
    by_index = contents(pair_texts(frame[["prediction"]][::-1], frame["reference"][[1, 0, 2]]))
    assert by_index[:3] == ([2, 1, 0], TEXTS[::-1], list(zip(TEXTS[::-1])))
    assert tacbench.score(frame, metrics="rouge-1")["f1"].tolist() == [1, 1, 1]


def test_each_column_of_a_frame_of_references_is_one():
    frame = pd.DataFrame({"al": ["a b", "c d"], "bo": ["e f", np.nan]})
    assert pair_texts(["x", "y"], frame).references == [("a b", "e f"), ("c d",)]


def test_an_item_needs_references_or_documents():
    pairs = pair_texts(["a", "b"], ["c", None], ["d ||||| e", "f"])
    assert contents(pairs)[2:] == ([("c",), ()], [("d", "e"), ("f",)])
    with pytest.raises(tacbench.InputError, match="item 1: no references"):
        pair_texts(["a", "b"], ["c", None])


def test_a_text_file_may_have_a_header():
    assert paired(write("s.txt", "Summary\nowls, too\n"), write("r.txt", "reference\nfrogs\n")) == [
        ("owls, too", "frogs")
    ]


def test_ids_in_lines_need_a_header():
    rows, references = "2\tfrogs sing\n1\towls hunt\n3\tbats fly\n", table("r.csv", "reference", range(3), id=[1, 2, 3])
    with pytest.raises(tacbench.InputError, match=r"s.txt, line 1: '2' seems to be an id; add a header"):
        paired(write("s.txt", rows), references)
    assert are_right(paired(write("s.txt", f"id\tsummary\n{rows}"), references))


def test_rows_that_are_seen_to_be_in_another_order_are_refused():
    genres = ["news", "news", "sport"]
    files = table("s.csv", "summary", [2, 0, 1], genre=genres), table("r.csv", "reference", range(3), genre=genres)
    with pytest.raises(tacbench.InputError, match="by 'genre' their rows are in different orders"):
        paired(*files)


@pytest.mark.parametrize("ids", [{}, {"id": [7, 8, 9]}])
def test_a_run_with_no_ids_joins_by_the_articles_beside_it(ids):
    articles = [f"All about how {text}." for text in TEXTS]
    references = table("c.jsonl", "reference", range(3), article=articles, **ids)
    summaries = table("s.csv", "prediction", [2, 0, 1], article=articles)
    results = tacbench.evaluate(tacbench.load_corpus(references), tacbench.load_run(summaries), metrics="rouge-1")
    assert results.scores["f1"].tolist() == [1, 1, 1]
    assert are_right(paired(summaries, references))


def test_several_models_in_one_file_are_noted(caplog):
    paired(table("s.csv", "summary", range(3), model=["a", "b", "b"], reference=TEXTS))
    assert advised(caplog.text) == ["run=model"]
