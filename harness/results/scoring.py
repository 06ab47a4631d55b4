"""Scoring runs on a corpus."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np

from tacbench.errors import InputError, UnscorableError, listing, refuse_shared_names
from tacbench.metrics.items import Items
from tacbench.metrics.metric import Metric, Scores
from tacbench.metrics.remarks import remark_notes
from tacbench.metrics.scorer import Scorer, signature_of
from tacbench.model import Corpus, Run, digest
from tacbench.results.evaluation import HUMAN, HUMANS, ORACLE, SYSTEM, Evaluation
from tacbench.results.given_scores import NO_JUDGEMENTS, Judgements
from tacbench.results.notes import coverage_notes, run_notes
from tacbench.results.sheet import Sheet
from tacbench.results.summaries import CorpusItems, copies_of_references, cut_run, whole_run
from tacbench.results.tradeoff import tradeoff_notes
from tacbench.statistics import SEED


def evaluate(
    corpus: Corpus,
    runs: Iterable[Run],
    scorer: Scorer,
    judgements: Judgements = NO_JUDGEMENTS,
    *,
    humans: bool = False,
    seed: int = SEED,
) -> Evaluation:
    """Scores each run by each metric, on the topics that have what the metric needs.

    `humans` adds the references, each scored against the others, and jackknifes the runs to match.
    """
    whole = [whole_run(run, corpus) for run in runs]
    refuse_shared_names([*(run.name for run in whole), *[HUMANS] * humans])
    scorer = scorer.jackknifing(True) if humans else scorer
    scorer = scorer.for_corpus(corpus) if whole or humans else replace(scorer, metrics={})
    recorded = judgements.metrics(corpus, whole, scorer)
    if not (metrics := {**scorer.metrics, **recorded}):
        raise InputError(f"{corpus.name}: no references or documents to score by" if whole else "no runs to evaluate")
    scorer = replace(scorer, metrics={name: each for name, each in scorer.metrics.items() if name not in recorded})
    shortened = [cut_run(run, corpus) for run in whole]
    roles = _roles(corpus, whole, humans, recorded.values())

    sheet, reader = Sheet(corpus, list(roles)), CorpusItems(corpus)
    items = reader.of_runs(whole, shortened)
    scores = _score(scorer, items)
    if items and not recorded and all(np.isnan(each.values).all() for each in scores.values()):
        lacking = f"no docset that the runs summarize has what {listing(scorer.metrics)} needs"
        reasons = "\n".join(remark_notes(scores, items.runs))
        raise InputError(f"{corpus.name}: " + (f"no summary has a score.\n{reasons}" if reasons else lacking))
    sheet.enter(items, scores)
    if humans:
        references = reader.of_humans()
        sheet.enter(references, _score(scorer.jackknifing(False), references))
    for name, metric in recorded.items():
        sheet.enter_recorded(name, metric)

    measures = {name: scorer.measure_of(metric, corpus.is_cut) for name, metric in metrics.items()}
    parts = [scorer.signature, signature_of(recorded), *_corpus_signature(corpus, measures, reader)]
    if any(metric.reads_topic for metric in metrics.values()):
        parts.append(f"rows:{digest(sorted(map(str, entry.row.items())) for entry in corpus.entries.values())}")
    parts.append(f"seed:{seed}")
    evaluation = Evaluation(
        corpus=corpus,
        runs={run.name: run for run in shortened},
        whole_runs={run.name: run for run in whole},
        roles=roles,
        metrics=metrics,
        measures=measures,
        values={name: sheet.values[name] for name in metrics},
        words=sheet.words,
        explanations={
            (name, items.runs[item], items.keys[item]): evidence
            for name, of_metric in scores.items()
            for item, evidence in of_metric.evidence.items()
        },
        signature="|".join(filter(None, parts)).lstrip("|"),
        notes=(
            *coverage_notes(items, scorer),
            *remark_notes(scores, items.runs),
            *run_notes(corpus, whole, shortened, scorer, roles),
        ),
        seed=seed,
        jobs=scorer.options.get("jobs"),
    )
    return replace(evaluation, notes=(*tradeoff_notes(evaluation), *evaluation.notes))


def _roles(corpus: Corpus, runs: Sequence[Run], humans: bool, recorded: Iterable[Metric]) -> dict[str, str]:
    copies = copies_of_references(corpus, runs)
    roles = {run.name: ORACLE if run.saw_references or run.name in copies else SYSTEM for run in runs}
    roles |= {HUMANS: HUMAN} if humans else {}
    for metric in recorded:
        for subject in metric.subjects or ():
            if subject.is_human or subject.run not in roles:
                roles[subject.run] = HUMAN if subject.is_human else SYSTEM
    return roles


def _score(scorer: Scorer, items: Items) -> dict[str, Scores]:
    try:
        return scorer.score(items)
    except UnscorableError as error:
        raise InputError(f"run {items.runs[error.item]}, {items.keys[error.item]}: {error.cause}") from error.__cause__


def _corpus_signature(corpus: Corpus, measures: Mapping[str, str], reader: CorpusItems) -> Iterator[str]:
    limits = sorted({entry.word_limit or 0 for entry in corpus.entries.values()})
    shown = [str(limit or "none") for limit in limits]
    yield f"cut:{','.join(shown) if len(shown) <= 3 else f'{shown[0]}-{shown[-1]}'}"
    yield f"headline:{','.join(dict.fromkeys(measures.values()))}"
    yield f"docsets:{len(corpus)}|data:{corpus.reference_digest}"
    if reader.digests:
        yield f"documents:{digest(sorted(reader.digests.items()))}"
