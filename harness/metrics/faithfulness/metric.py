"""Mixing an entailment model's answer with the details that are wrong.

How a sentence is worded does not count, so a faithful paraphrase loses nothing to a copy.
"""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from tacbench.metrics.faithfulness.entailing import CERTAIN, entailment_log_odds
from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.details import check_details
from tacbench.metrics.grounding.metric import SupportMetric, align_all
from tacbench.metrics.grounding.support import Support
from tacbench.metrics.metric import Batch
from tacbench.metrics.models import Entailment

# In log odds of entailment.
_OVERRULING = 1.0
_UNSUPPORTED = -4.0


class Faithfulness(SupportMetric):
    name = "faithfulness"
    description = "Whether each sentence follows from the sources, by an entailment model"
    is_slow = True
    weights_file = Path(__file__).with_name("weights.json")

    def __init__(self, model: Entailment) -> None:
        super().__init__()
        self.model = model
        self.signature = f"{model.signature}|{self.signature}"

    def supports(self, batch: Batch) -> Iterator[list[Support]]:
        summaries = list(align_all(batch))
        log_odds = iter(entailment_log_odds(list(chain(*summaries)), self.model).tolist())
        return ([_support(sentence, next(log_odds)) for sentence in summary] for summary in summaries)


def _support(sentence: Alignment, log_odds: float) -> Support:
    findings, features = check_details(sentence)
    if log_odds >= _OVERRULING:
        # Only these: a model often overlooks one wrong name or number.
        findings = [finding for finding in findings if finding.kind is not Kind.NEGATION]
    elif log_odds <= _UNSUPPORTED and not findings:
        findings = [Finding(Kind.SENTENCE, sentence.start, sentence.end)]
    doubt = (CERTAIN - log_odds) / 4  # of the same size as the other features, since one penalty fits them all
    return Support(sentence, {"doubt": doubt} | features, findings)
