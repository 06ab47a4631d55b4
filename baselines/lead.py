"""NIST's lead baseline: the opening sentences of the most recent document."""

import datetime

from tacbench.model import Docset
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import count_words


def build(material: Material) -> Summarizer:
    return summarize


def summarize(docset: Docset, word_limit: int) -> list[str]:
    """Whole sentences only, unless the first is itself too long. Of two on one day, the later listed wins."""
    documents = [document for document in docset.documents if document.sentences]
    latest = max(reversed(documents), key=lambda document: document.date or datetime.date.min)
    chosen: list[str] = []
    for sentence in latest.sentences:
        word_limit -= count_words(sentence)
        if word_limit < 0 and chosen:
            break
        chosen.append(sentence)
    return chosen
