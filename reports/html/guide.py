"""A line on each term that the page uses, for a reader who was only sent its address."""

from collections.abc import Iterator, Mapping

import numpy as np

from tacbench.errors import listing
from tacbench.metrics.metric import Metric
from tacbench.reports.layouts.scales import Scale, counted
from tacbench.results.evaluation import HUMAN, HUMANS, ORACLE, Evaluation

_MEASURES = {
    "recall": "Recall is the share of the references that the summary has.",
    "precision": "Precision is the share of the summary that the references have.",
    "f1": "F1 weighs what the summary misses against what it adds.",
}
_DOCSET = "The documents that one summary covers."
_UPDATES = (
    "A topic's later docsets call for an update, for a reader who knows the earlier ones. "
    "Docsets are never averaged together."
)
_FLAGGED = (
    "Summaries in which automatic checks found a broken form, or a number, name or claim that the documents "
    "do not seem to support. Checks can be wrong, and they change no score."
)


def facts(evaluation: Evaluation) -> list[str]:
    sizes = {"topic": evaluation.corpus.topics, "run": evaluation.roles, "metric": evaluation.metrics}
    return [counted(len(things), noun) for noun, things in sizes.items()]


def guide(evaluation: Evaluation, scales: Mapping[str, Scale], has_flags: bool) -> Iterator[tuple[str, str]]:
    """Each term and its line."""
    for name, scale in scales.items():
        yield scale.name, metric_line(evaluation, name)
    has_updates = len(evaluation.corpus) > len(evaluation.corpus.topics)
    yield "docset", f"{_DOCSET} {_UPDATES}" if has_updates else f"{_DOCSET} Here each topic has one."
    yield "run", "One system's summaries of the topics."
    if oracles := [run for run, role in evaluation.roles.items() if role == ORACLE]:
        yield (
            listing(oracles),
            "An oracle sees the references, so it shows how far a system could go, and is not ranked.",
        )
    if people := [run for run, role in evaluation.roles.items() if role == HUMAN]:
        scored = ", each scored against the others" * (HUMANS in people)
        yield listing(people), f"The references{scored}. They are not ranked."
    if has_flags:
        yield "flagged", _FLAGGED


def metric_line(evaluation: Evaluation, name: str) -> str:
    """What the metric measures, which way is better, and how much of the corpus it covers."""
    metric = evaluation.metrics[name]
    sentences = [_description(metric), _MEASURES.get(evaluation.measures[name], "")]
    sentences.append(f"{'Higher' if metric.higher_is_better else 'Lower'} is better.")
    scored = np.flatnonzero(~np.isnan(evaluation.headline_scores(name)).all(axis=1))
    covered = {evaluation.keys[place].topic for place in scored}
    if len(covered) < len(evaluation.corpus.topics):
        sentences.append(f"It covers {len(covered):,} of the {counted(len(evaluation.corpus.topics), 'topic')}.")
    return " ".join(filter(None, sentences))


def _description(metric: Metric) -> str:
    return f"{metric.description.rstrip('.')}." if metric.description else ""
