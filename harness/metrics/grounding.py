"""`grounding`: how well the sources' words, numbers and names support a summary's claims. It needs no model."""

from tacbench.claims.sources import IN_ANOTHER_LANGUAGE
from tacbench.metrics.metric import Batch, Metric, Needs, Scores
from tacbench.metrics.support.weighing import SCALE, aligned_claims, grounded, scores_of, signature_for


class Grounding(Metric):
    name = "grounding"
    description = "How well the sources' words, numbers and names support each claim"
    scale = SCALE
    needs = Needs.DOCUMENTS

    def __init__(self) -> None:
        self.signature = signature_for(self.name)

    def score(self, batch: Batch) -> Scores:
        evidence, unscored = [], {}
        for item, claims in enumerate(map(aligned_claims, batch.summaries, batch.docsets)):
            if any(claim.is_translated for claim in claims):
                claims, unscored[item] = [], IN_ANOTHER_LANGUAGE
            evidence.append(list(map(grounded, claims)))
        return scores_of(evidence, unscored)


def build() -> Grounding:
    """Makes the metric, which has no options."""
    return Grounding()
