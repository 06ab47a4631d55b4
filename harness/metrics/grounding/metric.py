"""The metrics that hold each sentence of a summary against the sources."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np

from tacbench.claims.findings import Finding
from tacbench.metrics.grounding.alignment import Alignment, align
from tacbench.metrics.grounding.claims import Claim
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.support import WEIGHTS, Support, word_support
from tacbench.metrics.grounding.weights import load_weights, summary_score
from tacbench.metrics.metric import Batch, Evidence, Metric, Needs, Scores
from tacbench.model import digest

_RULES = 1  # goes up with any change to the code that moves a score, so that no cached one outlives it


class SupportMetric(Metric):
    """A metric whose score comes from a summary's claims. The gate reads the claims themselves."""

    needs = Needs.DOCUMENTS
    weights_file: Path

    def __init__(self) -> None:
        self._weights = load_weights(self.weights_file)
        self.signature = f"rules:{_RULES}|weights:{digest([vars(self._weights)])[:6]}"

    @abstractmethod
    def supports(self, batch: Batch) -> Iterable[list[Support]]:
        """What is found out about each sentence of each summary."""

    def claims(self, batch: Batch) -> list[list[Claim]]:
        """Those of each summary."""
        return [[support.claim(self._weights) for support in summary] for summary in self.supports(batch)]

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
    weights_file = WEIGHTS

    def supports(self, batch: Batch) -> Iterator[list[Support]]:
        return ([word_support(sentence) for sentence in summary] for summary in align_all(batch))


def align_all(batch: Batch) -> Iterator[list[Alignment]]:
    """Each summary's sentences beside its sources, which are indexed once for all the summaries of a topic."""
    indexed = None
    for summary, docset in zip(batch.summaries, batch.docsets, strict=True):
        if docset is not indexed:
            indexed, sources = docset, Sources(docset)
        yield align(summary, sources)


def _evidence(claim: Claim) -> Evidence:
    spans = [Finding(*finding, source=claim.source) for finding in claim.findings]
    reasons = dict.fromkeys(finding.kind.reason for finding in claim.findings)
    return Evidence(claim.start, claim.end, claim.score, claim.source, spans, "; ".join(reasons))
