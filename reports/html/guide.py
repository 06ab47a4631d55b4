"""A line on each term that the page uses, for a reader who was only sent its address."""

from collections.abc import Iterator, Mapping

import numpy as np

from tacbench.errors import listing
from tacbench.reports.layouts.answer import meaning
from tacbench.reports.layouts.scales import Scale, counted
from tacbench.results.evaluation import HUMAN, HUMANS, ORACLE, Evaluation
from tacbench.statistics import ALPHA

_DOCSET = (
    "The documents that one summary covers. A topic's later docsets call for an update, for a reader who knows "
    "the earlier ones. Docsets are never averaged together."
)
_INTERVAL = "Where the mean would probably fall with other topics like these. More topics make it narrower."
_CLEARLY = (
    f"Luck in the choice of topics would give so large a lead less than {ALPHA:.0%} of the time, allowing for the "
    "number of runs that are tested. A lead that is too close to call may be real, but these topics do not show it."
)


def facts(evaluation: Evaluation) -> list[str]:
    sizes = {"topic": evaluation.corpus.topics, "run": evaluation.roles, "metric": evaluation.metrics}
    return [counted(len(things), noun) for noun, things in sizes.items()]


def guide(evaluation: Evaluation, scales: Mapping[str, Scale]) -> Iterator[tuple[str, str]]:
    """Each term and its line."""
    for name, scale in scales.items():
        yield scale.name, metric_line(evaluation, name)
    yield "topic", "One thing to summarize, such as an article or a call."
    if evaluation.corpus.has_several_docsets:
        yield "docset", _DOCSET
    yield "run", "One system's summaries of the topics."
    yield "95% interval", _INTERVAL
    yield "clearly ahead", _CLEARLY
    if oracles := [run for run, role in evaluation.roles.items() if role == ORACLE]:
        yield (
            listing(oracles),
            "An oracle sees the references, so it shows how far a system could go, and is not ranked.",
        )
    if people := [run for run, role in evaluation.roles.items() if role == HUMAN]:
        scored = ", each scored against the others" * (HUMANS in people)
        yield listing(people), f"The references{scored}. They are not ranked."


def metric_line(evaluation: Evaluation, name: str) -> str:
    """Says what the metric means, and how much of the corpus it covers."""
    sentences = [meaning(evaluation, name)]
    scored = np.flatnonzero(~np.isnan(evaluation.headline_scores(name)).all(axis=1))
    covered = {evaluation.keys[place].topic for place in scored}
    if len(covered) < len(evaluation.corpus.topics):
        sentences.append(f"It covers {len(covered):,} of the {counted(len(evaluation.corpus.topics), 'topic')}.")
    return " ".join(sentences)
