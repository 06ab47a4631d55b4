"""The numbers that decide a completeness score. training/completeness_tuning.py tests them on held-out domains."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Tuning:
    """Each number but `enough`, `by_one_claim` and `asked_for` is an exponent, so 0 turns its rule off."""

    recurrence: float = 0.75
    """A term matters by the number of passages that have it, and of documents."""
    asked_for: float = 4
    """A term of the topic's title, narrative or aspects matters this many times more again."""
    earliness: float = 0.45
    """Among many documents, a passage matters less the later it comes in its own."""
    novelty: float = 1
    """A passage matters by the share of its wording that the earlier docsets lack."""
    rarity: float = 1.5
    """A term tells of a passage by its inverse frequency among the passages."""
    enough: float = 0.55
    """The share of a passage's terms that says all of it."""
    by_one_claim: float = 0.3
    """The share of a passage's credit that is for saying it in one claim, and not across the summary."""
    length_cost: float = 1.5
    """The net score is recall times this power of the share of the sources' length that the summary saves."""


TUNED = Tuning()
