"""The texts of a batch, for the metrics that compare each token of a summary with each of a reference."""

from tacbench.errors import UnscorableError
from tacbench.metrics.metric import Batch
from tacbench.metrics.models.encoder import Encoder

MAX_COMPARED_TOKENS = 10_000  # in one text; memory grows with the product of two lengths


def distinct_texts(batch: Batch) -> list[str]:
    return list(dict.fromkeys([*batch.summaries, *(text for texts in batch.references for text in texts)]))


def refuse_long_texts(batch: Batch, encoder: Encoder) -> None:
    suspects = [text for text in distinct_texts(batch) if len(text.encode(errors="replace")) > MAX_COMPARED_TOKENS]
    counts = dict(zip(suspects, encoder.count_tokens(suspects), strict=True))
    for item, (summary, references) in enumerate(zip(batch.summaries, batch.references, strict=True)):
        for kind, texts in ("the summary", [summary]), ("a reference", references):
            if any(counts.get(text, 0) > MAX_COMPARED_TOKENS for text in texts):
                raise UnscorableError(item, f"{kind} is over the limit of {MAX_COMPARED_TOKENS:,} tokens")
