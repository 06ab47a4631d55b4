"""Runs each page's `sh` and `python` examples in order. A Python block that opens with a file's name is that file."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = {str(path.relative_to(ROOT)): path for path in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]}


def examples(page):
    return re.findall(r"^```(sh|python)\n(.*?)^```$", PAGES[page].read_text("utf-8"), re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", list(filter(examples, PAGES)))
def test_examples_run(here, page):
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for language, code in examples(page):
        if name := re.match(r"# (\S+\.py)\n", code):
            Path(name[1]).write_text(code)
            continue
        command = ["sh", "-ec", code] if language == "sh" else [sys.executable, "-c", code]
        done = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, f"{code}\n{done.stdout}\n{done.stderr}"


def test_links_lead_somewhere():
    links = [
        (path, link) for path in PAGES.values() for link in re.findall(r"\]\(([^):#]+)[)#]", path.read_text("utf-8"))
    ]
    assert links
    assert [link for path, link in links if not (path.parent / link).exists()] == []
