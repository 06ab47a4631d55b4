import json
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import tacbench
from tacbench.model import Key

pytestmark = pytest.mark.usefixtures("project")


def test_the_same_bytes_however_it_runs(cli):
    for name, options in {"a": [], "b": ["--jobs", 3], "c": ["--timeout", 60]}.items():
        assert cli("run", "c.jsonl", "-s", "mine.py:first,prefix=X", "-o", name, *options).out == ""
    assert Path("a").read_bytes() == Path("b").read_bytes() == Path("c").read_bytes()
    header, first, *_ = map(json.loads, Path("a").read_text().splitlines())
    assert header["options"] == {"prefix": "X"}
    assert first == {"topic": "t0", "docset": "A", "summary": "XStory 0 is $(here)."}


def test_what_a_system_prints_stays_out_of_the_results(cli):
    done = cli("leaderboard", "c.jsonl", "-s", "mine:first", "--format", "json")
    assert {row["run"] for row in json.loads(done.out)["rows"]} == {"mine:first"}
    assert "more chatter" in done.err
    assert not Path(".tacbench").exists()


def test_a_command_gets_the_docset_and_no_references():
    Path("echo it.py").write_text(
        "import sys; text = sys.stdin.read(); open('seen', 'a').write(text); print('One.\\nTwo.')"
    )
    run = tacbench.run(f"cmd:{shlex.join([sys.executable, 'echo it.py'])}", tacbench.load_corpus("c.jsonl"))
    request = json.loads(Path("seen").read_text().splitlines()[0])
    assert run.summaries[Key("t0")] == "One.\nTwo."
    assert (request["word_limit"], request["documents"][0]["sentences"]) == (8, ["Story 0 is $(here).", "More."])
    assert "Secret" not in Path("seen").read_text()


def test_an_overrun_is_cut():
    run = tacbench.run(lambda docset, limit: ["a b c d e", "f g h i j"], tacbench.load_corpus("c.jsonl"))
    assert set(run.summaries.values()) == {"a b c d e\nf g h"}


def test_an_edited_function_is_run_afresh():
    corpus = tacbench.load_corpus("c.jsonl")
    for word in ("old", "new"):
        Path("edited.py").write_text(f"def f(docset, limit): return '{word}'")
        assert set(tacbench.run("edited.py:f", corpus, output="run.jsonl").summaries.values()) == {word}


@pytest.mark.parametrize("trains_on_itself", [False, True])
def test_a_learner_never_sees_the_references_that_score_it(trains_on_itself):
    @tacbench.trainable
    def memorise(examples):
        return lambda docset, limit: " ".join(text[-2] for _, (text,) in examples)

    corpus = tacbench.load_corpus("c.jsonl")
    run = tacbench.run(memorise, corpus, train=[corpus] * trains_on_itself)
    for key, learned in run.summaries.items():
        assert key.topic[1] not in learned
        assert len(learned.split()) >= 4


@pytest.mark.parametrize(
    ("system", "cause"),
    [
        ("leed", "unknown system 'leed'"),
        ("hmm,stats=3", "no option stats; it has states"),
        ("hmm,states=many", "states must be a whole number"),
        ("absent.py:f", "absent.py: No such file"),
        ("mine.py:absent", "no function named 'absent'"),
        ("absent:f", "no module named 'absent'"),
        ("cmd:absent-program", "no such program"),
    ],
)
def test_a_bad_system_is_named(cli, system, cause):
    assert cause in cli("run", "c.jsonl", "-s", system, "-o", "run.jsonl", status=2).err


def test_an_input_is_never_overwritten(cli):
    before = Path("c.jsonl").read_bytes()
    assert "would be overwritten" in cli("run", "c.jsonl", "-s", "lead", "-o", "c.jsonl", status=2).err
    assert Path("c.jsonl").read_bytes() == before


def test_the_whole_of_an_overrun_is_kept_for_the_gate():
    run = tacbench.run(lambda docset, limit: "word " * 9, tacbench.load_corpus("c.jsonl"), output="run.jsonl")
    assert run.uncut[Key("t0")].split() == ["word"] * 9
    assert tacbench.load_run("run.jsonl").uncut == run.uncut


def test_a_plain_run_imports_only_what_it_uses():
    command = [sys.executable, "-X", "importtime", "-m", "tacbench", "run", "c.jsonl", "-s", "lead", "-o", "run.jsonl"]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "tacbench.runner.runs" in imported
    assert not imported & {"asyncio", "cloudpickle", "jinja2", "openai", "pandas", "psutil"}
