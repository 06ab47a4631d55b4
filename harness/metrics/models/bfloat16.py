"""Multiplying in bfloat16, which some CPUs do several times as fast as float32."""

import copy
from functools import partial
from typing import Any

import torch

_DEEPEST_FOR_ATTENTION = 12  # layers
_ATTENTION_LAYERS = ("query", "key")


def has_fast_bfloat16() -> bool:
    """Whether the CPU has instructions for it. torch emulates it on any other, more slowly than float32."""
    has_instructions = getattr(torch.cpu, "_is_avx512_bf16_supported", lambda: False)
    return bool(has_instructions() and torch.backends.mkldnn.is_available())


def in_bfloat16(network: Any) -> Any:
    """A twin of the network whose linear layers are in bfloat16. It shares the other weights.

    With sums and norms in it too, errors grow up to eight times. In a deep network, the rounding of queries and
    keys compounds, so its attention stays in float32: that takes a third longer, and more than halves the errors.
    """
    is_deep = network.config.num_hidden_layers > _DEEPEST_FOR_ATTENTION
    linear = {
        name: layer
        for name, layer in network.named_modules()
        if isinstance(layer, torch.nn.Linear) and not (is_deep and name.endswith(_ATTENTION_LAYERS))
    }
    shared = {id(weights): weights for weights in network.parameters()}
    halved = {id(each): torch.nn.Parameter(each.bfloat16()) for layer in linear.values() for each in layer.parameters()}
    twin = copy.deepcopy(network, shared | halved)
    if not is_deep:
        return partial(_under_autocast, twin)
    for layer in map(twin.get_submodule, linear):
        layer.register_forward_pre_hook(lambda _, inputs: inputs[0].bfloat16())
        layer.register_forward_hook(lambda _, inputs, output: output.float())
    return twin


def _under_autocast(network: Any, **inputs: Any) -> Any:
    with torch.autocast("cpu", torch.bfloat16):
        return network(**inputs)
