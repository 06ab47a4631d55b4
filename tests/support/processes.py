"""Starting the command as a process, and watching what it does."""

import os
import shlex
import subprocess
import sys
import time
from pathlib import Path

import psutil

from support.building import program

TACBENCH = [sys.executable, "-P", "-m", "tacbench"]


def shell(line, as_ordinary_user=False):
    """Runs a line of bash in which `tacbench` is the command. A pipeline's status is its first failure's."""
    is_root = as_ordinary_user and os.geteuid() == 0
    unprivileged = [program("setpriv"), "--bounding-set=-dac_override,-dac_read_search"] if is_root else []
    script = f'set -o pipefail; tacbench() {{ {shlex.join(TACBENCH)} "$@"; }}; {line}'
    done = subprocess.run([*unprivileged, "bash", "-c", script], capture_output=True, errors="replace", timeout=120)
    assert "Traceback" not in done.stderr
    return done


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.05)


def lines(name):
    return Path(name).read_text().splitlines() if Path(name).exists() else []


def is_gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def everything_written():
    """The names and bytes of all files below the working directory."""
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".pyc"}
