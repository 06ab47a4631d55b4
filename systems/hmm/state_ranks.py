"""Which states belong in a summary, learned from references."""

from collections.abc import Sequence

import numpy as np

from tacbench.model import Example
from tacbench.numeric import Floats
from tacbench.rouge.arrays import owners
from tacbench.systems.hmm.content_model import ContentModel, Text
from tacbench.text.sentences import split_sentences
from tacbench.text.vectors import descending

FEWEST_ARTICLES = 3


def rank_states(model: ContentModel, examples: Sequence[Example]) -> list[int]:
    """Ranks states by (article-reference pairs in which both have the state) / (articles that have it)."""
    pairs, articles = np.zeros((2, model.states))
    for docset, references in examples:
        in_articles = _texts_with_state(model, [document.sentences for document in docset.documents])
        pairs += in_articles * _texts_with_state(model, list(map(split_sentences, references)))
        articles += in_articles
    return descending(np.where(articles >= FEWEST_ARTICLES, pairs / np.maximum(articles, 1), -1))


def _texts_with_state(model: ContentModel, texts: Sequence[Text]) -> Floats:
    has_state = np.zeros((len(texts), model.states))
    has_state[owners(np.array(list(map(len, texts)))), model.label(texts)[0]] = 1
    return np.asarray(has_state.sum(axis=0))
