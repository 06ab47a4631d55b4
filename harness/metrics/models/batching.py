"""Running token sequences through a model so that no result depends on its neighbours.

How a matrix product rounds depends on its shape, and in bfloat16 that shows in a score's third decimal. So the
shape of a batch follows from the length of any one of its rows: each row is padded to a length that is its own,
and a batch that is short of rows is filled up.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from tacbench.metrics.models.networks import Loaded
from tacbench.processes import most_cores

Row = Mapping[str, Sequence[int]]
"""One sequence: its `input_ids` and, if the model has them, its `token_type_ids`."""

_LENGTH_STEP = 8
_GPU_SCALE = 32


def run_rows(
    model: Loaded, rows: Sequence[Row], read: Callable[[Any], torch.Tensor], batch_tokens: int, float32_up_to: float
) -> list[NDArray[np.float32]]:
    """For each row, in order, its part of the tensor that `read` takes from the model's output, padding included."""
    device = model.network.device
    batch_tokens *= 1 if device.type == "cpu" else _GPU_SCALE
    lengths = [_padded_length(len(row["input_ids"]), model.token_limit) for row in rows]
    results: dict[int, NDArray[np.float32]] = {}
    for members, shape in _batches(lengths, batch_tokens):
        arrays = _pad([rows[member] for member in members], shape, model.tokenizer.pad_token_id or 0)
        halved = model.bfloat16_network if shape[1] > float32_up_to else None
        with torch.inference_mode(), _within_jobs():
            network = model.network if halved is None else halved
            output = network(**{name: torch.from_numpy(array).to(device) for name, array in arrays.items()})
            wanted = read(output)[: len(members)].float().cpu().numpy()
        results.update(zip(members, wanted, strict=True))
    return [results[index] for index in range(len(rows))]


@contextmanager
def _within_jobs() -> Iterator[None]:
    """Keeps torch to the cores that `jobs` allows. The caller's own setting comes back afterwards."""
    threads = torch.get_num_threads()
    if (bound := most_cores.get() or threads) < threads:
        torch.set_num_threads(bound)
    try:
        yield
    finally:
        if bound < threads:
            torch.set_num_threads(threads)


def _padded_length(length: int, limit: int) -> int:
    """Always some padding, if there is room: transformers takes another path for a batch that has none."""
    return min((length // _LENGTH_STEP + 1) * _LENGTH_STEP, limit)


def _batches(lengths: Sequence[int], batch_tokens: int) -> Iterator[tuple[list[int], tuple[int, int]]]:
    """The indices of each batch's rows, and its shape."""
    by_length = defaultdict(list)
    for index, length in enumerate(lengths):
        by_length[length].append(index)
    for length, members in by_length.items():
        height = max(1, batch_tokens // length)
        for start in range(0, len(members), height):
            yield members[start : start + height], (height, length)


def _pad(rows: list[Row], shape: tuple[int, int], padding_id: int) -> dict[str, NDArray[np.int64]]:
    arrays = {name: np.zeros(shape, np.int64) for name in (*rows[0], "attention_mask")}
    arrays["input_ids"][:] = padding_id
    filling = [rows[0]] * (shape[0] - len(rows))
    for position, row in enumerate(rows + filling):
        length = len(row["input_ids"])
        arrays["attention_mask"][position, :length] = 1
        for name, values in row.items():
            arrays[name][position, :length] = values
    return arrays
