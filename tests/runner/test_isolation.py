"""Two systems never share modules or saved work."""

import json
import subprocess
import sys
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pytest
from support.processes import TACBENCH, lines, wait_until

import tacbench

pytestmark = pytest.mark.usefixtures("project")

IMPORTS = {
    "at the top": "import helper\ndef f(docset, limit): return helper.WORD",
    "in the function": "def f(docset, limit):\n    from helper import WORD\n    return WORD",
    "by name": "import importlib\ndef f(docset, limit): return importlib.import_module('helper').WORD",
    "from a package": "from parts.words import WORD\ndef f(docset, limit): return WORD",
    "from an added folder": """import sys
sys.path.append(__file__.replace("mine.py", "parts"))
import words
def f(docset, limit): return words.WORD""",
}


def version(folder, code):
    Path(folder, "parts").mkdir(parents=True)
    Path(folder, "mine.py").write_text(code)
    for helper in ("helper.py", "parts/words.py"):
        Path(folder, helper).write_text(f"WORD = {folder!r}")


def said(run):
    return set(run.summaries.values())


@pytest.mark.parametrize(("how", "options"), [*((how, []) for how in IMPORTS), ("in the function", ["-j2"])])
def test_two_versions_each_use_their_own_helper(cli, how, options):
    for folder in ("old", "new"):
        version(folder, IMPORTS[how])
    cli("leaderboard", "c.jsonl", "-s", "old/mine.py:f", "-s", "new/mine.py:f", "--save-runs", "runs", *options)
    assert {run.name: said(run) for run in tacbench.load_runs("runs")} == {
        "old/mine.py:f": {"old"},
        "new/mine.py:f": {"new"},
    }


def test_two_settings_of_one_file_share_no_state(cli):
    Path("memo.py").write_text("memo = {}\ndef f(docset, limit, tag): return memo.setdefault(docset.topic, tag)")
    cli("leaderboard", "c.jsonl", "-s", "memo.py:f,tag=A", "-s", "memo.py:f,tag=B", "--save-runs", "runs")
    assert {run.options["tag"]: said(run) for run in tacbench.load_runs("runs")} == {"A": {"A"}, "B": {"B"}}


def test_the_callers_modules_are_neither_used_nor_changed(monkeypatch):
    for folder in ("old", "new"):
        version(folder, IMPORTS["at the top"])
    monkeypatch.syspath_prepend("old")
    own, search_path = __import__("helper"), list(sys.path)
    assert said(tacbench.run("new/mine.py:f", tacbench.load_corpus("c.jsonl"))) == {"new"}
    assert (sys.modules.pop("helper"), sys.path) == (own, search_path)


def tagged(docset, limit, tag):
    return 1 / 0 if docset.topic == "t5" and not Path("mended").exists() else str(tag)


def closure(tag):
    return lambda docset, limit: tagged(docset, limit, tag)


@dataclass
class Tagger:
    tag: str

    def __call__(self, docset, limit):
        self.calls = getattr(self, "calls", 0) + 1
        return tagged(docset, limit, self.tag)


@pytest.mark.parametrize(
    "make",
    [lambda tag: partial(tagged, tag=tag), lambda tag: partial(tagged, tag={"a": [tag]}), closure, Tagger],
    ids=["partial", "nested", "closure", "object"],
)
def test_a_function_made_with_other_settings_does_not_resume(make):
    run, old = partial(tacbench.run, corpus=tacbench.load_corpus("c.jsonl"), output="run.jsonl"), make("old")
    with pytest.raises(tacbench.SystemFailedError):
        run(old)
    Path("mended").touch()
    with pytest.raises(tacbench.InputError, match="changed: arguments"):
        run(make("new"), resume=True)
    assert len(said(run(old, resume=True))) == 1


def test_another_function_of_the_same_name_is_noted():
    run = partial(tacbench.run, corpus=tacbench.load_corpus("c.jsonl"), output="run.jsonl")
    with pytest.raises(tacbench.SystemFailedError):
        run(lambda docset, limit: tagged(docset, limit, "old"))
    resumed = run(lambda docset, limit: "new", resume=True)
    assert resumed.notes == ("5 summaries were resumed from before a change to its code",)


def test_an_edit_that_was_undone_is_noted_for_the_summaries_that_it_made():
    run = partial(tacbench.run, "edited.py:f", tacbench.load_corpus("c.jsonl"), output="run.jsonl", resume=True)
    first = "import os\ndef f(docset, limit): return 'A' if docset.topic < 't3' or os.stat('mended') else ''"
    for code in (first, first.replace("t3", "t5")):
        Path("edited.py").write_text(code)
        with pytest.raises(tacbench.SystemFailedError):
            run()
    Path("mended").touch()
    Path("edited.py").write_text(first)
    assert run().notes == ("2 summaries were resumed from before a change to edited.py",)


@pytest.mark.parametrize(
    ("system", "edited"),
    [("lazy.py:f", "helper.py"), ("lazy:f", "helper.py"), ("lazy.py:f,prompt=p.txt", "p.txt"), ("cmd", "helper.py")],
)
def test_resuming_names_what_was_edited(cli, system, edited):
    Path("lazy.py").write_text(
        "def f(docset, limit, prompt=''):\n    import helper\n    return helper.say(docset.topic)\n"
        "if __name__ == '__main__':\n    import helper, json\n    print(helper.say(json.loads(input())['topic']))"
    )
    Path("helper.py").write_text("import os\nsay = lambda topic: 'A' if topic < 't5' or os.stat('mended') else ''")
    Path("p.txt").write_text("")
    run = ["run", "c.jsonl", "-s", system.replace("cmd", f"cmd:{sys.executable} lazy.py"), "-o", "run.jsonl"]
    cli(*run, status=3)
    Path("mended").touch()
    Path(edited).write_text(Path(edited).read_text() + "\n# edited")
    note = f"5 summaries were resumed from before a change to {edited}"
    assert note in cli(*run, "--resume").err
    assert note in tacbench.evaluate(tacbench.load_corpus("c.jsonl"), tacbench.load_run("run.jsonl")).notes[0]


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("api_key=old", "api_key=new", True),
        ("stop_token=END", "stop_token=STOP", False),
        ("model_key=llama3-8b", "model_key=llama3-70b", False),
    ],
)
def test_only_a_credential_may_change_before_resuming(old, new, is_same):
    Path("keyed.py").write_text("import os\nf = lambda d, n, **_: 'A' if d.topic < 't5' or os.stat('mended') else ''")
    run = partial(tacbench.run, corpus=tacbench.load_corpus("c.jsonl"), output="run.jsonl", resume=True)
    with pytest.raises(tacbench.SystemFailedError):
        run(f"keyed.py:f,{old}")
    Path("mended").touch()
    with nullcontext() if is_same else pytest.raises(tacbench.InputError, match="cannot resume"):
        assert run(f"keyed.py:f,{new}").notes == ()


def test_masking_merges_no_runs(cli):
    Path("m.py").write_text("def f(docset, limit, **options): return str(len(*options.values()))")
    options = ["stop_token=END", "stop_token=STOP", "api_key=Zq81hunter", "api_key=Zq81hunter2"]
    cli("leaderboard", "c.jsonl", *(f"-sm.py:f,{each}" for each in options), "--save-runs", "runs")
    for name in ("sk-bart", "xai-grok-4"):
        tacbench.run(lambda *_: "A", tacbench.load_corpus("c.jsonl"), name=name, output=f"runs/{name}.jsonl")
    assert {run.name: said(run).pop() for run in tacbench.load_runs("runs")} == {
        "m.py:f,stop_token=END": "3",
        "m.py:f,stop_token=STOP": "4",
        "m.py:f,api_key=***": "10",
        "m.py:f,api_key=*** (2)": "11",
        "sk-bart": "A",
        "xai-grok-4": "A",
    }


def test_a_second_run_cannot_write_to_the_firsts_saved_work(cli):
    Path("slow.py").write_text(
        "import os, time\ndef f(docset, limit, tag):\n"
        "    while tag == 'A' and os.path.exists('stall'): time.sleep(0.05)\n    return tag"
    )
    Path("stall").touch()
    first = subprocess.Popen([*TACBENCH, "run", "c.jsonl", "-s", "slow.py:f,tag=A", "-o", "run.jsonl"])
    try:
        wait_until(lambda: lines("run.jsonl.partial"))
        assert "another run" in cli("run", "c.jsonl", "-s", "slow.py:f,tag=B", "-o", "run.jsonl", status=2).err
    finally:
        Path("stall").unlink()
    assert (first.wait(60), said(tacbench.load_run("run.jsonl"))) == (0, {"A"})


def test_a_header_says_what_a_run_depends_on(cli):
    from importlib.metadata import version

    Path("train.jsonl").write_text(Path("c.jsonl").read_text().replace("Story", "Tale").replace("Secret", "Known"))
    Path("learner.py").write_text("import tacbench\nf = tacbench.trainable(lambda examples: lambda d, n: 'Done.')")
    systems = ["-s", "learner.py:f", "-s", "lead"]
    table = cli("leaderboard", "c.jsonl", *systems, "--train", "train.jsonl", "--save-runs", "runs").out
    assert {run.name: run.trained_on for run in tacbench.load_runs("runs")} == {"learner.py:f": ("train",), "lead": ()}
    assert "Trained on train: learner.py:f." in table
    assert json.loads(lines("runs/lead.jsonl")[0])["versions"] == {"sentencex": version("sentencex")}
