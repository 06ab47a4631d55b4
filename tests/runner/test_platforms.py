"""Nothing forks without exec, as macOS requires, or needs what Windows lacks."""

import os
import sys
from pathlib import Path

import pytest
from support.processes import is_gone, lines, wait_until

from tacbench.user_code.specs import split_command

AS_ON_WINDOWS = """
import os, subprocess

del os.fork, os.killpg, os.setsid, os.sched_getaffinity
start = subprocess.Popen.__init__

def without_posix(self, *arguments, pass_fds=(), preexec_fn=None, start_new_session=False, **options):
    assert not pass_fds and not preexec_fn
    start(self, *arguments, **options)

subprocess.Popen.__init__ = without_posix
print("Python's start-up may print, too.", flush=True)
"""


@pytest.fixture
def tacbench(cli, project):
    Path("site").mkdir()
    Path("site/sitecustomize.py").write_text(AS_ON_WINDOWS)
    environment = os.environ | {"PYTHONPATH": str(project / "site")}
    return lambda *arguments, status=0: cli(*arguments, status=status, env=environment)


def test_commands_jobs_and_metrics_run_in_workers(tacbench):
    Path("one.py").write_text("one = lambda summary: 1")
    systems = ["-s", "mine.py:first", "-s", f"cmd:{sys.executable} -c pass"]
    assert "1.000" in tacbench("leaderboard", "c.jsonl", *systems, "-m", "one.py:one", "--jobs", 2).out


def test_a_time_out_kills_all_that_a_system_started(tacbench):
    failure = tacbench("run", "c.jsonl", "-s", "mine.py:hangs", "-o", "run.jsonl", "--timeout", 2, status=3).err
    assert "timed out" in failure
    assert len(lines("pids")) == 2
    wait_until(lambda: all(map(is_gone, lines("pids"))))


def test_an_early_exit_cannot_pass_for_success(tacbench):
    Path("ends.py").write_text("import os\nos._exit(0)")
    assert "died" in tacbench("run", "c.jsonl", "-s", "ends.py:f", "-o", "run.jsonl", status=3).err


def test_a_command_keeps_the_backslashes_of_its_paths(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(os, "sep", "\\")
        words = split_command(r'cmd:C:\tools\sum.exe "D:\my files\a.txt"')
    assert words == [r"C:\tools\sum.exe", r"D:\my files\a.txt"]
