"""What every kind of model shares: a signature that is known at once, and weights that load on first use."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from tacbench.metrics.models.checkpoint import Checkpoint

if TYPE_CHECKING:
    from tacbench.metrics.models.batching import Row
    from tacbench.metrics.models.networks import Loaded


@dataclass(frozen=True)
class Model:
    """A checkpoint, and how to run it.

    `layers` stops after so many. `float32` forgoes bfloat16 on a CPU that is fast at it, and `float32_up_to` does so
    for texts of few tokens. `batch_tokens` is the size of every batch on a CPU: a larger one is a little faster
    when full, and wastes more when it is not.
    """

    checkpoint: Checkpoint
    layers: int | None = None
    float32: bool = False
    batch_tokens: int = 192
    float32_up_to: int = 0
    classifies: ClassVar[bool] = False

    @property
    def signature(self) -> str:
        """Without the device, which changes only rounding: a baseline from one machine holds on another."""
        layer = "" if self.layers is None else f"|layer:{self.layers}"
        return self.checkpoint.signature + layer + ("|float32:yes" if self.float32 else "")

    @property
    def token_limit(self) -> int:
        """The most tokens that it reads at once, the special ones among them."""
        return self._loaded.token_limit

    @property
    def tokenizer(self) -> Any:
        return self._loaded.tokenizer

    def count_tokens(self, texts: Sequence[str]) -> list[int]:
        """The length of each text, without special tokens."""
        if not texts:
            return []
        return [len(ids) for ids in self._tokenize(texts, add_special_tokens=False)["input_ids"]]

    @property
    def _loaded(self) -> "Loaded":
        from tacbench.metrics.models.networks import load

        return load(self.checkpoint, classifies=self.classifies, layers=self.layers)

    def _tokenize(self, *columns: Sequence[str], **options: Any) -> Any:
        valid = [list(map(valid_unicode, column)) for column in columns]
        return self.tokenizer(*valid, return_attention_mask=False, verbose=False, **options)

    def _run(self, rows: Sequence["Row"], read: Callable[[Any], Any]) -> list[NDArray[np.float32]]:
        from tacbench.metrics.models.batching import run_rows

        return run_rows(self._loaded, rows, read, self.batch_tokens, math.inf if self.float32 else self.float32_up_to)


def valid_unicode(text: str) -> str:
    """With "?" for each lone surrogate, as in JSON that was cut inside an emoji. Tokenizers raise on one."""
    return text.encode(errors="replace").decode()
