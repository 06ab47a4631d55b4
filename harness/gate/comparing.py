"""Reading and scoring two runs, to compare them. A summary that did not change is scored only if it must be."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from tacbench.corpus.documents import plain_document
from tacbench.errors import InputError, UnscorableError
from tacbench.faults.draft import Original
from tacbench.faults.kinds import FORM
from tacbench.faults.style import SAMPLE, Style, learn_style
from tacbench.faults.survey import form_faults
from tacbench.gate.changes import Change, certain_kinds, compare_versions
from tacbench.gate.means import Paired
from tacbench.gate.versions import SUPPORT, Version
from tacbench.metrics.catalog import find_metrics
from tacbench.metrics.metric import Evidence
from tacbench.metrics.remarks import remark_notes
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Document, Key, Run
from tacbench.results.summaries import CorpusItems, cut_run
from tacbench.workers.spreading import spread_each

_ACCEPTED, _CURRENT = "accepted", "this run"

Texts = Mapping[Key, str]
Known = Mapping[str, Mapping[Key, float]]
"""Scores that need not be found again, by metric and key."""


@dataclass(frozen=True)
class Comparison:
    """Two runs side by side. `compared` are the keys that both have, and `scores` has every metric.

    `usual` has the kinds of fault of form that accepted summaries have too. `notes` say what could not be checked.
    """

    corpus: Corpus
    compared: Sequence[Key]
    changes: Sequence[Change]
    scores: Mapping[str, Paired]
    usual: Collection[str] = ()
    notes: Sequence[str] = ()

    @property
    def current_scores(self) -> Known:
        keys = self.corpus.entries
        return {name: dict(zip(keys, each.new.tolist(), strict=True)) for name, each in self.scores.items()}

    def only(self, keys: Collection[Key]) -> "Comparison":
        """Keeps the changes to these summaries, and takes each of the others as unchanged."""
        is_kept = np.array([key in keys for key in self.corpus.entries])
        scores = {name: each._replace(old=np.where(is_kept, each.old, each.new)) for name, each in self.scores.items()}
        return replace(self, changes=[change for change in self.changes if change.key in keys], scores=scores)


class _Scored(NamedTuple):
    score: float
    evidence: Sequence[Evidence]


_Sheet = dict[str, dict[tuple[str, Key], _Scored]]  # by metric, and by run and key


def compare_runs(corpus: Corpus, accepted: Texts, current: Texts, scorer: Scorer, known: Known) -> Comparison:
    """Scores the runs, and finds the faults that each changed summary gained."""
    changed = {key: text for key, text in current.items() if text != accepted.get(key)}
    runs = {_ACCEPTED: {key: accepted[key] for key in changed if key in accepted}, _CURRENT: changed}
    sheet, notes = score_runs(corpus, runs, scorer)
    unchanged = {key: text for key, text in current.items() if key not in changed}
    steady, _ = score_once(corpus, unchanged, scorer, known)
    findings = sheet | {SUPPORT: sheet.get(SUPPORT, {}) | _against_references(corpus, runs)}

    style = learn_style(list((accepted or current).values())) if changed else Style()

    def versions(key: Key) -> tuple[Key, Version | None, Version]:
        read = partial(_version, key, Original.of(corpus, key), findings)
        return key, read(_ACCEPTED, accepted[key]) if key in accepted else None, read(_CURRENT, changed[key])

    changes = spread_each(partial(_change, style), map(versions, changed), len(changed), summaries_each=2)
    usual = {kind for change in changes for kind in change.had}
    if any(each.finding.kind in FORM for change in changes for each in change.gained):
        for key in list(unchanged)[:SAMPLE]:
            usual |= certain_kinds(form_faults(unchanged[key], Original.of(corpus, key), style))

    def paired(name: str) -> Paired:
        scores = {each: scored.score for each, scored in sheet[name].items()}
        old, new = ([scores.get((run, key), steady[name].get(key, math.nan)) for key in corpus.entries] for run in runs)
        return Paired(
            scorer.metrics[name], scorer.measure_of(scorer.metrics[name], corpus.is_cut), *np.array([old, new])
        )

    notes = [note.replace(" summaries ", " changed summaries ", 1) for note in notes]
    compared = [key for key in current if key in accepted]
    return Comparison(corpus, compared, changes, {name: paired(name) for name in scorer.metrics}, usual, notes)


def _version(key: Key, original: Original, sheet: _Sheet, run: str, text: str) -> Version:
    """Gathers what the metrics found in a summary. Its form is yet to be checked."""
    evidence = {name: each[run, key].evidence for name, each in sheet.items() if (run, key) in each}
    findings = {
        name: sorted((each for claim in claims for each in claim.findings), key=lambda each: each.start)
        for name, claims in evidence.items()
    }
    support = {claim.start: claim for claim in evidence.get(SUPPORT, ())}
    return Version(text, original, [], findings, support)


def _change(style: Style, versions: tuple[Key, Version | None, Version]) -> Change:
    def checked(version: Version) -> Version:
        return replace(version, form=form_faults(version.text, version.original, style))

    key, old, new = versions
    return compare_versions(key, old and checked(old), checked(new))


def score_once(corpus: Corpus, summaries: Texts, scorer: Scorer, known: Known) -> tuple[Known, list[str]]:
    """Gives each metric's scores for one run, and remarks. Metrics that lack the same summaries score them together."""
    lacking: dict[tuple[Key, ...], list[str]] = {}
    for name in scorer.metrics:
        lacking.setdefault(tuple(key for key in summaries if key not in known.get(name, ())), []).append(name)
    scores: dict[str, Mapping[Key, float]] = {}
    notes: list[str] = []
    for keys, names in lacking.items():
        alike = replace(scorer, metrics={name: scorer.metrics[name] for name in names})
        sheet, remarks = score_runs(corpus, {_CURRENT: {key: summaries[key] for key in keys}}, alike)
        notes += remarks
        for name in names:
            stored = {key: score for key, score in known.get(name, {}).items() if key in summaries}
            scores[name] = stored | {key: each.score for (_, key), each in sheet[name].items()}
    return scores, notes


def score_runs(corpus: Corpus, summaries: Mapping[str, Texts], scorer: Scorer) -> tuple[_Sheet, list[str]]:
    """Gives each metric's headline and findings for each summary, and its remarks on the current run."""
    runs = [Run(name, texts) for name, texts in summaries.items()]
    if not (items := CorpusItems(corpus).of_runs(runs, [cut_run(run, corpus) for run in runs])):
        return {name: {} for name in scorer.metrics}, []
    try:
        found = scorer.score(items)
    except UnscorableError as error:
        whose = "the accepted summary" if items.runs[error.item] == _ACCEPTED else "summary"
        raise InputError(f"{whose} {corpus.name_of(items.keys[error.item])}: {error.cause}") from error.__cause__
    sheet: _Sheet = {}
    for name, scores in found.items():
        metric = scorer.metrics[name]
        headlines = scores.values[:, metric.measures.index(scorer.measure_of(metric, corpus.is_cut))].tolist()
        # What a metric finds in a summary that was cut to the limit is what it left out, which every summary does.
        evidence = {} if metric.rewards_length else scores.evidence
        scored = (_Scored(score, evidence.get(item, ())) for item, score in enumerate(headlines))
        sheet[name] = dict(zip(zip(items.runs, items.keys, strict=True), scored, strict=True))
    notes = (note for note in remark_notes(found, items.runs) if not note.startswith(_ACCEPTED))
    return sheet, [note.removeprefix(f"{_CURRENT}: ") for note in notes]


def _against_references(corpus: Corpus, runs: Mapping[str, Texts]) -> dict[tuple[str, Key], _Scored]:
    """Finds what `grounding` makes of edited summaries that have no documents, with references in their place."""
    bare = {key: corpus.entries[key] for key in runs[_ACCEPTED] if not corpus.entries[key].read_documents}
    entries = {
        key: replace(each, read_documents=partial(_as_documents, each.references))
        for key, each in bare.items()
        if each.references
    }
    if not entries:
        return {}
    texts = {run: {key: summaries[key] for key in entries} for run, summaries in runs.items()}
    return score_runs(Corpus(corpus.name, entries), texts, Scorer(find_metrics(SUPPORT, {})))[0][SUPPORT]


def _as_documents(references: Sequence[str]) -> tuple[Document, ...]:
    return tuple(plain_document("reference", text) for text in references)
