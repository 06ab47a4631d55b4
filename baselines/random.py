"""Sentences drawn at random, up to the limit: what a score is worth by chance."""

from functools import partial
from random import Random

from tacbench.model import Docset
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import take_until_full


def build(material: Material, *, seed: int = 0) -> Summarizer:
    return partial(summarize, seed=seed)


def summarize(docset: Docset, word_limit: int, seed: int) -> list[str]:
    """Draws sentences from the docset's own random stream, so that the summary does not depend on what else is run."""
    texts = list(dict.fromkeys(sentence.text for sentence in docset.sentences))
    return take_until_full(Random(f"{seed} {docset.key}").sample(texts, len(texts)), word_limit)
