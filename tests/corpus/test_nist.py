import datetime
import gzip
import json

import pytest
from support.reading import write
from support.samples import AQUAINT, AQUAINT_2, TAC_2011, TOPICS

import tacbench
from tacbench.model import Key


@pytest.fixture
def folder(here):
    files = {
        "test_topics.xml": TOPICS,
        "my docs/D9901A/D9901A-A/APW19990421.0001": AQUAINT,
        "my docs/D9901A/D9901A-A/NYT_ENG_19990422.0002": AQUAINT_2,
        "my docs/D9901A/D9901A-B/XIN_ENG_19990501.0003.LDC2009T13.sgm": TAC_2011,
        "my docs/.DS_Store": "\0\0",
        "eval/ROUGE/models/D9901-A.M.50.A.B": "The mill’s café burned.",
        "eval/ROUGE/models/D9901-B.M.50.A.B": "A baker was arrested.",
        **{f"eval/ROUGE/peers/D9901-A.M.50.A.{run}": f"Run {run}." for run in ("1", "2", "B")},
    }
    for name, text in files.items():
        (here / "tac" / name).parent.mkdir(parents=True, exist_ok=True)
        (here / "tac" / name).write_text(text, "cp1252")
    return here / "tac"


def test_reads_every_document_form(folder):
    corpus = tacbench.load_corpus(folder)
    first, second = corpus.docsets()
    assert [sentence.text for sentence in first.sentences] == [
        "The Smith & Sons mill burned at 8:45 a.m. Tuesday.",
        '"It is gone," Gen. Ash said.',
        "Nobody was hurt.",
        "Police suspect arson.",
        "Flour & grain were lost.",
    ]
    assert [sentence.text for sentence in second.sentences] == ["A baker was arrested."]
    assert [(each.headline, each.date) for each in first.documents] == [
        ("Mill burns", datetime.date(1999, 4, 21)),
        ("", datetime.date(1999, 4, 22)),
    ]
    assert (first.title, first.category, second.earlier) == ("Mill fire", "Attacks", (first,))
    entry = corpus.entries[Key("D9901A")]
    assert (entry.references, entry.word_limit) == (("The mill’s café burned.",), 50)


def test_finds_stories_in_a_zipped_archive(folder):
    expected = tacbench.load_corpus(folder).content_digest
    for path in (folder / "my docs/D9901A/D9901A-A").iterdir():
        path.unlink()
    (folder / "19990421_APW_ENG.gz").write_bytes(gzip.compress(f"{AQUAINT}\n{AQUAINT_2}".encode()))
    assert tacbench.load_corpus(folder).content_digest == expected


def test_a_folder_of_peers_gives_a_run_for_each_id(folder):
    runs = tacbench.load_runs(folder / "eval/ROUGE/peers")
    assert {run.name: run.summaries for run in runs} == {id: {Key("D9901A"): f"Run {id}."} for id in "12"}


def test_convert_keeps_everything(folder, cli):
    cli("convert", folder, "-o", "tac.jsonl")
    converted, original = tacbench.load_corpus("tac.jsonl"), tacbench.load_corpus(folder)
    assert list(converted.examples()) == list(original.examples())
    assert {entry.word_limit for entry in converted.entries.values()} == {50}


@pytest.mark.parametrize(
    ("topics", "cause"),
    [
        (TOPICS.replace("0002", "0009"), "document NYT_ENG_19990422.0009 of D9901A-A is missing"),
        (TOPICS.replace("</title>", ""), r"test_topics.xml: broken XML.*line 4"),
        (TOPICS.replace("APW19990421.0001", "../secret.txt"), "document ../secret of D9901A-A is missing"),
        (
            '<!DOCTYPE t [<!ENTITY x SYSTEM "../secret.txt">]>' + TOPICS.replace("Mill", "&x;"),
            "entity &x; is not allowed",
        ),
        (
            '<!DOCTYPE t [<!ENTITY a0 "ha">'
            + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(9))
            + "]>"
            + TOPICS.replace("Mill", "&a9;"),
            "test_topics.xml.*entity",
        ),
    ],
)
def test_bad_topics_are_named(folder, topics, cause):
    (folder.parent / "secret.txt").write_text("Outside the corpus.")
    (folder / "test_topics.xml").write_text(topics)
    with pytest.raises(tacbench.InputError, match=cause):
        tacbench.load_corpus(folder)


def test_validate_lists_every_problem(folder, cli):
    (folder / "test_topics.xml").write_text(TOPICS.replace("0002", "0009"))
    (folder / "eval/ROUGE/models/D9901-B.M.50.A.B").write_text(" ")
    (folder.parent / "run.jsonl").write_text(json.dumps({"topic": "other", "summary": "x"}) + "\n{broken")
    message = cli("validate", folder, "--run", "run.jsonl", status=2).err
    for cause in ["4 problems", "0009 of D9901A-A is missing", "D9901A-B is empty", "line 2: broken JSON", "other-A"]:
        assert cause in message


def test_real_corpora(data, tac2010):
    assert (len(tac2010.topics), len(tac2010)) == (46, 92)
    assert {len(docset.documents) for docset in tac2010.docsets()} == {10}
    assert {len(entry.references) for entry in tac2010.entries.values()} == {4}
    assert {key.docset for key in tacbench.load_corpus(data / "duc2007").entries} == {"A", "B", "C"}
    results = tacbench.evaluate(tac2010, tacbench.load_runs(data / "tac2010_runs"))
    assert (len(results.run_names), set(results.scores["docset"])) == (10, {"A"})


def story(id, text="The mill burned."):
    return f"<DOC><DOCNO> {id} </DOCNO><TEXT>\n{text}\n</TEXT></DOC>"


def contents(root):
    return {
        docset.key: ([document.id for document in docset.documents], references)
        for docset, references in tacbench.load_corpus(root).examples()
    }


def test_tac_2011_has_a_catalog_number_in_its_ids(folder):
    expected = contents(folder)
    (folder / "test_topics.xml").write_text(TOPICS.replace('0003"', '0003.LDC2009T13"'))
    assert contents(folder) == expected


def test_duc_2005_has_ids_in_lower_case_and_lists_no_documents(here):
    write("duc/duc2005_topics.sgml", "<topic>\n<num> d301i </num>\n<title> Mills </title>\n<narr> Why? </narr></topic>")
    write("duc/duc2005_docs/d301i/FT921-1", story("FT921-1"))
    write("duc/results/ROUGE/models/D301.M.250.I.A", "A mill burned.")
    assert contents("duc") == {Key("D301I"): (["FT921-1"], ("A mill burned.",))}


def test_duc_2004_has_no_topic_file(here, cli):
    write("duc/docs/d30001t/APW19981016.0240", story("APW19981016.0240"))
    write("duc/models/D30001.M.100.T.A", "A mill burned.")
    assert contents("duc") == {Key("D30001T"): (["APW19981016.0240"], ("A mill burned.",))}
    write("duc/models/D30002.M.100.T.A", "A barn burned.")
    assert "D30002T-A has no documents" in cli("validate", "duc", status=2).err
    assert "No documents, so no system can run: D30001T-A, D30002T-A" in cli("validate", "duc/models").out


def test_two_tasks_under_one_root_are_told_apart(here):
    for task, docs, limit, docset in [("main", "docs", 250, ""), ("update", "docs-A", 100, "-A")]:
        write(f"duc/{task}/topics.sgml", f"<topic><num> D0703A </num><{docs}>\n{task}1\n</{docs}></topic>")
        write(f"duc/{task}/docs/{task}1", story(f"{task}1"))
        write(f"duc/{task}/models/D0703{docset}.M.{limit}.A.B", f"The {task} task.")
    with pytest.raises(tacbench.InputError, match=r"only one task's .* such as \S+/duc/main or \S+/duc/update"):
        tacbench.load_corpus("duc")
    assert contents("duc/main") == {Key("D0703A"): (["main1"], ("The main task.",))}
    for task in ("main", "update"):
        (here / f"duc/{task}/topics.sgml").unlink()
    with pytest.raises(tacbench.InputError, match=r"100 words in \S+update/models and of 250 in \S+main/models"):
        tacbench.load_corpus("duc")


def test_documents_are_found_after_the_working_folder_changes(folder, monkeypatch):
    corpus = tacbench.load_corpus("tac")
    monkeypatch.chdir(folder)
    assert len(list(corpus.docsets())) == 2


SACREROUGE_TOPIC = {"selector": "A", "topic": {"title": "Mills", "narrative": ["Why?", "Who was hurt?"]}}
SACREROUGE_DOCUMENTS = [
    {"filename": "x", "headline": None, "date": "2005-01-02", "text": [["It burned.", "Crews came."], ["They left."]]}
]
SACREROUGE_SUMMARIES = [{"annotator": who, "text": ["It burned.", f"So says {who}."]} for who in "AB"]


@pytest.mark.parametrize(
    "rows",
    [
        [
            {"instance_id": f"d0801-{docset}", "documents": SACREROUGE_DOCUMENTS, "summaries": SACREROUGE_SUMMARIES}
            for docset in "AB"
        ],
        [
            {"instance_id": "d0801"}
            | {f"documents_{docset}": SACREROUGE_DOCUMENTS for docset in "AB"}
            | {f"summaries_{docset}": SACREROUGE_SUMMARIES for docset in "AB"}
        ],
    ],
)
def test_sacrerouges_tac_files(here, rows):
    corpus = tacbench.load_corpus(write("task1.jsonl", [row | SACREROUGE_TOPIC for row in rows]))
    _, (docset, references) = corpus.examples()
    assert (docset.key, docset.title, docset.narrative) == (Key("d0801", "B"), "Mills", "Why? Who was hurt?")
    assert docset.documents[0].paragraphs == (("It burned.", "Crews came."), ("They left.",))
    assert references == ("It burned.\nSo says A.", "It burned.\nSo says B.")
