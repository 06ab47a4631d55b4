"""What a sentence can do without. Patterns over its tags propose cuts, and the same tests decide on every one."""

import re
from collections.abc import Container

from tacbench.systems.coverage.grammar import Tagged, is_complete
from tacbench.systems.coverage.trimming.asides import asides
from tacbench.systems.coverage.trimming.clauses import SHORTEST_CLAUSE, inner_clauses, tails
from tacbench.systems.coverage.trimming.guards import ATTRIBUTING, is_expendable
from tacbench.systems.coverage.trimming.sources import closing_source, sources

Cut = frozenset[int]
"""The places of the words that go."""

_SEAM = re.compile(r"^[,.V]|[,TDPFtCAS-][,.]")


def cuts(sentence: Tagged, closers: Container[str] = ()) -> list[Cut]:
    """The cuts that are safe. `closers` are words that are known to be able to end a clause."""
    words, tags = sentence.lowered, sentence.tags
    source = closing_source(words, tags)
    end = source.start if source else len(tags) - 1
    proposed = [*asides(words, tags, closers), *tails(words, tags, end), *inner_clauses(words, tags)]
    proposed = [cut for cut in proposed if ATTRIBUTING.isdisjoint([words[place] for place in cut])]
    proposed += sources(sentence, source)
    return list(dict.fromkeys(Cut(cut) for cut in proposed if is_expendable(cut, words, tags)))


def is_whole(version: Tagged) -> bool:
    """Whether what some cuts leave is still a sentence."""
    return len(version.tags) > SHORTEST_CLAUSE and not _SEAM.search(version.tags) and is_complete(version.tags)
