"""NIST's lead baseline: the opening sentences of the most recent document."""

import datetime
from functools import partial

from tacbench.errors import InputError
from tacbench.model import Docset, Document
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import count_words


def build(material: Material, *, sentences: int | None = None) -> Summarizer:
    """Makes the lead baseline, or with `sentences=3` the Lead-3 of single-document papers."""
    if sentences is None:
        return summarize
    if sentences < 1:
        raise InputError("lead: sentences must be 1 or more")
    return partial(first_sentences, count=sentences)


def first_sentences(docset: Docset, word_limit: int, count: int) -> list[str]:
    """Takes that many opening sentences, however long. Only a corpus that has a word limit cuts them."""
    return list(_latest(docset).sentences[:count])


def summarize(docset: Docset, word_limit: int) -> list[str]:
    """Takes the whole opening sentences that fit, or the first one if even that is too long."""
    chosen: list[str] = []
    for sentence in _latest(docset).sentences:
        word_limit -= count_words(sentence)
        if word_limit < 0 and chosen:
            break
        chosen.append(sentence)
    return chosen


def _latest(docset: Docset) -> Document:
    """Finds the most recent document that has text. Of two on one day, the later listed wins."""
    documents = [document for document in docset.documents if document.sentences]
    return max(reversed(documents), key=lambda document: document.date or datetime.date.min)
