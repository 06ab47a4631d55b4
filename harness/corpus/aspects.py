"""What a summary of each category should cover."""

from collections.abc import Mapping
from pathlib import Path

from tacbench.errors import InputError
from tacbench.files import PathLike, read_toml

_TAC_ASPECTS = Path(__file__).with_name("aspects.toml")


def load_aspects(path: PathLike | None = None) -> Mapping[str, tuple[str, ...]]:
    """Aspects by case-folded category: TAC's, and over them those of the user's file."""
    aspects = {}
    for source in [_TAC_ASPECTS, *([Path(path)] if path else [])]:
        for category, terms in read_toml(source).items():
            if not isinstance(terms, list) or not all(isinstance(term, str) for term in terms):
                raise InputError(f"{source}: the aspects of {category!r} must be a list of strings")
            aspects[category.casefold()] = tuple(terms)
    return aspects
