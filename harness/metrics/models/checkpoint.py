"""Finding a model's files, in a folder or on the Hugging Face hub, and naming their revision."""

import hashlib
import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tacbench.errors import InputError, needing_extra
from tacbench.files import read_toml

_PINNED = Path(__file__).with_name("pinned.toml")
_CONFIGURATION = "config.json"
_VOCABULARIES = ("tokenizer.json", "vocab.txt", "vocab.json", "*.model")
_TOKENIZER_SETTINGS = ("tokenizer_config.json", "special_tokens_map.json", "added_tokens.json", "merges.txt")
_WEIGHTS = ("model*.safetensors*", "pytorch_model*.bin*")  # the preferred format first
_SMALL_FILES = (_CONFIGURATION, *_VOCABULARIES, *_TOKENIZER_SETTINGS)
_REVISION_LENGTH = 12


@dataclass(frozen=True)
class Checkpoint:
    """A model's files on this machine. `revision` is the hub's commit, or a fingerprint of a folder's files."""

    name: str
    revision: str
    folder: Path
    configuration: dict[str, Any] = field(compare=False, repr=False)

    @property
    def signature(self) -> str:
        return f"model:{self.name}@{self.revision[:_REVISION_LENGTH]}"

    def __reduce__(self) -> tuple[object, ...]:
        is_from_hub = self.folder.name == self.revision
        return _found_again, (f"{self.name}@{self.revision}" if is_from_hub else str(self.folder), self.revision)


def _found_again(model: str, revision: str) -> Checkpoint:
    """Finds a model on a cluster's worker, whose disk may be another."""
    found = find_checkpoint(model, model)
    if found.revision != revision:
        raise InputError(f"{model} holds another model on this worker")
    return found


def find_checkpoint(model: str, metric: str) -> Checkpoint:
    """The files of `model`: a folder, a hub id, or `ID@REVISION`. Messages name the `metric` that wants them.

    A default model is pinned to a commit, and any other id stands for its main branch.
    The hub is asked only for a model that its cache lacks, so a later run neither waits for it nor changes.
    """
    with needing_extra("models", f"the metric {metric}"):
        for package in ("torch", "transformers"):
            if not find_spec(package):
                raise ImportError(f"No module named {package!r}")

    if (folder := Path(model).expanduser()).is_dir():
        configuration = _read_configuration(model, folder)
        return Checkpoint(folder.resolve().name, _fingerprint(folder), folder.resolve(), configuration)
    name, _, revision = model.partition("@")
    folder = _snapshot(name, revision or read_toml(_PINNED).get(name, "main"))
    return Checkpoint(name, folder.name, folder, _read_configuration(model, folder))


def _files(folder: Path, patterns: tuple[str, ...]) -> list[Path]:
    return sorted({file for pattern in patterns for file in folder.glob(pattern)})


def _lacking(folder: Path) -> list[str]:
    parts = {_CONFIGURATION: (_CONFIGURATION,), "tokenizer": _VOCABULARIES, "weights": _WEIGHTS}
    return [part for part, patterns in parts.items() if not _files(folder, patterns)]


def _read_configuration(model: str, folder: Path) -> dict[str, Any]:
    if lacking := _lacking(folder):
        raise InputError(f"{model} is not a model as transformers saves one: it has no {', no '.join(lacking)}")
    path = folder / _CONFIGURATION
    try:
        return dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{path}: not a model's configuration ({error})") from None


def _fingerprint(folder: Path) -> str:
    """By content, so that a copy of the folder has the same signature and a retrained model has another."""
    whole = hashlib.sha256()
    for path in _files(folder, _SMALL_FILES + _WEIGHTS):
        try:
            with path.open("rb") as file:
                whole.update(hashlib.file_digest(file, "sha256").digest())
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
    return whole.hexdigest()


def _snapshot(name: str, revision: str) -> Path:
    from huggingface_hub import errors, try_to_load_from_cache

    try:
        cached = try_to_load_from_cache(name, _CONFIGURATION, revision=revision)
        if isinstance(cached, str) and not _lacking(Path(cached).parent):
            return Path(cached).parent
        return _download(name, revision)
    except (errors.HFValidationError, errors.RepositoryNotFoundError):
        raise InputError(f"{name} is neither a folder nor a model that the Hugging Face hub lets you read") from None
    except errors.RevisionNotFoundError:
        raise InputError(f"the model {name} has no revision {revision}") from None
    except Exception as error:  # the hub's client passes on its HTTP library's errors, and that library varies
        advice = "download it once with a connection, or give a folder as model=FOLDER"
        raise InputError(f"the model {name} could not be downloaded ({first_line(error)}); {advice}") from None


def _download(name: str, revision: str) -> Path:
    """Fetches no code, and the weights last and in one format, so a snapshot that has them is whole."""
    from huggingface_hub import snapshot_download

    def fetch(*patterns: str) -> Path:
        return Path(snapshot_download(name, revision=revision, allow_patterns=list(patterns), ignore_patterns="*/*"))

    with _progress_only_on_a_terminal():
        folder = fetch(*_SMALL_FILES)
        for pattern in _WEIGHTS:
            if not _files(folder, _WEIGHTS):
                fetch(pattern)
    return folder


@contextmanager
def _progress_only_on_a_terminal() -> Iterator[None]:
    from huggingface_hub.utils.tqdm import are_progress_bars_disabled, disable_progress_bars, enable_progress_bars

    if hides := not sys.stderr.isatty() and not are_progress_bars_disabled():
        disable_progress_bars()
    try:
        yield
    finally:
        if hides:
            enable_progress_bars()


def first_line(error: Exception) -> str:
    """A library's error without its page of advice."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
