"""Holding evaluated runs to the project's requirements, which then make one more column of scores."""

from dataclasses import replace

import numpy as np

from tacbench.claims.findings import Finding
from tacbench.errors import InputError
from tacbench.faults.requirements import Requirements
from tacbench.metrics.catalog import find_metrics
from tacbench.metrics.metric import Batch, Evidence, Metric, Scores
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus
from tacbench.results.evaluation import Evaluation


class Compliance(Metric):
    """Stands in tables for the share of a run that meets every requirement. It scores nothing itself."""

    name = "requirements"
    description = "The share of summaries that meet all of the project's requirements"
    scale = "100 means that every summary meets them all."
    is_percentage = True

    def score(self, batch: Batch) -> Scores:
        raise InputError("`requirements` is no metric to ask for; it comes from [tool.tacbench.require]")


def with_bounded_metrics(scorer: Scorer, requirements: Requirements, corpus: Corpus) -> Scorer:
    """Adds each built-in metric that has a bound. One of the user's own must have been asked for."""
    metrics = dict(scorer.metrics)
    for name in requirements.bounds:
        try:
            metrics |= {} if name in metrics else {name: find_metrics(name, scorer.options).popitem()[1]}
        except InputError:
            advice = f"add it, as with -m file.py:{name}"
            raise InputError(f"[tool.tacbench.metrics] has a bound on {name}, which is not scored; {advice}") from None
    return replace(scorer, metrics=metrics).for_corpus(corpus)


def with_requirements(evaluation: Evaluation, requirements: Requirements) -> Evaluation:
    """Adds the column, if there is anything to meet. Its evidence has each requirement that a summary fails."""
    if not (evaluation.whole_runs and requirements.apply_to(evaluation.corpus)):
        return evaluation
    bounded = {name: evaluation.headline_scores(name) for name in requirements.bounds if name in evaluation.metrics}
    name, explanations = Compliance.name, dict(evaluation.explanations)
    values = np.full((*evaluation.words.shape, 1), np.nan)
    for row, (key, entry) in enumerate(evaluation.corpus.entries.items()):
        for column, run in enumerate(evaluation.run_names):
            if run in evaluation.whole_runs and key in (summaries := evaluation.whole_runs[run].summaries):
                scores = {metric: float(each[row, column]) for metric, each in bounded.items()}
                unmet = requirements.unmet(summaries[key], entry, scores)
                values[row, column] = not unmet
                if unmet:
                    evidence = [Evidence(0, 0, 0, "", [Finding(each.name, 0, 0)], each.reason) for each in unmet]
                    explanations[name, run, key] = evidence
    unchecked = [
        f"The share that meets the requirements leaves out the bound on {metric}, which was not scored; add it with -m."
        for metric in requirements.bounds
        if metric not in bounded
    ]
    return replace(
        evaluation,
        metrics={**evaluation.metrics, name: Compliance()},
        measures={**evaluation.measures, name: Compliance.measures[0]},
        values={**evaluation.values, name: values},
        explanations=explanations,
        signature=f"{evaluation.signature}|requirements:{requirements.fingerprint(evaluation.corpus)}",
        notes=(*evaluation.notes, *unchecked),
    )
