"""Scoring for the gate: the choice of metrics, and scoring no summary that need not be."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from tacbench.errors import InputError, UnscorableError
from tacbench.gate.baseline import Baseline
from tacbench.gate.changes import Opinions
from tacbench.gate.score_rules import Paired
from tacbench.metrics.catalog import find_metrics
from tacbench.metrics.grounding.metric import Grounding
from tacbench.metrics.metric import Evidence, Needs
from tacbench.metrics.remarks import remark_notes
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Key, Run
from tacbench.results.summaries import CorpusItems, cut_run

ACCEPTED, CURRENT = "accepted", "current"

_Summary = tuple[str, Key]  # its run and key


def gate_scorer(scorer: Scorer, corpus: Corpus) -> Scorer:
    """The metrics asked for or else the defaults, and `grounding` wherever there are documents."""
    fitted = scorer.for_corpus(corpus)
    if not corpus.has_documents:
        return fitted
    grounding = {} if Grounding.name in fitted.metrics else find_metrics(Grounding.name, {})
    return replace(fitted, metrics={**fitted.metrics, **grounding})


def settings_of(scorer: Scorer) -> dict[str, Any]:
    """What a baseline records of the user's choices."""
    return scorer.choices | {"metrics": sorted(scorer.metrics.keys() - {Grounding.name})}


@dataclass(frozen=True)
class Ledger:
    """The headline scores of the two runs' summaries, filled in as they come to be known."""

    corpus: Corpus
    scorer: Scorer
    summaries: Mapping[str, Mapping[Key, str]]
    notes: list[str] = field(default_factory=list)
    _scores: dict[str, dict[_Summary, float]] = field(default_factory=dict)
    _evidence: dict[str, dict[_Summary, Sequence[Evidence]]] = field(default_factory=dict)

    def measure(self, name: str) -> str:
        return self.scorer.measure_of(self.scorer.metrics[name], self.corpus.is_cut)

    @property
    def signatures(self) -> dict[str, str]:
        """Those of the costly metrics, whose stored scores are worth using again."""
        return {
            name: f"{metric.signature}|{self.measure(name)}"
            for name, metric in sorted(self.scorer.metrics.items())
            if metric.is_slow or Needs.DOCUMENTS in metric.needs
        }

    def recall(self, baseline: Baseline, unchanged: Collection[Key]) -> None:
        """Takes stored scores, but only for unchanged summaries, which cancel out of every difference."""
        for name, signature in self.signatures.items():
            if baseline.signatures.get(name) == signature:
                stored = {(ACCEPTED, key): baseline.docsets[key].scores.get(name) for key in unchanged}
                self._of(name).update({summary: score for summary, score in stored.items() if score is not None})

    def take_grounding(self, run: str, scores: Mapping[Key, float]) -> None:
        """Takes the scores that the checks of fact worked out on their way."""
        if isinstance(self.scorer.metrics.get(Grounding.name), Grounding):
            self._of(Grounding.name).update({(run, key): score for key, score in scores.items()})

    def fill(self, names: Collection[str]) -> None:
        """Scores what these metrics lack. Those that lack the same summaries do it together."""
        everything = [(run, key) for run, summaries in self.summaries.items() for key in summaries]
        lacking: dict[tuple[_Summary, ...], list[str]] = {}
        for name in names:
            known = self._of(name)
            lacking.setdefault(tuple(each for each in everything if each not in known), []).append(name)
        for summaries, alike in lacking.items():
            if summaries:
                self._score(summaries, alike)

    def opinions(self, keys: Collection[Key]) -> dict[Key, Opinions]:
        """What the first metric that holds sentences against the documents made of both summaries."""
        for name, evidence in self._evidence.items():
            if name != Grounding.name and Needs.DOCUMENTS in self.scorer.metrics[name].needs and evidence:
                return {key: (evidence.get((ACCEPTED, key), ()), evidence.get((CURRENT, key), ())) for key in keys}
        return {}

    def scores_of(self, run: str, key: Key) -> dict[str, float]:
        scores = {name: of_metric[run, key] for name, of_metric in self._scores.items()}
        return {name: score for name, score in scores.items() if not math.isnan(score)}

    def paired(self, name: str) -> Paired:
        """A summary that is not among the current ones is unchanged."""
        scores, keys = self._of(name), self.corpus.entries
        old = [scores.get((ACCEPTED, key), math.nan) for key in keys]
        new = [scores.get((CURRENT, key), was) for key, was in zip(keys, old, strict=True)]
        return Paired(self.scorer.metrics[name], self.measure(name), np.array(old), np.array(new))

    def _of(self, name: str) -> dict[_Summary, float]:
        return self._scores.setdefault(name, {})

    def _score(self, summaries: Sequence[_Summary], names: Sequence[str]) -> None:
        runs = [
            Run(name, {key: self.summaries[run][key] for run, key in summaries if run == name})
            for name in self.summaries
        ]
        items = CorpusItems(self.corpus).of_runs(runs, [cut_run(run, self.corpus) for run in runs])
        metrics = {name: self.scorer.metrics[name] for name in names}
        try:
            found = replace(self.scorer, metrics=metrics).score(items)
        except UnscorableError as error:
            place = f"the {items.runs[error.item]} run, {items.keys[error.item]}"
            raise InputError(f"{place}: {error.cause}") from error.__cause__
        scored = list(zip(items.runs, items.keys, strict=True))
        for name, scores in found.items():
            headline = scores.values[:, metrics[name].measures.index(self.measure(name))]
            self._of(name).update(zip(scored, headline.tolist(), strict=True))
            self._evidence[name] = {scored[item]: each for item, each in scores.evidence.items()}
        self.notes.extend(note for note in remark_notes(found, items.runs) if not note.startswith(ACCEPTED))
