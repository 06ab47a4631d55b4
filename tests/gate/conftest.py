from pathlib import Path

import pytest
from support.harbour import HARBOURS, harbour_corpus, summary

import tacbench
from tacbench.model import Key, Run


class Gate:
    """Checks runs on twenty short articles with no references. A run is given as its changes, by topic."""

    def __init__(self, topics=HARBOURS):
        self.topics = topics
        self.corpus = harbour_corpus(topics)

    def run(self, changes=None, wording=0):
        texts = {name: summary(name, wording) for name in self.topics}
        return Run(
            "run", {Key(name): (changes or {}).get(name, "{}").replace("{}", text) for name, text in texts.items()}
        )

    def accept(self, changes=None, accept=True):
        return tacbench.check(self.corpus, self.run(changes), "baseline.json", accept=accept)

    def check(self, changes=None, wording=0, **options):
        return tacbench.check(self.corpus, self.run(changes, wording), "baseline.json", **options)


@pytest.fixture
def gate_on(here):
    return Gate


@pytest.fixture
def gate(here):
    """With the checks alone, since `grounding` may prefer either wording."""
    Path("pyproject.toml").write_text("[tool.tacbench]\nmetrics.grounding = 'off'\n")
    gate = Gate()
    gate.accept()
    return gate
