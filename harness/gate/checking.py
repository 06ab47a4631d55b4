"""Accepting a run as the baseline, and checking a run against it."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from tacbench.corpus.ids import without_own_summaries
from tacbench.errors import InputError, listing
from tacbench.files import PathLike
from tacbench.gate.baseline import Accepted, Baseline, read_baseline, refuse_mismatch, refuse_replacing, write_baseline
from tacbench.gate.changes import Inspector
from tacbench.gate.judging import judge
from tacbench.gate.scoring import ACCEPTED, CURRENT, Ledger, gate_scorer, settings_of
from tacbench.gate.thresholds import Thresholds, find_thresholds
from tacbench.gate.verdict import Verdict
from tacbench.metrics.grounding.metric import Grounding
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Key, Run
from tacbench.results.summaries import whole_run
from tacbench.text.length import count_words, cut

Accept = bool | Collection[str]
"""Whether to accept the whole run, or else the topics to accept."""


def check(
    corpus: Corpus,
    run: Run,
    baseline: PathLike,
    scorer: Scorer,
    *,
    accept: Accept = False,
    thresholds: Thresholds | None = None,
) -> Verdict:
    """Compares a run with the one in a baseline file, once any accepting is done.

    Thresholds default to those in the nearest pyproject.toml.
    """
    path, limits = Path(baseline), thresholds or find_thresholds(Path.cwd())
    corpus = without_own_summaries(corpus, [run])
    scorer = gate_scorer(scorer, corpus)
    accepted = open_baseline(path, corpus, scorer, accept)
    summaries = whole_run(run, corpus).summaries
    if accept:
        chosen = {key: text for key, text in summaries.items() if accept is True or key.topic in _topics(accept)}
        accepted = _accepting(accepted._replace(run=run.name), chosen, Ledger(corpus, scorer, {CURRENT: chosen}))
        write_baseline(path, accepted)
    return _compare(corpus, accepted, summaries, scorer, limits)


def open_baseline(path: Path, corpus: Corpus, scorer: Scorer, accept: Accept) -> Baseline:
    """The baseline, less what is to be accepted anew. Call it early too, before a system spends time or money."""
    settings = settings_of(gate_scorer(scorer, corpus))
    if accept is True:
        refuse_replacing(path)
        return Baseline("", settings, {}, {})
    baseline, topics = read_baseline(path), _topics(accept)
    if unknown := topics - corpus.topics.keys() - {key.topic for key in baseline.docsets}:
        raise InputError(f"cannot accept {listing(sorted(unknown))}: no such topic in {corpus.name} or {path}")
    kept = baseline._replace(docsets={key: each for key, each in baseline.docsets.items() if key.topic not in topics})
    refuse_mismatch(path, kept, corpus, settings)
    return kept


def _topics(accept: Accept) -> set[str]:
    return set() if isinstance(accept, bool) else {accept} if isinstance(accept, str) else set(map(str, accept))


def _accepting(kept: Baseline, chosen: Mapping[Key, str], ledger: Ledger) -> Baseline:
    """The baseline with these summaries too. The others lose any score that the metrics would no longer give."""
    grounds = Inspector(ledger.corpus, {}).grounds(chosen)
    ledger.take_grounding(CURRENT, {key: each.score for key, each in grounds.items()})
    ledger.fill(ledger.scorer.metrics)
    stale = {name for name, signature in ledger.signatures.items() if kept.signatures.get(name) != signature}
    docsets = {
        key: each._replace(scores={name: score for name, score in each.scores.items() if name not in stale})
        for key, each in kept.docsets.items()
    }
    for key, text in chosen.items():
        docsets[key] = Accepted.of(text, ledger.corpus.entries[key], ledger.scores_of(CURRENT, key), grounds.get(key))
    if not docsets:
        raise InputError("accepting would leave the baseline with no summaries")
    return Baseline(kept.run, settings_of(ledger.scorer), ledger.signatures, docsets)


def _compare(
    corpus: Corpus, baseline: Baseline, summaries: Mapping[Key, str], scorer: Scorer, limits: Thresholds
) -> Verdict:
    old = {key: baseline.docsets[key].summary for key in summaries if key in baseline.docsets}
    new = {key: _as_stored(text, baseline.docsets.get(key)) for key, text in summaries.items()}
    differing = {key: text for key, text in new.items() if text != old.get(key)}
    changed = {key: text for key, text in differing.items() if key in old}

    tested = [name for name in scorer.metrics if not limits.is_off(name)]
    ledger = Ledger(corpus, scorer, {ACCEPTED: old, CURRENT: changed})
    ledger.recall(baseline, old.keys() - changed.keys())
    ledger.fill([name for name in tested if name != Grounding.name])
    inspector = Inspector(corpus, old, {key: baseline.docsets[key].grounds for key in old})
    changes = inspector.changes(differing, ledger.opinions(changed))
    for side, run in enumerate([ACCEPTED, CURRENT]):
        ledger.take_grounding(run, {each.key: each.grounding[side] for each in changes if each.grounding})
    ledger.fill(tested)

    scores = {name: ledger.paired(name) for name in tested}
    verdict = judge(corpus, len(old), changes, inspector.habits(changes), scores, limits)
    unseen = sum(count_words(new[key]) < count_words(summaries[key]) for key in old)
    return replace(
        verdict,
        missing_docsets=sorted({key.docset for key in baseline.docsets} - {key.docset for key in summaries}),
        signature=_signature(ledger, limits),
        notes=[*ledger.notes, *_notes(unseen, scorer, limits)],
    )


def _as_stored(summary: str, accepted: Accepted | None) -> str:
    """The summary, cut if the accepted one may have been, so that like is compared with like."""
    if accepted is None or not accepted.may_be_cut or count_words(accepted.summary) < (accepted.word_limit or 0):
        return summary
    return "\n".join(cut(summary, accepted.word_limit).splitlines())


def _signature(ledger: Ledger, limits: Thresholds) -> str:
    corpus, measures = ledger.corpus, dict.fromkeys(map(ledger.measure, ledger.scorer.metrics))
    parts = [ledger.scorer.signature, f"headline:{','.join(measures)}" * bool(measures), f"docsets:{len(corpus)}"]
    return "|".join(filter(None, [*parts, f"data:{corpus.reference_digest}", f"alpha:{limits.alpha}"]))


def _notes(unseen: int, scorer: Scorer, limits: Thresholds) -> Iterator[str]:
    if unseen:
        yield f"The baseline holds {unseen:,} summaries cut to the word limit. Accept again to check what lies past it."
    if unused := sorted(limits.metrics.keys() - scorer.metrics.keys()):
        yield f"[tool.tacbench.metrics] has {listing(unused)}, but this check scores {listing(scorer.metrics, 20)}."
