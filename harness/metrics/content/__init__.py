"""How much of the references' meaning a summary has: an automatic Pyramid score.

passages       texts as words, each with a vector for its meaning in its sentence
word_matches   how well a summary expresses each word of a reference
importance     what makes a word of a reference count for more
formula        the fitted model that turns both into a score
credit         what each sentence of a summary earns, and what the summary lacks
recall         the metric, which takes these steps
"""

from tacbench.metrics.content.formula import WEIGHTS_FILE, load_weights
from tacbench.metrics.content.recall import Content
from tacbench.metrics.models import Encoder, find_checkpoint


def build(*, model: str = "sentence-transformers/all-mpnet-base-v2", float32: bool = False) -> Content:
    """The weights were fitted with the default `model`. Another must be a sentence encoder too."""
    return Content(Encoder(find_checkpoint(model, "content"), float32=float32), load_weights(WEIGHTS_FILE))
