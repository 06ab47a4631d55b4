"""How well the sources' words support each sentence of a summary."""

from pathlib import Path

from tacbench.metrics.grounding.alignment import Alignment, align
from tacbench.metrics.grounding.claims import Claim, Finding, Kind
from tacbench.metrics.grounding.features import word_features
from tacbench.metrics.grounding.mentions import unsupported_mentions
from tacbench.metrics.grounding.negation import reversed_negations
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.weights import load_weights

WEIGHTS = Path(__file__).with_name("weights.json")


def check(summary: str, sources: Sources) -> list[Claim]:
    """A claim for each sentence that makes one."""
    weights = load_weights(WEIGHTS)
    claims = []
    for sentence in align(summary, sources):
        findings = wrong_details(sentence)
        score = weights.score(word_features(sentence, findings))
        if is_invented(sentence):
            findings.append(Finding(Kind.SENTENCE, sentence.start, sentence.end))
        claims.append(Claim(sentence.start, sentence.end, score, sentence.source, tuple(findings)))
    return claims


def wrong_details(sentence: Alignment) -> list[Finding]:
    """The numbers, names and negations that the sources do not bear out, in the sentence's order."""
    findings = [*unsupported_mentions(sentence), *reversed_negations(sentence)]
    return sorted(findings, key=lambda finding: finding.start)


def is_invented(sentence: Alignment) -> bool:
    """Whether the sources have too few of the sentence's words for it to be a paraphrase."""
    new = sum(term not in sentence.sources for term in sentence.content)
    return new >= 4 and new >= 0.65 * len(sentence.content)
