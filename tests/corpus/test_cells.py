"""What a row's cells hold: lists, chats, printed arrays and numbered columns."""

import json

import numpy as np
import pandas as pd
import pytest
from support.reading import advised, paired, write

import tacbench

pytestmark = pytest.mark.usefixtures("here")
SENTENCES = ["Owls hunt.", "Frogs sing.", "Bats fly."]
ONE_TEXT = "\n".join(SENTENCES)
TWO_PAIRS = [("owls hunt", "owls hunt"), ("frogs sing", "frogs sing")]
TEXTS = ["owls hunt", "frogs sing"]


def references(rows, name="c.jsonl", **options):
    return [entry.references for entry in tacbench.load_corpus(write(name, rows), **options).entries.values()]


@pytest.mark.parametrize("suffix", ["json", "jsonl"])
def test_a_summary_of_sentences_is_one_reference(suffix):
    row = json.dumps({"summary": SENTENCES})
    summaries, copy = write(f"s.{suffix}", row), write(f"r.{suffix}", row)
    assert paired(summaries, copy) == paired(summaries, summaries) == [(ONE_TEXT, ONE_TEXT)]


@pytest.mark.parametrize("name", ["summary", "highlights"])
def test_sentences_beside_documents_are_one_reference(name):
    assert references([{"documents": ["A b.", "C d.", "E f."], name: SENTENCES}]) == [(ONE_TEXT,)]


def test_a_list_of_references_is_several():
    assert paired(write("s.jsonl", [{"summary": SENTENCES, "references": SENTENCES}])) == [(ONE_TEXT, *SENTENCES)]
    assert references([{"reference": ["owls hunt", "Owls hunt. Frogs sing."]}]) == [
        ("owls hunt", "Owls hunt. Frogs sing.")
    ]


@pytest.mark.parametrize("name", ["reference", "target", "gold"])
def test_a_lone_reference_is_shaped_as_its_summary_is(name):
    assert paired(write("s.jsonl", [{"summary": SENTENCES, name: SENTENCES}])) == [(ONE_TEXT, ONE_TEXT)]
    apart = write("t.jsonl", [{"summary": SENTENCES}]), write("r.jsonl", [{name: SENTENCES}])
    assert paired(*apart) == [(ONE_TEXT, ONE_TEXT)]


def test_sentences_that_could_be_references_are_refused_with_both_readings():
    path = write("s.jsonl", [{"summary": "x", "reference": SENTENCES}])
    with pytest.raises(tacbench.InputError, match=r"s.jsonl, line 1: .* one reference, or several") as refused:
        paired(path)
    as_one, as_several = advised(refused.value)
    assert paired(path, column=[as_one]) == [("x", ONE_TEXT)]
    assert paired(path, column=[as_several]) == [("x", *SENTENCES)]


def test_tokens_are_one_text():
    text = "owls hunt mice in the dark of night ."
    assert paired(write("s.jsonl", [{"summary": text.split(), "references": text.split()}])) == [(text, text)]
    assert references([{"references": [text.split(), ["frogs", "sing", "well"]]}]) == [(text, "frogs sing well")]
    assert references([{"references": ["owls", "frogs", "bats"]}]) == [("owls", "frogs", "bats")]


def test_sentences_of_an_unspaced_script_are_not_tokens():
    texts = ["北京下雨了。", "今天下雨。", "有大雨。"]
    assert references([{"references": texts}]) == [tuple(texts)]


def test_an_article_of_sentences_is_one_document():
    rows = [{"id": 1, "article": SENTENCES}, {"id": 2, "documents": SENTENCES}]
    assert [len(each.documents) for each in tacbench.load_corpus(rows).docsets()] == [1, 3]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("suffix", ["json", "jsonl"])
@pytest.mark.parametrize("column", [None, ["summary=predictions"]])
def test_an_object_of_lists_is_columns(indent, suffix, column):
    path = write(f"s.{suffix}", json.dumps({"predictions": TEXTS, "references": TEXTS}, indent=indent))
    assert paired(path, column=column) == TWO_PAIRS


def test_columns_of_unequal_length_are_refused():
    with pytest.raises(tacbench.InputError, match="'predictions' has 2, 'references' has 1"):
        paired(write("s.json", {"predictions": TEXTS, "references": TEXTS[:1]}))


@pytest.mark.parametrize("orient", ["columns", "index", "records", "split", "table"])
def test_every_shape_that_pandas_saves(orient):
    frame = pd.DataFrame({"prediction": TEXTS, "reference": TEXTS})
    assert paired(write("s.json", frame.to_json(orient=orient))) == TWO_PAIRS


def chat(text):
    turns = [("system", "Be brief."), ("user", "Sum up."), ("assistant", "A draft."), ("user", "Again.")]
    return [{"role": role, "content": content} for role, content in [*turns, ("assistant", text)]]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("s.json", TEXTS),
        ("s.jsonl", TEXTS),
        ("s.json", {"1": "owls hunt", "2": "frogs sing"}),
        ("s.json", {"model": "m", "results": [{"prediction": text} for text in TEXTS]}),
        ("s.json", [[{"summary_text": text}] for text in TEXTS]),
        ("s.json", [{"summary_text": text} for text in TEXTS]),
        ("s.jsonl", [{"messages": chat(text)} for text in TEXTS]),
        ("s.jsonl", [{"messages": chat([{"type": "text", "text": text}])} for text in TEXTS]),
        ("s.jsonl", [chat(text) for text in TEXTS]),
        ("s.jsonl", [{"conversations": [{"from": "gpt", "value": text}]} for text in TEXTS]),
        ("s.csv", "id,text\n1,owls hunt\n2,frogs sing\n"),
    ],
)
def test_summaries_in_other_shapes(name, content):
    assert paired(write(name, content), write("r.txt", "\n".join(TEXTS))) == TWO_PAIRS


def test_a_chat_can_be_named_and_needs_a_reply():
    references = write("r.txt", "owls hunt")
    path = write("s.jsonl", [{"messages": chat("owls hunt")}])
    assert paired(path, references, column=["summary=messages"]) == TWO_PAIRS[:1]
    with pytest.raises(tacbench.InputError, match=r"line 1: the chat .* has no assistant's turn"):
        paired(write("s.jsonl", [{"messages": chat("x")[:2]}]), references)


LONG = ["owls hunt " * 8 + "at night", 'the frog\'s song, "loud"\nand long ' * 3 + "again"]


@pytest.mark.parametrize("texts", [TEXTS, LONG])
@pytest.mark.parametrize(
    "printed",
    [
        repr,
        json.dumps,
        lambda texts: repr(tuple(texts)),
        lambda texts: str(np.array(texts)),
        lambda texts: str(np.array(texts, object)),
        lambda texts: repr(np.array(texts, object)),
        lambda texts: repr(list(np.array(texts))),
    ],
)
def test_a_list_printed_into_a_cell(texts, printed):
    table = pd.DataFrame({"summary": ["owls hunt"], "references": [printed(texts)]}).to_csv(index=False)
    assert paired(write("s.csv", table)) == [("owls hunt", *texts)]


def test_brackets_in_prose_are_not_a_list():
    assert paired(write("s.csv", "summary,reference\n[1] owls [2],[Update] owls [sic]\n")) == [
        ("[1] owls [2]", "[Update] owls [sic]")
    ]


def test_a_list_that_numpy_cut_short_is_refused():
    with pytest.raises(tacbench.InputError, match=r"line 2: the list under 'references' has \.\.\."):
        paired(write("s.csv", "summary,references\na,['b c' 'd e' ... 'f g']\n"))


@pytest.mark.parametrize(
    "names",
    [
        "reference,reference.1",
        "references,references_2",
        "reference,reference",
        "Reference 1,Reference 2",
        "ref1,ref2",
        "reference_a,reference_b",
    ],
)
def test_every_column_of_references_is_read(names):
    assert paired(write("s.csv", f"summary,{names}\na,b c,d e\nf,g h,\n")) == [("a", "b c", "d e"), ("f", "g h")]


def test_a_column_that_might_hold_references_is_named(caplog):
    table = "id,reference,second_reference\n1,a b,owls hunt in the dark\n"
    assert references(table, "c.csv") == [("a b",)]
    names = [value.removeprefix("references=") for value in advised(caplog.text)]
    assert references(table, "c.csv", columns={"references": names}) == [("a b", "owls hunt in the dark")]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ('"Hoot" said owls\thoot said owls\n', [('"Hoot" said owls', "hoot said owls")]),
        (
            '"owls hunt\towls hunt\nfrogs sing"\tfrogs sing\n',
            [('"owls hunt', "owls hunt"), ('frogs sing"', "frogs sing")],
        ),
        ('a\t"b\nc\td\ne\tf\n', [("a", '"b'), ("c", "d"), ("e", "f")]),
        ('"owls\nhunt"\t"said ""Al""\tthen\n\nleft"\nb\tc\n', [("owls\nhunt", 'said "Al"\tthen\n\nleft'), ("b", "c")]),
        ('a\t"b\nc"\n"d ""e"""\tf\n', [("a", "b\nc"), ('d "e"', "f")]),
    ],
)
def test_a_quote_in_a_tsv_is_syntax_only_where_it_must_be(rows, expected):
    assert paired(write("s.tsv", f"summary\treference\n{rows}")) == expected


@pytest.mark.parametrize("line_end", ["NEWLINE_CHAR", "NEWLINE_CHAR NEWLINE_CHAR", "\n \n"])
def test_multi_news(line_end):
    joined = f"The pier closed. {line_end} Crews came. ||||| Repairs start in May. |||||"
    corpus = tacbench.load_corpus([{"document": joined, "summary": "– The pier closed."}])
    ((docset, _),) = corpus.examples()
    assert [each.sentences for each in docset.documents] == [
        ("The pier closed.", "Crews came."),
        ("Repairs start in May.",),
    ]
    run = tacbench.load_run(["The pier closed."])
    assert tacbench.evaluate(corpus, run, metrics="rouge-1").scores["f1"].tolist() == [1]


@pytest.mark.parametrize("name", ["prediction", "pred", "generated_summary"])
def test_a_data_sets_summary_is_the_reference_beside_predictions(name):
    path = write("s.jsonl", [{"document": "Owls hunt.", "summary": "gold", name: "ours"}])
    assert paired(path) == paired(path, column=[f"summary={name}"]) == [("ours", "gold")]
    assert [entry.references for entry in tacbench.load_corpus(path).entries.values()] == [("gold",)]
    assert list(tacbench.load_run(path).summaries.values()) == ["ours"]


@pytest.mark.parametrize("name", ["summary.1", "response"])
def test_another_column_of_summaries_is_named(name, caplog):
    path = write("s.csv", f"reference,summary,{name}\na,b,c\n")
    assert paired(path) == [("b", "a")]
    assert paired(path, column=advised(caplog.text)) == [("c", "a")]


def test_score_names_prose_that_could_be_the_references(caplog):
    path = write("s.csv", "article,abstract,prediction\nOwls hunt.,We show that owls hunt.,b\n")
    assert paired(path) == [("b",)]
    assert paired(path, column=advised(caplog.text)) == [("b", "We show that owls hunt.")]
