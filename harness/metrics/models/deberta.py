"""Sparing DeBERTa the work whose result is never read."""

from typing import Any


def narrow_positions(network: Any) -> None:
    """Has each layer project only the relative positions that fit in its batch. No result changes.

    transformers projects all 512 in every layer for every batch, which costs as much as 85 more tokens, and then
    multiplies each token by all of them.
    """
    for layer in network.modules():
        if type(layer).__name__ == "DisentangledSelfAttention" and hasattr(layer, "pos_ebd_size"):
            layer.register_forward_pre_hook(_narrow, with_kwargs=True)


def finish_first_token_only(classifier: Any) -> None:
    """Has the last layer's feed-forward part skip every token but the first, which is all that the head reads."""
    if deberta := getattr(classifier, "deberta", None):
        last = deberta.encoder.layer[-1].attention.output
        last.register_forward_pre_hook(lambda _, inputs: tuple(states[:, :1] for states in inputs))


def _narrow(layer: Any, inputs: tuple[Any, ...], named: dict[str, Any]) -> tuple[tuple[Any, ...], dict[str, Any]]:
    if (table := named.get("rel_embeddings")) is None:
        return inputs, named
    middle = len(table) // 2
    layer.pos_ebd_size = reach = min(middle, inputs[0].shape[1])
    return inputs, named | {"rel_embeddings": table[middle - reach : middle + reach]}
