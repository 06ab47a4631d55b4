"""The formats in which any table can be written, and the leaderboard's layouts."""

from enum import StrEnum
from typing import TypeVar

from tacbench.errors import InputError

_Choice = TypeVar("_Choice", bound=StrEnum)


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    MARKDOWN = "markdown"
    LATEX = "latex"

    @property
    def shows_faults(self) -> bool:
        """Whether a leaderboard in this format has the table of faults, which takes time to find."""
        return self in (Format.TABLE, Format.MARKDOWN)


class Layout(StrEnum):
    RANKING = "ranking"
    HITS = "hits"
    WHUSUM = "whusum"


def choice(kind: type[_Choice], typed: str) -> _Choice:
    try:
        return kind(typed)
    except ValueError:
        raise InputError(f"unknown {kind.__name__.lower()} {typed!r}; use {', '.join(kind)}") from None
