"""How well the sources' words support each sentence of a summary."""

from pathlib import Path

from tacbench.metrics.grounding.alignment import Alignment, align
from tacbench.metrics.grounding.claims import Claim, Finding, Kind
from tacbench.metrics.grounding.features import word_features
from tacbench.metrics.grounding.mentions import wrong_names, wrong_numbers
from tacbench.metrics.grounding.negation import reversed_negations
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.weights import load_weights

WEIGHTS = Path(__file__).with_name("weights.json")

_FEWEST_NEW_WORDS = 3
_MOSTLY_NEW = 0.7
_HALF_NEW = 0.5  # enough, if no two of the other words are found together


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
    findings = [*wrong_numbers(sentence), *wrong_names(sentence), *reversed_negations(sentence)]
    return sorted(findings, key=lambda finding: finding.start)


def is_invented(sentence: Alignment) -> bool:
    """Whether the sources have too few of the sentence's words for it to be a paraphrase."""
    sources, content = sentence.sources, set(sentence.content)
    new = sum(term not in sources for term in content)
    together = max((len(content.intersection(sources.terms[place])) for place in sentence.evidence), default=0)
    if not together:
        return new > 1
    return new >= _FEWEST_NEW_WORDS and new / len(content) >= (_MOSTLY_NEW if together > 1 else _HALF_NEW)
