"""The layers and rescaling baselines that BERTScore's authors published."""

import csv
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tacbench.errors import InputError
from tacbench.files import read_text, read_toml


class UnrelatedScores(NamedTuple):
    """What unrelated texts score. Rescaling moves it to 0."""

    recall: float
    precision: float
    f1: float


@cache
def _models() -> dict[str, Any]:
    return read_toml(Path(__file__).with_name("published.toml"))


def full_name(model: str) -> str:
    """The hub's id for a model that the package names without its owner, as `roberta-large`. A folder comes first."""
    name, at, revision = model.partition("@")
    owned = {known.partition("/")[2]: known for known in _models()}
    return model if Path(model).is_dir() else owned.get(name, name) + at + revision


def _published(model: str) -> dict[str, Any]:
    return dict(_models().get(model.partition("@")[0], {}))


def find_layer(model: str) -> int:
    if "layer" not in (published := _published(model)):
        raise InputError(f"bertscore knows no best layer for {model}; name one, as in bertscore,model={model},layer=9")
    return int(published["layer"])


def find_baseline(model: str, layer: int, file: str | None) -> UnrelatedScores:
    if file:
        return _read_baseline(Path(file), layer)
    published = _published(model)
    if "baseline" not in published or published["layer"] != layer:
        advice = "give one of the bert-score package's files as baseline=FILE"
        raise InputError(f"bertscore has no baseline to rescale layer {layer} of {model} by; {advice}")
    precision, recall, f1 = published["baseline"]
    return UnrelatedScores(recall, precision, f1)


def _read_baseline(path: Path, layer: int) -> UnrelatedScores:
    """The package's files are named .tsv, but have commas."""
    lines = read_text(path).splitlines()
    try:
        row = next(row for row in csv.DictReader(lines) if int(row["LAYER"]) == layer)
        baseline = UnrelatedScores(float(row["R"]), float(row["P"]), float(row["F"]))
    except (StopIteration, KeyError, ValueError, TypeError, csv.Error):
        raise InputError(
            f"{path}: no baseline for layer {layer}; it needs a row under the header LAYER,P,R,F"
        ) from None
    if not all(-1 <= value < 1 for value in baseline):
        raise InputError(f"{path}: the baseline of layer {layer} must be a cosine below 1")
    return baseline
