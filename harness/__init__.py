"""An evaluation harness and leaderboard for multi-document summarization."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from tacbench.corpus.loading import load_corpus as load_corpus

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "load_corpus": "corpus.loading",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tacbench' has no attribute {name!r}")
    return getattr(import_module(f"tacbench.{_HOMES[name]}"), name)
