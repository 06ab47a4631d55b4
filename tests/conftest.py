import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import tacbench

pytest_plugins = ["pytester"]


@pytest.fixture(autouse=True)
def empty_cache(tmp_path_factory, monkeypatch):
    """No test sees another's cached scores, or the user's."""
    monkeypatch.setenv("TACBENCH_CACHE", str(tmp_path_factory.mktemp("cache")))


@pytest.fixture(scope="session")
def data():
    """The folder of licensed evaluation data."""
    folder = os.environ.get("TACBENCH_DATA")
    if not folder:
        pytest.skip("TACBENCH_DATA is not set; it names the folder of licensed TAC and DUC data")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def tac2010(data):
    return tacbench.load_corpus(data / "tac2010")


@pytest.fixture(scope="session")
def demo_runs(demo):
    return {name: tacbench.run(name, demo) for name in ("lead", "mead", "lexrank")}


@pytest.fixture(scope="session")
def demo():
    return tacbench.load_corpus()


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working directory."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


class Finished(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(here):
    """Runs the command as a user does, in an empty folder. No input may ever give a traceback of ours."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, "-P", "-m", "tacbench", *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300, **options)
        assert done.returncode == status, done.stderr
        assert status == 3 or "Traceback" not in done.stderr
        return Finished(done.returncode, done.stdout, done.stderr)

    return run
