"""An evaluation harness, leaderboard and regression gate for summarizers.

score, explain                          texts against their references or documents
load_corpus, load_runs, load_ratings    data from files, frames or lists
run, save_run                           a summarizer over a corpus
evaluate                                runs on a corpus, as `Results` to rank, compare and render
check                                   a run against the accepted one
metric, trainable                       marks for your own functions
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.3.0"

if TYPE_CHECKING:
    from tacbench.api.gating import check as check
    from tacbench.api.results import Results as Results
    from tacbench.api.results import evaluate as evaluate
    from tacbench.api.scoring_texts import explain as explain
    from tacbench.api.scoring_texts import score as score
    from tacbench.corpus.corpora import load_corpus as load_corpus
    from tacbench.corpus.run_files import save_run as save_run
    from tacbench.corpus.stored_runs import load_run as load_run
    from tacbench.corpus.stored_runs import load_runs as load_runs
    from tacbench.errors import InputError as InputError
    from tacbench.errors import SystemFailedError as SystemFailedError
    from tacbench.judgements.study import load_ratings as load_ratings
    from tacbench.metrics.declaration import metric as metric
    from tacbench.metrics.options import ScoringOptions as ScoringOptions
    from tacbench.model import Corpus as Corpus
    from tacbench.model import Docset as Docset
    from tacbench.model import Run as Run
    from tacbench.runner.runs import run as run
    from tacbench.summarizer import trainable as trainable

# Each name is imported on first use, so that a command pays only for what it needs.
_HOMES = {
    "Corpus": "model",
    "Docset": "model",
    "InputError": "errors",
    "Results": "api.results",
    "Run": "model",
    "ScoringOptions": "metrics.options",
    "SystemFailedError": "errors",
    "check": "api.gating",
    "evaluate": "api.results",
    "explain": "api.scoring_texts",
    "load_corpus": "corpus.corpora",
    "load_ratings": "judgements.study",
    "load_run": "corpus.stored_runs",
    "load_runs": "corpus.stored_runs",
    "metric": "metrics.declaration",
    "run": "runner.runs",
    "save_run": "corpus.run_files",
    "score": "api.scoring_texts",
    "trainable": "summarizer",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'tacbench' has no attribute {name!r}")
    return getattr(import_module(f"tacbench.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
