"""Everything that can change a score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tacbench.errors import InputError
from tacbench.rouge.metrics import parse_metric, standard_name

PROFILES = ("default", "nist", "rouge-score")
# Raised whenever a change to tacbench would change a score under that profile. The other two are their oracles'.
RULES_REVISION = {"default": 3, "nist": 1, "rouge-score": 1}


@dataclass(frozen=True)
class Settings:
    """How ROUGE scores. `stem` and `combine` default to the profile's.

    `first_words` and `byte_limit` are the Perl's -l and -b: unlike a corpus's word limit, they cut references too.
    """

    metrics: Sequence[str] = ("rouge-1", "rouge-2", "rouge-su4")
    profile: str = "default"
    stem: bool | None = None
    remove_stop_words: bool = False
    first_words: int | None = None
    byte_limit: int | None = None
    combine: Literal["pooled", "best"] | None = None
    jackknife: bool = False

    def __post_init__(self) -> None:
        typed = [self.metrics] if isinstance(self.metrics, str) else self.metrics
        is_google = self.profile == "rouge-score"
        resolved = {
            "metrics": tuple(dict.fromkeys(map(standard_name, typed))),
            "stem": not is_google if self.stem is None else bool(self.stem),
            "combine": self.combine or ("best" if is_google else "pooled"),
        }
        for name, value in resolved.items():
            object.__setattr__(self, name, value)
        self._check()

    def _check(self) -> None:
        if not list(map(parse_metric, self.metrics)):
            raise InputError("name at least one metric")
        if self.profile not in PROFILES:
            raise InputError(f"unknown profile {self.profile!r}; use {', '.join(PROFILES)}")
        if self.combine not in ("pooled", "best"):
            raise InputError(f"combine must be 'pooled' or 'best', not {self.combine!r}")
        if self.first_words and self.byte_limit:
            raise InputError("give a word limit or a byte limit, not both")
        if min(self.first_words or 0, self.byte_limit or 0) < 0:
            raise InputError("a word or byte limit cannot be negative")

    @property
    def signature(self) -> str:
        """All that decides the scores but the metrics' names, on one line."""
        parts = {
            "profile": self.profile,
            "rules": RULES_REVISION[self.profile],
            "stem": "yes" if self.stem else "no",
            "stopwords": "removed" if self.remove_stop_words else "kept",
            "refs": f"{self.combine}{'+jackknife' * self.jackknife}",
            "words": self.first_words,
            "bytes": self.byte_limit,
        }
        return "|".join(f"{name}:{value}" for name, value in parts.items() if value)
