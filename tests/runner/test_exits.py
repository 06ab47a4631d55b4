import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from support.building import write_jsonl
from support.processes import TACBENCH, is_gone, lines, shell, wait_until

import tacbench

CHECK = "tacbench check c.jsonl --baseline a.json"
NOTE_PID = "open('pids', 'a').write(f'{child.pid}\\n')"


@pytest.fixture(autouse=True)
def accepted(project):
    corpus = tacbench.load_corpus("c.jsonl")
    tacbench.check(corpus, tacbench.run("lead", corpus), "a.json", accept=True)


@pytest.mark.parametrize(
    ("redirection", "status"),
    [("> /dev/full", 2), ("| true", 0), (">&-", 0), ("2> /dev/full", 0), ("2>&1 | true", 0), ("--help | true", 0)],
)
def test_a_stream_that_fails_is_no_regression(redirection, status):
    if "full" in redirection and not Path("/dev/full").exists():
        pytest.skip("this system has no /dev/full")
    done = shell(f"{CHECK} -s lead {redirection}")
    assert done.returncode == status
    assert ("standard output: No space left" in done.stderr) == (status == 2)


def test_a_full_disk_is_named_and_what_was_saved_resumes():
    run = "tacbench run demo -s long.py:f -o run.jsonl"
    Path("long.py").write_text(
        "def f(docset, limit):\n    print('called', file=open('calls', 'a'))\n    return 'x' * 600"
    )
    done = shell(f"ulimit -f 4; {run}")
    assert (done.returncode, done.stderr) == (2, "tacbench: run.jsonl.partial: File too large\n")
    assert shell(f"{run} --resume").returncode == 0
    assert len(lines("calls")) == 20 + 1


def test_an_output_that_cannot_be_written_is_refused_first():
    Path("locked").mkdir(mode=0)
    done = shell(f"{CHECK} -s mine.py:first --junit locked/junit.xml", as_ordinary_user=True)
    Path("locked").chmod(0o700)
    assert (done.returncode, done.stderr) == (2, "tacbench: locked/junit.xml: Permission denied\n")


def test_a_read_only_folder_only_loses_saved_work(here):
    Path("quiet.py").write_text("def f(docset, limit): return [each.text for each in docset.sentences]")
    here.chmod(0o500)
    done = shell(f"{CHECK} -s quiet.py:f", as_ordinary_user=True)
    here.chmod(0o700)
    assert done.returncode == 0
    assert "not saved for --resume" in done.stderr


@pytest.mark.parametrize(
    ("arguments", "status"),
    [(["-s", "mine.py:raises"], 3), (["-s", "lead", "--word-limit", 5], 2), (["--no-such-option"], 2)],
)
def test_an_old_junit_file_does_not_outlive_an_error(cli, arguments, status):
    check = ["check", "c.jsonl", "--baseline", "a.json", "--junit", "junit.xml"]
    cli(*check, "-s", "lead")
    assert Path("junit.xml").exists()
    cli(*check, *arguments, status=status)
    assert not Path("junit.xml").exists() or "<error " in Path("junit.xml").read_text()


@pytest.mark.parametrize(
    "code",
    [
        "def f(docset, limit): os._exit(0)",
        "def f(docset, limit): os._exit(1)",
        "def f(docset, limit): os.kill(os.getpid(), 9)",
        "def f(docset, limit): sys.exit(0)",
        "def f(docset, limit): raise GeneratorExit",
        "async def f(docset, limit): raise asyncio.CancelledError",
        "async def f(docset, limit): sys.exit(0)",
        "os._exit(0)",
        "raise asyncio.CancelledError",
        "@tacbench.trainable\ndef f(examples): os._exit(0)",
    ],
)
def test_however_a_system_ends_it_has_failed(cli, code):
    Path("ends.py").write_text(f"import asyncio, os, sys, tacbench\n{code}")
    message = cli("check", "c.jsonl", "--baseline", "a.json", "-s", "ends.py:f", status=3).err
    assert message.startswith("tacbench: ")
    assert "event_loop.py" not in message


def test_an_exit_handler_cannot_undo_a_regression(cli):
    Path("ends.py").write_text("import atexit, os\natexit.register(os._exit, 0)\ndef f(docset, limit): return ''")
    cli("check", "c.jsonl", "--baseline", "a.json", "-s", "ends.py:f", status=1)


def test_a_fault_of_ours_is_no_regression():
    code = "import tacbench.cli, tacbench.runner.runs as runs; runs.run = None; tacbench.cli.main()"
    command = [sys.executable, "-c", code, "run", "c.jsonl", "-s", "lead", "-o", "run.jsonl"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, len(done.stderr.splitlines())) == (4, 1)


def test_a_command_is_done_when_it_exits(cli):
    write_jsonl("big.jsonl", [{"topic": "t", "documents": ["Owls hunt. " * 9_000]}])
    Path("leaves.py").write_text(
        f"import subprocess\nchild = subprocess.Popen(['sleep', '999'])\n{NOTE_PID}\nprint('A')"
    )
    cli("run", "big.jsonl", "-s", f"cmd:{sys.executable} leaves.py", "-o", "run.jsonl")
    wait_until(lambda: is_gone(*lines("pids")))


@pytest.mark.parametrize(("ending", "options", "status"), [("os._exit(1)", ["-j2"], 3), ("return 'Done.'", [], 0)])
def test_a_lasting_child_holds_nothing_up(cli, ending, options, status):
    Path("forks.py").write_text(
        "import multiprocessing, os, time\n"
        "def f(docset, limit):\n"
        "    child = multiprocessing.get_context('fork').Process(target=time.sleep, args=[999])\n"
        f"    child.start(); {NOTE_PID}; {ending}"
    )
    cli("run", "c.jsonl", "-s", "forks.py:f", "-o", "run.jsonl", *options, status=status)
    assert len(lines("pids")) == 6
    wait_until(lambda: all(map(is_gone, lines("pids"))))


def test_a_table_is_shown_where_the_terminal_will_not_give_its_size():
    refuse = "import os\ndef refuse(*_): raise ValueError('bad file descriptor')\nos.get_terminal_size = refuse"
    command = [TACBENCH[0], "-c", f"{refuse}\nimport tacbench.cli; tacbench.cli.main()"]
    ours, theirs = pty.openpty()
    done = subprocess.run([*command, "leaderboard", "c.jsonl", "-s", "lead"], stdout=theirs, timeout=60)
    os.close(theirs)
    with os.fdopen(ours, "rb") as terminal:
        assert (done.returncode, b"lead" in terminal.read1()) == (0, True)


@pytest.mark.parametrize("stream", ["sys.stdout.buffer", "sys.stdout.detach()"])
def test_a_system_that_rewraps_standard_output_silences_nothing(cli, stream):
    Path("wraps.py").write_text(
        f"import io, sys\nsys.stdout = io.TextIOWrapper({stream})\nf = lambda docset, limit: ''"
    )
    assert "Regression" in cli("check", "c.jsonl", "--baseline", "a.json", "-s", "wraps.py:f", status=1).err
