"""`completeness`: how much of what matters in the sources a summary says. Its steps, in order:

key_terms         the terms of a text that carry its content
passage_weights   how much each passage of the sources matters, and how much each of its terms tells of it
stuffing          how far a summary's terms count, which is less where they are only listed
saying            how much of each passage the summary says, and which passages it leaves out
tuning            the numbers that those steps use
"""

import numpy as np

from tacbench.claims.findings import Finding, Kind
from tacbench.claims.outline import read_outline
from tacbench.claims.sources import IN_ANOTHER_LANGUAGE, sources_of
from tacbench.metrics.completeness.key_terms import read_key_terms
from tacbench.metrics.completeness.passage_weights import weigh_sources
from tacbench.metrics.completeness.saying import Omission, SummaryCredit, credit_summary
from tacbench.metrics.completeness.tuning import TUNED, Tuning
from tacbench.metrics.metric import Batch, Evidence, Metric, Needs, Scores
from tacbench.model import digest

_RULES = 1  # goes up with any change to the code that moves a score


class Completeness(Metric):
    """Scores the weight of the passages that a summary says, as `recall` and as that `net` of its length."""

    name = "completeness"
    description = "How much of what matters in the sources the summary says"
    scale = (
        "From 0 to 1: the share of what matters that it says. With no word limit, length counts against it, "
        "so a copy of the sources gets 0, and a good summary about 0.35"
    )
    needs = Needs.DOCUMENTS
    measures = ("recall", "net")
    rewards_length = True

    def __init__(self, tuning: Tuning = TUNED) -> None:
        self._tuning = tuning
        self.signature = f"rules:{_RULES}|tuning:{digest([vars(tuning)])[:6]}"

    def score(self, batch: Batch) -> Scores:
        values = np.zeros((len(batch), len(self.measures)))
        evidence, remarks, unscored = {}, {}, {}
        for item, (summary, docset) in enumerate(zip(batch.summaries, batch.docsets, strict=True)):
            if not item or docset is not batch.docsets[item - 1]:
                sources, weighed = sources_of(docset), weigh_sources(docset, self._tuning)
            outline = read_outline(summary)
            if (language := sources.language_of(outline)) not in sources.languages:
                unscored[item] = IN_ANOTHER_LANGUAGE
            elif not weighed.passages:
                unscored[item] = "have sources in which there is nothing to summarize"
            else:
                claims = [read_key_terms(claim.text, language, claim.context) for claim in outline.claims]
                said = credit_summary(claims, weighed, self._tuning)
                saved = max(0, 1 - sum(claim.length for claim in claims) / weighed.length)
                values[item] = said.recall, said.recall * saved**self._tuning.length_cost
                evidence[item] = list(map(_as_evidence, said.omissions))
                if remark := _remark(bool(claims), said, saved):
                    remarks[item] = remark
        return Scores(values, evidence, remarks, unscored)


def build() -> Completeness:
    """Builds the metric, which has no options."""
    return Completeness()


def _as_evidence(omission: Omission) -> Evidence:
    finding = Finding(Kind.OMISSION, 0, 0, 1 - omission.credit, omission.text)
    return Evidence(0, 0, omission.credit, omission.text, [finding], Kind.OMISSION.reason)


def _remark(has_claims: bool, said: SummaryCredit, saved: float) -> str:
    """Says why a score is 0, or far lower than the summary's words suggest."""
    if not has_claims:
        return "make no claim, and score 0"
    if not saved:
        return "are no shorter than their sources, so their completeness net of length is 0"
    return "have a stretch that only lists the sources' words, and earns no completeness" if said.is_stuffed else ""
