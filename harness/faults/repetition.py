"""Summaries that loop: a sentence said again, or a phrase over and over."""

from collections.abc import Iterator, Sequence

from tacbench.claims.findings import Finding
from tacbench.faults.draft import Draft
from tacbench.faults.kinds import Fault
from tacbench.text.words import words

_SHORTEST_SENTENCE = 4  # words; a shorter one, such as "No change.", may well be said twice
_LONGEST_LINK = 2  # words, such as "In addition", before a sentence that is said again
_LONGEST_LOOP = 12  # words


def repetition_faults(draft: Draft) -> Iterator[Finding]:
    """Finds each claim that loops, or that an earlier one with the same context made."""
    said, last = set(), None
    for claim in draft.outline.claims:
        spoken = tuple(words(claim.text))
        unlinked = (spoken[start:] for start in range(_LONGEST_LINK + 1) if len(spoken) - start >= _SHORTEST_SENTENCE)
        is_repeat = any((claim.context, each) in said for each in unlinked)
        is_echo = len(spoken) > 1 and (claim.context, spoken) == last
        if is_repeat or is_echo or (_loops(spoken) and not draft.original.has(claim.text)):
            yield Finding(Fault.REPETITION, claim.start, claim.end)
        said.add(last := (claim.context, spoken))


def _loops(spoken: Sequence[str]) -> bool:
    """Whether a word comes four times on end, a short phrase three times, or a long one twice."""
    if len(spoken) - len(set(spoken)) < 3:
        return False
    for period in range(1, _LONGEST_LOOP + 1):
        least, echoed = period if period >= 6 else max(3, 2 * period), 0
        for word, earlier in zip(spoken[period:], spoken, strict=False):
            echoed = echoed + 1 if word == earlier else 0
            if echoed >= least and not word.isdigit():  # a score may be 6-4, 6-4, 6-4
                return True
    return False
