"""Shorter versions of a sentence, made by deleting what it can do without.

There is no parser, so each rule asks for plain signs, and leaves the sentence alone when in doubt.
"""

from tacbench.systems.coverage.readability import stands_alone
from tacbench.systems.coverage.trimming.asides import without_aside
from tacbench.systems.coverage.trimming.clauses import inner_clauses, without_tail
from tacbench.systems.coverage.trimming.sources import without_source

MOST_VARIANTS = 48


def variants(sentence: str) -> list[str]:
    """The sentence and its trimmed versions, those with the fewest cuts first."""
    found = [sentence]
    for version in found:
        for rule in inner_clauses, without_source, without_tail, without_aside:
            found += [text for text in dict.fromkeys(rule(version)) if text not in found and stands_alone(text)]
        if len(found) >= MOST_VARIANTS:
            break
    return found
