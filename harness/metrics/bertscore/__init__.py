"""BERTScore (Zhang et al. 2020), as the bert-score package computes it."""

from tacbench.metrics.bertscore.calibration import find_baseline, find_layer, full_name
from tacbench.metrics.bertscore.nearest_tokens import BertScore
from tacbench.metrics.models import Encoder, find_checkpoint

_FEW_TOKENS = 16  # too few for the rounding of each to average out


def build(
    *,
    model: str = "roberta-large",
    layer: int | None = None,
    idf: bool = False,
    rescale: bool = False,
    baseline: str | None = None,
    windows: bool = False,
    float32: bool = False,
) -> BertScore:
    """BERTScore with the package's defaults for English.

    `baseline` is a file in the package's form to rescale by, in place of the published one. `windows` scores the
    whole of a text that is too long for the model, which the package cuts.
    """
    name = full_name(model)
    layer = find_layer(name) if layer is None else layer
    floor = find_baseline(name, layer, baseline) if rescale or baseline else None
    # Rescaling magnifies bfloat16's rounding about six times.
    checkpoint = find_checkpoint(name, "bertscore")
    encoder = Encoder(checkpoint, layer, float32 or floor is not None, float32_up_to=_FEW_TOKENS)
    return BertScore(encoder, idf, floor, windows)
