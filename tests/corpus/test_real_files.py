"""Files as people save them give the clean file's result, or a message that names the cause."""

import gzip
import json
from pathlib import Path

import pytest
from support.building import write_jsonl

import tacbench
from tacbench import limits
from tacbench.corpus.pairs import load_pairs
from tacbench.model import Key

RUN_CSV = 'topic,summary\n1,"The café, at last, opened."\n2,It’s shut.\n'
SUMMARIES = {Key("1"): "The café, at last, opened.", Key("2"): "It’s shut."}
SAVED = {
    "clean.csv": RUN_CSV.encode(),
    "bom.csv": RUN_CSV.encode("utf-8-sig"),
    "utf16.csv": RUN_CSV.encode("utf-16"),
    "windows.csv": RUN_CSV.replace("\n", "\r\n").encode("utf-8"),
    "blank rows.csv": RUN_CSV.replace("\n", "\n,\n\n").encode(),
    "semicolons.csv": "topic;summary\n1;The café, at last, opened.\n2;It’s shut.\n".encode(),
    "tabs.tsv": "ID\tPrediction\n1\tThe café, at last, opened.\n2\tIt’s shut.".encode(),
    "titled.csv": f"My results, second try\n\n{RUN_CSV.replace('topic,summary', 'Topic, Summary ')}".encode(),
    "float ids.csv": RUN_CSV.replace("1,", "1.0,").encode(),
    "zipped.csv.gz": gzip.compress(RUN_CSV.encode()),
    "numeric.jsonl": b'{"id": 1, "prediction": "The caf\\u00e9, at last, opened."}\n\n'
    b'{"id": 2.0, "summary": ["It\\u2019s shut."]}',
    "array.json": json.dumps(
        [{"topic": key.topic, "summary": text} for key, text in SUMMARIES.items()], indent=2
    ).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_a_run_as_people_save_it(here, name):
    Path(name).write_bytes(SAVED[name])
    assert tacbench.load_run(name).summaries == SUMMARIES


@pytest.mark.parametrize(
    "row",
    [
        {"topic": "7", "documents": ["A dog ran."], "references": ["Dog ran."]},
        {"id": 7, "article": "A dog ran.", "highlights": "Dog ran."},
        {"id": "7", "document": "A dog ran.", "summary": "Dog ran."},
        {"instance_id": "7", "documents": [{"text": ["A dog ran."]}], "summaries": [{"text": ["Dog ran."]}]},
    ],
)
def test_other_tools_column_names(here, row):
    ((docset, references),) = tacbench.load_corpus(write_jsonl("c.jsonl", [row])).examples()
    assert (docset.topic, docset.documents[0].text, references) == ("7", "A dog ran.", ("Dog ran.",))


def test_sacrerouge_summaries_are_a_corpus_and_its_runs(here):
    shared = {"instance_id": "t", "summarizer_type": "peer", "references": [{"text": ["Dog ran."]}]}
    path = write_jsonl(
        "s.jsonl",
        [shared | {"summarizer_id": id, "summary": {"text": [text]}} for id, text in [("1", "Dog"), ("2", "Cat")]],
    )
    scores = tacbench.evaluate(tacbench.load_corpus(path), tacbench.load_runs(path), metrics="rouge-1").scores
    assert dict(zip(scores["run"], scores["recall"], strict=True)) == {"1": 0.5, "2": 0}


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        (
            "r.csv",
            "id,prediction,output\n1,a,b",
            "line 2: 'prediction' and 'output' could each be the summary.*--column",
        ),
        ("r.csv", "id,summary\n1,a, b", "line 2: 3 cells under 2 columns"),
        ("r.csv", 'id,summary\n1,"open', "line 2: broken CSV"),
        ("r.csv", "id,summary\n1,a\n1,b", "line 3: a second summary for 1"),
        ("r.jsonl", '{"id": 1, "summary": "a"}\n{"id": 2,', "line 2: broken JSON"),
        ("r.jsonl", '{"id": 1, "summary": 5}', "line 1: the summary must be text"),
        ("r.jsonl", '{"format_version": 2}\n{"id": 1, "summary": "a"}', "format version 2"),
        ("r.jsonl", '{"id": 1, "summary": ' + "[" * 200_000, "limit of 100 levels"),
        (
            "r.jsonl",
            json.dumps({"id": 1, "summary": "a " * limits.MAX_TEXT_CHARACTERS}),
            "limit of 1,000,000 characters",
        ),
        ("r.jsonl", "", "no system's summaries"),
        ("r.csv", "id,summary".encode("utf-16-le").decode(), "UTF-16 with no byte order mark"),
        ("r.jsonl.gz", "not zipped", "gzip"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_bad_runs_are_named(here, name, content, cause):
    Path(name).write_text(content)
    with pytest.raises(tacbench.InputError, match=f"{name}.*{cause}"):
        tacbench.load_run(name)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"references": ["a", " "]}, "a reference is empty"),
        ({"word_limit": "many"}, "word_limit must be a whole number"),
        ({"documents": [{"text": "A.", "date": "01/02/2024"}]}, "not written as YYYY-MM-DD"),
        ({"documents": ["A."] * 1001}, "limit of 1,000 documents"),
        ({"documents": ["The dog ran. " * 10_001]}, "limit of 10,000 sentences"),
    ],
)
def test_bad_corpora_are_named(here, fields, cause):
    path = write_jsonl("c.jsonl", [{"topic": "t", "documents": ["A."], "references": ["a"]} | fields])
    with pytest.raises(tacbench.InputError, match=f"c.jsonl, line 1: .*{cause}"):
        list(tacbench.load_corpus(path).docsets())


def test_summaries_join_by_id_and_both_strays_are_named(here):
    references = write_jsonl("r.jsonl", [{"id": id, "reference": "a"} for id in (1, 2)])
    summaries = write_jsonl("s.jsonl", [{"id": id, "summary": "a"} for id in (2, 3)])
    with pytest.raises(tacbench.InputError, match=r"no summary for 1.*no reference for 3"):
        load_pairs(summaries, [references])
    with pytest.raises(tacbench.InputError, match=r"no summary for 1.*summaries for 3"):
        tacbench.evaluate(tacbench.load_corpus(references), tacbench.load_run(summaries))


def test_line_aligned_files(cli):
    Path("s.txt").write_text("cat sat\ncat\n.\n\n\n \n")
    Path("r.txt").write_text("cat sat\n" * 4 + "\n")
    outputs = {cli("score", "s.txt", "-r", "r.txt", "-m", "rouge-1", "--format", "json") for _ in range(3)}
    ((_, printed, message),) = outputs
    (row,) = json.loads(printed)["rows"]
    assert (row["n"], row["recall"]) == (4, (1 + 0.5 + 0 + 0) / 4)
    assert "2 of 4 summaries have no words" in message


def test_unequal_files_give_both_counts(cli):
    Path("s.txt").write_text("a\n" * 100)
    Path("r.txt").write_text("a\n" * 99)
    assert "s.txt has 100 items, but r.txt has 99" in cli("score", "s.txt", "-r", "r.txt", status=2).err


def test_folders_join_by_file_name(here):
    for name in ["s/a.txt", "s/b.txt", "s/.DS_Store", "r/a/1.txt", "r/a/2.txt", "r/b.txt"]:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(name)
    corpus, run = load_pairs(Path("s"), [Path("r")])
    assert run.summaries == {Key("a"): "s/a.txt", Key("b"): "s/b.txt"}
    assert corpus.entries[Key("a")].references == ("r/a/1.txt", "r/a/2.txt")


@pytest.mark.parametrize(
    "text",
    [
        "naïve",
        "“It is gone,” Gen. Ash 根蹈触狸 said.",
        "Gen. Ash 根蹈触狸 said.",
        "привет мир",
        "東京は晴れ。",
        "¡¿§¶†‡•…!!! ### @@@ ±±± ©®™",
        "é",
        "🙂🙂 ok",
        "\x1b[1mbold\x1b[0m \x07 a",
        "ÀÉÎÕÜ àéîõü ÆØÅ ßẞ",
    ],
)
def test_valid_utf8_is_always_read_as_utf8(here, text):
    Path("s.txt").write_text(text, "utf-8")
    assert load_pairs(Path("s.txt"), [Path("s.txt")])[1].summaries == {Key("1"): text}
