import signal
import subprocess
import sys
from pathlib import Path

import pytest
from support.processes import is_gone, lines, wait_until

pytestmark = pytest.mark.usefixtures("project")
RUN = ["run", "c.jsonl", "-s", "mine.py:first", "-o"]


def stalled_run(*options):
    """A run that has saved its first topics, and is stuck on t3."""
    Path("stall").touch()
    process = subprocess.Popen(
        [sys.executable, "-m", "tacbench", *RUN, "run.jsonl", *options], stderr=subprocess.DEVNULL
    )
    wait_until(lambda: lines("pids") and len(lines("run.jsonl.partial")) >= (6 if options else 4))
    return process


@pytest.mark.parametrize(
    ("stop", "options"),
    [(signal.SIGKILL, []), (signal.SIGKILL, ["-j2"]), (signal.SIGINT, ["-j2"]), (signal.SIGTERM, [])],
)
def test_a_killed_run_resumes_to_the_same_bytes(cli, stop, options):
    cli(*RUN, "whole.jsonl")
    process = stalled_run(*options)
    process.send_signal(stop)
    assert process.wait(30) != 0
    wait_until(lambda: all(map(is_gone, set(lines("pids")))))
    assert not Path("run.jsonl").exists()
    for name in ("stall", "calls"):
        Path(name).unlink()
    cli(*RUN, "run.jsonl", "--resume")
    assert lines("calls") == (["t3"] if options else ["t3", "t4", "t5"])
    assert Path("run.jsonl").read_bytes() == Path("whole.jsonl").read_bytes()
    assert not Path("run.jsonl.partial").exists()


def test_resuming_refuses_changes_and_nothing_is_reused_unasked(cli):
    process = stalled_run()
    process.kill()
    process.wait()
    wait_until(lambda: is_gone(lines("pids")[0]))
    Path("stall").unlink()
    Path("other.jsonl").write_text(Path("c.jsonl").read_text().replace("More", "Less"))
    for corpus, system, changed in [
        ("other.jsonl", "mine.py:first", "corpus"),
        ("c.jsonl", "mine.py:flaky", "system"),
        ("c.jsonl", "mine.py:first,prefix=X", "options"),
    ]:
        assert f"changed: {changed}" in cli("run", corpus, "-s", system, "-o", "run.jsonl", "--resume", status=2).err
    Path("calls").unlink()
    cli(*RUN, "run.jsonl")
    assert len(lines("calls")) == 6


@pytest.mark.parametrize(
    ("function", "options", "cause"),
    [
        ("raises", [], 'mine.py", line'),
        ("raises", ["-j2"], "else 1 / 0"),
        ("wrong_type", [], "returned NoneType"),
        ("crashes", ["-j2"], "its process died"),
        ("hangs", ["--timeout", 3], "timed out after 3 s"),
    ],
)
def test_a_failure_is_named_and_costs_only_its_topic(cli, function, options, cause):
    Path("run.jsonl").write_text("the last complete run")
    message = cli("run", "c.jsonl", "-s", f"mine.py:{function}", "-o", "run.jsonl", *options, status=3).err
    assert f"mine.py:{function} failed on t1-A" in message
    assert cause in message
    assert "runner" not in message
    assert len(lines("run.jsonl.partial")) == 1 + 5
    assert Path("run.jsonl").read_text() == "the last complete run"
    assert len(lines("pids")) == 2 * (function == "hangs")
    wait_until(lambda: all(map(is_gone, lines("pids"))))


def test_retries(cli):
    cli("run", "c.jsonl", "-s", "mine.py:flaky", "-o", "run.jsonl", "--retries", 1)
    assert (lines("failed"), len(lines("run.jsonl"))) == (["once"], 1 + 6)
