"""How well the sources' words support each sentence of a summary."""

from pathlib import Path
from typing import NamedTuple

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.claims import Claim, Finding, Kind
from tacbench.metrics.grounding.details import check_details
from tacbench.metrics.grounding.weights import Weights
from tacbench.metrics.grounding.wording import is_invented, wording_features

WEIGHTS = Path(__file__).with_name("weights.json")


class Support(NamedTuple):
    """All that is found out about a sentence before it is weighed."""

    sentence: Alignment
    features: dict[str, float]
    findings: list[Finding]

    def claim(self, weights: Weights) -> Claim:
        sentence = self.sentence
        return Claim(sentence.start, sentence.end, weights.score(self.features), sentence.source, tuple(self.findings))


def word_support(sentence: Alignment) -> Support:
    findings, features = check_details(sentence)
    if is_invented(sentence):
        findings.append(Finding(Kind.SENTENCE, sentence.start, sentence.end))
    return Support(sentence, wording_features(sentence) | features, findings)
