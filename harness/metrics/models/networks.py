"""Loading a checkpoint onto the best device. Importing this module imports torch, which takes seconds."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import torch
import transformers

from tacbench.errors import InputError, listing
from tacbench.metrics.models.bfloat16 import has_fast_bfloat16, in_bfloat16
from tacbench.metrics.models.checkpoint import Checkpoint, first_line
from tacbench.metrics.models.deberta import finish_first_token_only, narrow_positions

_USUAL_TOKEN_LIMIT = 512  # for a model with relative positions, which states none
_NO_STATED_LIMIT = 1_000_000  # a tokenizer that states no length reports about 1e30
_LOCAL_AND_INERT: dict[str, Any] = {"local_files_only": True, "trust_remote_code": False}


@dataclass(frozen=True)
class Loaded:
    """A model that is ready to run, in float32. `token_limit` counts the special tokens too."""

    tokenizer: Any
    network: Any
    token_limit: int

    @cached_property
    def bfloat16_network(self) -> Any:
        """A twin that multiplies in bfloat16, or None where that is no faster."""
        return in_bfloat16(self.network) if self.network.device.type == "cpu" and has_fast_bfloat16() else None


@lru_cache(maxsize=4)
def load(checkpoint: Checkpoint, *, classifies: bool, layers: int | None) -> Loaded:
    """Loads the encoder's first `layers` or, if it `classifies`, the whole model with its head."""
    kind = transformers.AutoModelForSequenceClassification if classifies else transformers.AutoModel

    with _quietly(), _explaining(checkpoint):
        configuration = transformers.AutoConfig.from_pretrained(checkpoint.folder, **_LOCAL_AND_INERT)
        _keep_layers(configuration, layers)
        tokenizer = transformers.AutoTokenizer.from_pretrained(checkpoint.folder, **_LOCAL_AND_INERT)
        network, report = kind.from_pretrained(
            checkpoint.folder, config=configuration, dtype=torch.float32, output_loading_info=True, **_LOCAL_AND_INERT
        )
        _refuse_random_weights(report["missing_keys"], classifies)

    if configuration.is_encoder_decoder and not classifies:
        network = network.get_encoder()
    narrow_positions(network)
    if classifies:
        finish_first_token_only(network)
    return Loaded(tokenizer, network.to(_best_device()).eval(), _token_limit(tokenizer, network))


def _best_device() -> torch.device:
    gpu = torch.accelerator.current_accelerator() if torch.accelerator.is_available() else None
    return gpu or torch.device("cpu")


def _keep_layers(configuration: Any, layers: int | None) -> None:
    if layers is None:
        return
    if not 0 <= layers <= configuration.num_hidden_layers:
        raise ValueError(f"it has layers 0 to {configuration.num_hidden_layers}, and no layer {layers}")
    configuration.num_hidden_layers = layers


def _refuse_random_weights(missing: set[str], classifies: bool) -> None:
    """transformers fills in what a checkpoint lacks at random. Only a classifier reads the pooler."""
    if needed := sorted(name for name in missing if classifies or "pooler" not in name):
        raise ValueError(f"its weights lack {listing(needed, 3)}")


def _token_limit(tokenizer: Any, network: Any) -> int:
    positions = getattr(network.config, "max_position_embeddings", 0)
    table = getattr(getattr(network.base_model, "embeddings", None), "position_embeddings", None)
    if (padding := getattr(table, "padding_idx", None)) is not None:
        positions -= padding + 1  # RoBERTa and its kin number positions from after the padding token
    stated = [limit for limit in (tokenizer.model_max_length, positions) if 0 < limit < _NO_STATED_LIMIT]
    return int(min(stated, default=_USUAL_TOKEN_LIMIT))


@contextmanager
def _quietly() -> Iterator[None]:
    """Without transformers' reports and progress bars. The caller's own settings come back afterwards."""
    settings: Any = transformers.utils.logging
    verbosity, had_bars = settings.get_verbosity(), settings.is_progress_bar_enabled()
    settings.set_verbosity(logging.CRITICAL)
    settings.disable_progress_bar()
    try:
        yield
    finally:
        settings.set_verbosity(verbosity)
        if had_bars:
            settings.enable_progress_bar()


@contextmanager
def _explaining(checkpoint: Checkpoint) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each file format's reader has errors of its own
        needs_code = "trust_remote_code" in str(error)
        cause = "it needs code of its own, which is never run" if needs_code else first_line(error)
        raise InputError(f"the model {checkpoint.name} cannot be loaded: {cause}") from None
