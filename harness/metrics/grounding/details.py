"""A sentence's numbers, names and negations: what a faithful paraphrase keeps, however free its wording."""

from tacbench.metrics.grounding.alignment import Alignment
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.contrasts import contrasts
from tacbench.metrics.grounding.mentions import wrong_names, wrong_numbers
from tacbench.metrics.grounding.negation import reversed_negations
from tacbench.metrics.grounding.terms import NOT, is_number

# In units of `likeness`.
_LIKELY_OPPOSITE = 2
_PLAINLY_OPPOSITE = 7


def check_details(sentence: Alignment) -> tuple[list[Finding], dict[str, float]]:
    """Those that are wrong, in the sentence's order, and the features, which also count those that are in doubt."""
    opposites = list(contrasts(sentence, _LIKELY_OPPOSITE))
    found = [*wrong_numbers(sentence), *wrong_names(sentence), *reversed_negations(sentence)]
    found += [Finding(Kind.NEGATION, word.start, word.end) for word, lead in opposites if lead >= _PLAINLY_OPPOSITE]
    first_by_start = {finding.start: finding for finding in reversed(found)}

    beyond_evidence = set(sentence.terms) - sentence.evidence_terms
    features: dict[str, float] = {
        "wrong detail": bool(found),
        "doubtful detail": bool(found or opposites),
        "number beyond the evidence": any(map(is_number, beyond_evidence)),
        "name beyond the evidence": any(sentence.terms[index] in beyond_evidence for index in sentence.names),
        "negation beyond the evidence": NOT in beyond_evidence,
    }
    return [first_by_start[start] for start in sorted(first_by_start)], features
