"""The one way in which metrics find, load and run pretrained models.

Nothing here imports torch until a text is run, so scores that are all in the cache cost no model.
"""

from tacbench.metrics.models.checkpoint import Checkpoint, find_checkpoint
from tacbench.metrics.models.encoder import Encoder
from tacbench.metrics.models.entailment import Entailment

__all__ = ["Checkpoint", "Encoder", "Entailment", "find_checkpoint"]
