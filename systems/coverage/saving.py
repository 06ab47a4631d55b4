"""Networks as a model file. Beside numbers it holds only topic ids and fingerprints."""

from collections.abc import Sequence
from pathlib import Path

from tacbench.systems.coverage.network import Network
from tacbench.systems.coverage.summarizer import Weights
from tacbench.systems.storage import open_model, save_model

FORMAT_VERSION = 1
"""The features are part of the format: a change to any of them needs a new version."""


def write_weights(choices: Sequence[Weights], path: Path) -> None:
    described = [
        {"topics": sorted(each.topics), "marks": sorted(each.marks), "layers": len(each.network.layers)}
        for each in choices
    ]
    arrays = {
        f"{index}.{name}": array
        for index, (network, *_) in enumerate(choices)
        for name, array in [("centre", network.centre), ("scale", network.scale), *enumerate(network.layers)]
    }
    save_model(path, "coverage", FORMAT_VERSION, {"choices": described}, arrays)


def read_weights(path: Path) -> list[Weights]:
    with open_model(path, "coverage", FORMAT_VERSION) as (header, arrays):
        return [
            Weights(
                Network(
                    arrays[f"{index}.centre"],
                    arrays[f"{index}.scale"],
                    [arrays[f"{index}.{depth}"] for depth in range(each["layers"])],
                ),
                frozenset(each["topics"]),
                frozenset(each["marks"]),
            )
            for index, each in enumerate(header["choices"])
        ]
