"""An evaluation harness and leaderboard for multi-document summarization."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

if TYPE_CHECKING:
    from tacbench.corpus.loading import load_corpus as load_corpus
    from tacbench.corpus.runs import load_run as load_run
    from tacbench.corpus.runs import load_runs as load_runs
    from tacbench.corpus.runs import save_run as save_run
    from tacbench.errors import InputError as InputError
    from tacbench.errors import SystemFailedError as SystemFailedError
    from tacbench.gate.checking import check as check
    from tacbench.judgements.loading import load_ratings as load_ratings
    from tacbench.model import Corpus as Corpus
    from tacbench.model import Docset as Docset
    from tacbench.model import Run as Run
    from tacbench.results.results import Results as Results
    from tacbench.results.scoring import evaluate as evaluate
    from tacbench.results.texts import score as score
    from tacbench.runner.runs import run as run
    from tacbench.summarizer import trainable as trainable

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "Corpus": "model",
    "Docset": "model",
    "Run": "model",
    "InputError": "errors",
    "SystemFailedError": "errors",
    "Results": "results.results",
    "check": "gate.checking",
    "load_ratings": "judgements.loading",
    "evaluate": "results.scoring",
    "load_corpus": "corpus.loading",
    "load_run": "corpus.runs",
    "load_runs": "corpus.runs",
    "save_run": "corpus.runs",
    "run": "runner.runs",
    "score": "results.texts",
    "trainable": "summarizer",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tacbench' has no attribute {name!r}")
    return getattr(import_module(f"tacbench.{_HOMES[name]}"), name)
