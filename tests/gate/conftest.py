from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from support.harbour import HARBOURS, harbour_corpus, summary

import tacbench
from tacbench.corpus.documents import plain_document
from tacbench.model import Corpus, Entry, Key, Run


@dataclass
class Gate:
    """Checks runs on a corpus with no references. A run is its changes by topic, with {} for the usual text."""

    corpus: Corpus
    wordings: list[dict[str, str]]

    def run(self, changes=None, wording=0):
        texts = self.wordings[wording].items()
        return Run("run", {Key(name): (changes or {}).get(name, "{}").replace("{}", text) for name, text in texts})

    def accept(self, changes=None, accept=True, wording=0):
        return tacbench.check(self.corpus, self.run(changes, wording), "baseline.json", accept=accept)

    def check(self, changes=None, wording=0, **options):
        return tacbench.check(self.corpus, self.run(changes, wording), "baseline.json", **options)

    def failing(self, changes=None, wording=0, **options):
        """Gives the kinds of fault that fail some summary by themselves."""
        verdict = self.check(changes, wording, **options)
        return {str(fault.kind) for review in verdict.reviews for fault in review.failing}

    def configure(self, lines):
        Path("pyproject.toml").write_text(f"[tool.tacbench]\n{lines}", "utf-8")

    def change_entry(self, topic, **fields):
        entry = replace(self.corpus.entries[Key(topic)], **fields)
        self.corpus = replace(self.corpus, entries={**self.corpus.entries, entry.key: entry})


@pytest.fixture
def gate_on(here):
    """Makes a gate on the story of the harbour, set in some towns. Wording 1 rewrites it, as sampling would."""
    return lambda towns=HARBOURS: Gate(harbour_corpus(towns), [{t: summary(t, each) for t in towns} for each in (0, 1)])


@pytest.fixture
def gate(gate_on):
    gate = gate_on()
    gate.accept()
    return gate


@pytest.fixture
def gate_of(here):
    """Makes a gate that has accepted one summary of one source, under the topics t0, t1 and so on."""

    def make(source, accepted, topics=3):
        keys = [Key(f"t{number}") for number in range(topics)]
        corpus = Corpus("corpus", {key: Entry(key, (), lambda: (plain_document("source", source),)) for key in keys})
        gate = Gate(corpus, [{key.topic: accepted for key in keys}])
        gate.accept()
        return gate

    return make
