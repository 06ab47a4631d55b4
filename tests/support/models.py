"""Tiny models with random weights, which need no download, and the check for real ones."""

import string

from support.building import lacking, module
from tacbench.errors import InputError
from tacbench.metrics.models import find_checkpoint

SPECIAL = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
CHARACTERS = string.ascii_lowercase + string.digits


def needs_models():
    module("torch")
    return module("transformers")


def real_model(name):
    """Fetches a model from the hub unless its cache has it. Offline, the test is skipped."""
    needs_models()
    try:
        return find_checkpoint(name, "test")
    except InputError:
        return lacking(f"the model {name}")


def tiny_model(folder, labels=None, positions=64, seed=0):
    """Saves a two-layer BERT whose tokens are single characters. With `labels`, it classifies pairs."""
    transformers = needs_models()
    module("torch").manual_seed(seed)
    pieces = [*SPECIAL, *CHARACTERS, *string.punctuation, *(f"##{character}" for character in CHARACTERS)]
    configuration = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=positions,
        initializer_range=0.2,
        **({"id2label": dict(enumerate(labels))} if labels else {}),
    )
    kind = transformers.BertForSequenceClassification if labels else transformers.BertModel
    kind(configuration).save_pretrained(folder)
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    transformers.BertTokenizer(vocab=vocabulary, do_lower_case=True).save_pretrained(folder)
    return str(folder)
