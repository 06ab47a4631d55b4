"""How well the sources' words support each sentence of a summary."""

from pathlib import Path
from typing import NamedTuple

from tacbench.metrics.grounding.alignment import Alignment, align
from tacbench.metrics.grounding.claims import Claim, Finding, Kind
from tacbench.metrics.grounding.contrasts import contrasts
from tacbench.metrics.grounding.features import detail_features, wording_features
from tacbench.metrics.grounding.mentions import wrong_names, wrong_numbers
from tacbench.metrics.grounding.negation import reversed_negations
from tacbench.metrics.grounding.sources import Sources
from tacbench.metrics.grounding.weights import Weights, load_weights

WEIGHTS = Path(__file__).with_name("weights.json")

_PLAINLY_OPPOSITE = 7  # in units of `likeness`
_FEWEST_NEW_WORDS = 3
_MOSTLY_NEW = 0.7
_HALF_NEW = 0.5  # enough, if no two of the other words are found together


class Support(NamedTuple):
    """All that is found out about a sentence before it is weighed."""

    sentence: Alignment
    features: dict[str, float]
    findings: list[Finding]

    def claim(self, weights: Weights) -> Claim:
        sentence = self.sentence
        return Claim(sentence.start, sentence.end, weights.score(self.features), sentence.source, tuple(self.findings))


def check(summary: str, sources: Sources) -> list[Claim]:
    """A claim for each sentence that makes one."""
    return [word_support(sentence).claim(load_weights(WEIGHTS)) for sentence in align(summary, sources)]


def word_support(sentence: Alignment) -> Support:
    findings = wrong_details(sentence)
    features = wording_features(sentence) | detail_features(sentence, findings)
    if is_invented(sentence):
        findings.append(Finding(Kind.SENTENCE, sentence.start, sentence.end))
    return Support(sentence, features, findings)


def wrong_details(sentence: Alignment) -> list[Finding]:
    """The numbers, names and negations that the sources do not bear out, in the sentence's order."""
    by_start: dict[int, Finding] = {}
    for find in (wrong_numbers, wrong_names, reversed_negations):
        for finding in find(sentence):
            by_start.setdefault(finding.start, finding)
    for word, lead in contrasts(sentence):
        if lead >= _PLAINLY_OPPOSITE:
            by_start.setdefault(word.start, Finding(Kind.NEGATION, word.start, word.end))
    return [by_start[start] for start in sorted(by_start)]


def is_invented(sentence: Alignment) -> bool:
    """Whether the sources have too few of the sentence's words for it to be a paraphrase."""
    sources, content = sentence.sources, set(sentence.content)
    new = sum(term not in sources for term in content)
    together = max((len(content.intersection(sources.terms[place])) for place in sentence.evidence), default=0)
    if not together:
        return new > 1
    return new >= _FEWEST_NEW_WORDS and new / len(content) >= (_MOSTLY_NEW if together > 1 else _HALF_NEW)
