"""`faithfulness`: whether each sentence follows from the sources, by an entailment model.

`grounding` finds the source sentences to show it, and the numbers, names and negations that are wrong.
"""

from tacbench.metrics.faithfulness.metric import Faithfulness
from tacbench.metrics.models import Entailment, find_checkpoint

DEFAULT_MODEL = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
_BATCH_TOKENS = 384  # DeBERTa has a fixed cost for each batch


def build(*, model: str = DEFAULT_MODEL, float32: bool = False) -> Faithfulness:
    """`model` is a hub id or a folder. `float32` forgoes bfloat16 on a CPU that is fast at it."""
    checkpoint = find_checkpoint(model, Faithfulness.name)
    return Faithfulness(Entailment(checkpoint, float32=float32, batch_tokens=_BATCH_TOKENS))
