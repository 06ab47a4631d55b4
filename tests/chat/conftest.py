import os

import pytest
from support.building import module, write_jsonl
from support.stand_in import serving

import tacbench
from tacbench import retrying


@pytest.fixture(autouse=True)
def short_pauses(monkeypatch):
    monkeypatch.setattr(retrying, "_FIRST_PAUSE", 0.001)


@pytest.fixture
def server(monkeypatch):
    """A stand-in, which the environment names as the default server, with a key."""
    module("openai")
    for name in [name for name in os.environ if name.startswith("OPENAI_")]:
        monkeypatch.delenv(name)
    with serving() as stand_in:
        monkeypatch.setenv("OPENAI_BASE_URL", stand_in.url)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
        yield stand_in


@pytest.fixture
def corpus(here):
    """Six topics, also in c.jsonl."""
    rows = [
        {"topic": f"t{n}", "documents": [f"Story {n} is here. More."], "references": ["Hidden owls."], "word_limit": 8}
        for n in range(6)
    ]
    return tacbench.load_corpus(write_jsonl("c.jsonl", rows))
