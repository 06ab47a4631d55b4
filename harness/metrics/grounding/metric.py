"""The metrics that hold each sentence of a summary against the sources."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence

import numpy as np

from tacbench.metrics.grounding.claims import Claim
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.support import WEIGHTS, check
from tacbench.metrics.grounding.weights import load_weights, summary_score
from tacbench.metrics.metric import Batch, Evidence, Metric, Needs, Scores
from tacbench.model import digest


class SupportMetric(Metric):
    """A metric whose score comes from a summary's claims. The gate reads the claims themselves."""

    needs = Needs.DOCUMENTS

    @abstractmethod
    def claims(self, batch: Batch) -> list[list[Claim]]:
        """Those of each summary."""

    def score(self, batch: Batch) -> Scores:
        return self.scores_of(self.claims(batch))

    @staticmethod
    def scores_of(claims: Sequence[Sequence[Claim]]) -> Scores:
        """The scores of summaries that have these claims."""
        values = [summary_score([claim.score for claim in each]) for each in claims]
        evidence = {item: [_evidence(claim) for claim in each] for item, each in enumerate(claims)}
        remarks = {item: "make no claim, and score 0" for item, each in enumerate(claims) if not each}
        return Scores(np.array(values).reshape(-1, 1), evidence, remarks)


class Grounding(SupportMetric):
    name = "grounding"
    description = "How well the sources' words, numbers and names support each sentence"

    def __init__(self) -> None:
        self.signature = f"weights:{digest([vars(load_weights(WEIGHTS))])}"

    def claims(self, batch: Batch) -> list[list[Claim]]:
        return [check(summary, sources) for summary, sources in with_sources(batch)]


def with_sources(batch: Batch) -> Iterator[tuple[str, Sources]]:
    """Each summary and its sources, which are indexed once for all the summaries of a topic."""
    indexed = None
    for summary, docset in zip(batch.summaries, batch.docsets, strict=True):
        if docset is not indexed:
            indexed, sources = docset, Sources(docset)
        yield summary, sources


def _evidence(claim: Claim) -> Evidence:
    spans = [(finding.start, finding.end) for finding in claim.findings]
    reasons = dict.fromkeys(finding.kind.reason for finding in claim.findings)
    return Evidence(claim.start, claim.end, claim.score, claim.source, spans, "; ".join(reasons))
