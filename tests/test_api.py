"""The public names, and the page that lists them."""

import inspect
import pydoc
import re
import subprocess
import sys
from pathlib import Path

import pytest

import tacbench

PAGE = (Path(__file__).parents[1] / "docs" / "api.md").read_text("utf-8")
SECTIONS = dict(re.findall(r"^### (\w+)\n(.*?)(?=^#|\Z)", PAGE, re.MULTILINE | re.DOTALL))
FUNCTIONS = [(name, getattr(tacbench, name)) for name in tacbench.__all__ if name.islower()]
METHODS = [each for each in vars(tacbench.Results).items() if inspect.isfunction(each[1]) and each[0][0] != "_"]


def test_dir_help_and_the_page_have_every_name():
    shown = pydoc.render_doc(tacbench, renderer=pydoc.plaintext)
    assert set(SECTIONS) == set(tacbench.__all__) == set(dir(tacbench)) - {"__version__"}
    assert [name for name in tacbench.__all__ if f"{name}(" not in shown] == []


@pytest.mark.parametrize(("name", "function"), FUNCTIONS + METHODS)
def test_the_page_has_each_functions_arguments_and_defaults(name, function):
    def parameters(function):
        found = inspect.signature(function).parameters.values()
        return [(each.name, each.kind, each.default) for each in found if each.name != "self"]

    written = re.search(rf"`{name}\((.*?)\)`", SECTIONS.get(name, SECTIONS["Results"]))[1]
    assert parameters(eval(f"lambda {written}: None")) == parameters(function)


def test_the_page_has_every_scoring_option():
    assert [
        name for name in tacbench.ScoringOptions.__annotations__ if f"`{name}`" not in SECTIONS["ScoringOptions"]
    ] == []


def test_scoring_a_pair_imports_no_heavy_library(here):
    Path("s.txt").write_text("The cat sat.\n")
    command = [sys.executable, "-X", "importtime", "-m", "tacbench", "score", "s.txt", "-r", "s.txt"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in done.stderr.splitlines()}
    assert "numpy" in imported
    assert imported.isdisjoint({"jinja2", "lxml", "nltk", "pandas", "scipy", "sklearn", "torch"})
