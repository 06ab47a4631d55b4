"""The keywords that `score`, `evaluate` and `check` share."""

from typing import Literal, TypedDict


class ScoringOptions(TypedDict, total=False):
    """How metrics are computed. One that a metric does not have leaves it as it is."""

    measure: Literal["recall", "precision", "f1"] | None
    """The headline of the metrics that have all three. By default recall under a word limit, and else F1."""
    jackknife: bool
    """Whether to average over leaving out each reference."""
    profile: str
    """ROUGE's rules: "default", "nist" or "rouge-score"."""
    stem: bool | None
    """Whether ROUGE stems. By default as the profile does."""
    remove_stop_words: bool
    """Whether ROUGE leaves out the Perl's stop words."""
    combine: Literal["pooled", "best"] | None
    """How ROUGE combines several references. By default as the profile does."""
    word_limit: int | None
    """Cuts summaries and references alike for ROUGE, as the Perl's -l does. A corpus's limit cuts summaries only."""
    byte_limit: int | None
    """The same in bytes, as the Perl's -b does."""
    jobs: int | None
    """The most cores to score on. By default large work uses them all, but a user's own metric runs in this process."""
    scheduler: str | None
    """The address of a Dask scheduler, for the metrics that run a model, and a user's own."""
