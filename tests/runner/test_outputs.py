import json
import os
import stat
from pathlib import Path

import pytest
from support.processes import everything_written, lines, shell

import tacbench

pytestmark = pytest.mark.usefixtures("project")


@pytest.fixture
def inputs(project):
    corpus = tacbench.load_corpus("c.jsonl")
    for name in ("lead", "old"):
        tacbench.run("lead", corpus, name=name, output=f"runs/{name}.jsonl")
    Path("texts").mkdir()
    Path("texts/1.txt").write_text("Owls hunt.")
    Path("a.toml").write_text("")
    Path("pyproject.toml").write_text("")
    Path("prompt.txt").write_text("Be brief.")
    Path("helper.py").write_text("")
    Path("lazy.py").write_text("def f(docset, limit):\n    import helper\ndef m(summary): return 1")
    Path("link.html").symlink_to("c.jsonl")
    Path("hard.html").hardlink_to("c.jsonl")


@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize(
    "command",
    [
        "leaderboard c.jsonl -s lead --run other=runs/lead.jsonl --save-runs runs",
        "leaderboard c.jsonl --run runs --per-topic runs/old.jsonl",
        "leaderboard c.jsonl --run runs --html runs/old.jsonl",
        "score texts -r texts --per-topic texts/1.txt",
        "leaderboard c.jsonl -s mine.py:first --html mine.py",
        "leaderboard c.jsonl -s mine:first --html ./runs/../mine.py",
        "leaderboard c.jsonl -s lead --html link.html",
        "leaderboard c.jsonl -s lead --html hard.html",
        "leaderboard c.jsonl -s lead -m rouge-1,lazy.py:m --html lazy.py",
        "leaderboard c.jsonl -s lead --html both --per-topic ./both",
        "leaderboard c.jsonl -s lead --html new --save-runs new",
        "check c.jsonl -s mine.py:first --baseline a.json --accept --junit mine.py",
        "check c.jsonl -s lead --baseline a.json --accept --junit a.json",
        "check c.jsonl -s lead --baseline a.json --accept --junit pyproject.toml",
        "check c.jsonl -s lead --baseline c.jsonl --accept",
        "run c.jsonl -s lead --aspects a.toml -o a.toml",
        "run c.jsonl -s lazy.py:f -o helper.py",
        "run c.jsonl -s mine.py:first,prefix=prompt.txt -o prompt.txt",
        "run c.jsonl -s 'cmd:cat prompt.txt' -o prompt.txt",
        "run c.jsonl -s lead -o prompt.txt >> prompt.txt",
        "train c.jsonl -s hmm -o c.jsonl",
        "convert c.jsonl -o c.jsonl",
    ],
)
def test_a_clash_is_refused_before_any_work(command):
    before = everything_written()
    done = shell(f"tacbench {command}")
    assert done.returncode == 2
    assert any(cause in done.stderr for cause in ("overwrit", "is also where", "cannot be written as"))
    assert everything_written() == before


@pytest.mark.usefixtures("inputs")
def test_a_report_in_an_input_folder_may_be_written_again(cli):
    for _ in range(2):
        cli("leaderboard", "c.jsonl", "--run", "runs", "--html", "runs/page.html")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-o lead.csv", "cannot be written as .csv"),
        ("-o lead.parquet.gz", "cannot be written as .parquet"),
        (f"-o {'x' * 300}", "File name too long"),
        ("-o loop", "Too many levels of symbolic links"),
        ("-o c.jsonl/run.jsonl", "Not a directory"),
        ("-o .", "is a folder"),
        ("-o run.jsonl -s '~no-such-user/mine.py:f'", "No such file"),
        ("-o run.jsonl --name $'caf\\xe9'", "is not UTF-8"),
    ],
)
def test_a_bad_name_is_refused_before_any_work(arguments, cause):
    Path("loop").symlink_to("loop")
    done = shell(f"tacbench run c.jsonl -s mine.py:first {arguments}")
    assert (done.returncode, lines("calls")) == (2, [])
    assert cause in done.stderr


def test_a_long_command_is_not_taken_for_a_path(cli):
    for _ in range(2):
        cli("run", "c.jsonl", "-s", f"cmd:echo {'x' * 300} Summary: none", "-o", "run.jsonl")


@pytest.mark.parametrize("output", ["/dev/stdout", "link"])
def test_a_run_is_appended_to_a_stream(output):
    Path("link").symlink_to("/dev/fd/1")
    Path("job.log").write_text("earlier\n")
    assert shell(f"tacbench run c.jsonl -s mine.py:first -o {output} >> job.log").returncode == 0
    earlier, *run = lines("job.log")
    assert (earlier, [json.loads(line).get("topic") for line in run[:2]], len(run)) == ("earlier", [None, "t0"], 7)


@pytest.mark.parametrize("options", [[], ["-j2"]])
def test_paths_mean_the_folder_where_the_command_was_typed(cli, options):
    Path("elsewhere/deeper").mkdir(parents=True)
    Path("elsewhere/run.jsonl").write_text("not ours")
    Path("elsewhere/word").write_text("Found.")
    Path("moves.py").write_text("import os\nos.chdir('elsewhere')\ndef f(docset, limit): return open('word').read()")
    cli("run", "c.jsonl", "-s", "moves.py:f", "-o", "run.jsonl", *options)
    cli("leaderboard", "c.jsonl", "-s", "moves.py:f", "-s", "mine.py:first", "--per-topic", "s.csv", *options)
    assert set(tacbench.load_run("run.jsonl").summaries.values()) == {"Found."}
    assert (lines("elsewhere/run.jsonl"), Path("s.csv").exists()) == (["not ours"], True)


def test_a_function_from_python_does_not_move_its_caller(here):
    tacbench.run(lambda docset, limit: os.chdir("/") or "Done.", tacbench.load_corpus("c.jsonl"), output="run.jsonl")
    assert (Path.cwd(), len(lines(here / "run.jsonl"))) == (here, 7)


def test_a_replaced_file_keeps_its_mode(cli):
    accept = ["check", "c.jsonl", "-s", "lead", "--baseline", "accepted.json", "--accept"]
    cli(*accept)
    Path("accepted.json").chmod(0o600)
    cli(*accept)
    assert stat.S_IMODE(Path("accepted.json").stat().st_mode) == 0o600


def test_a_secret_is_in_no_message_or_file(cli):
    Path("keyed.py").write_text(
        "def f(docset, limit, api_key): return 'Right.' if len(api_key) == 9 else 'Wrong.'\n"
        "def g(docset, limit, api_key): raise PermissionError(f'bad key {api_key}')"
    )
    systems = ["-s", "keyed.py:f,api_key=Zq-123456", "-s", "cmd:sh -c 'echo Done.' --token Zq-123456"]
    shown = [
        cli("leaderboard", "c.jsonl", *systems, "--html", "p.html", "--save-runs", "runs", "--baseline", systems[1]),
        cli("check", "c.jsonl", *systems[:2], "--baseline", "a.json", "--accept", "--junit", "junit.xml"),
        cli("run", "c.jsonl", "-s", "keyed.py:g,api_key=Zq-123456", "-o", "run.jsonl", status=3),
        cli("run", "c.jsonl", "-s", "keyed.py:g,apikey=Zq-123456", "-o", "run.jsonl", status=2),
        cli("run", "c.jsonl", "-s", "cmd:absent --password Zq-123456", "-o", "run.jsonl", status=2),
    ]
    assert "123456" not in repr([shown, everything_written()])
    assert "bad key ***" in shown[2].err
    (run,) = (run for run in tacbench.load_runs("runs") if run.options)
    assert (run.name, run.options) == ("keyed.py:f,api_key=***", {"api_key": "***"})
    assert set(run.summaries.values()) == {"Right."}
