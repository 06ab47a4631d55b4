from pathlib import Path

import pytest
from support.building import write_jsonl

SYSTEMS = """
import os, pathlib, signal, subprocess, sys, time

def note(name, text):
    with open(pathlib.Path(__file__).with_name(name), "a") as log:
        print(text, file=log)

def flag(name):
    return pathlib.Path(__file__).with_name(name).exists()

def first(docset, word_limit, prefix=""):
    note("calls", docset.topic)
    print("chatter")
    os.write(1, b"more chatter")
    while docset.topic == "t3" and flag("stall"):
        note("pids", os.getpid())
        time.sleep(0.05)
    return prefix + docset.sentences[0].text

def hangs(docset, word_limit):
    if docset.topic == "t1":
        note("pids", subprocess.Popen([sys.executable, "-c", "import time; time.sleep(300)"]).pid)
        note("pids", os.getpid())
        time.sleep(300)
    return "Done."

def raises(docset, word_limit):
    return "Done." if docset.topic != "t1" else 1 / 0

def crashes(docset, word_limit):
    return "Done." if docset.topic != "t1" else os.kill(os.getpid(), signal.SIGKILL)

def wrong_type(docset, word_limit):
    return "Done." if docset.topic != "t1" else None

def flaky(docset, word_limit):
    if not flag("failed"):
        note("failed", "once")
        raise ConnectionError("try later")
    return "Done."
"""


@pytest.fixture
def project(here):
    """A corpus of six topics, c.jsonl, and a user's systems, mine.py."""
    rows = [
        {
            "topic": f"t{n}",
            "documents": [f"Story {n} is $(here). More."],
            "references": [f"Secret {n}."],
            "word_limit": 8,
        }
        for n in range(6)
    ]
    write_jsonl("c.jsonl", rows)
    Path("mine.py").write_text(SYSTEMS)
    return here
