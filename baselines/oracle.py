"""The extractive oracle: the whole sentences with the highest ROUGE-2 recall. It reads the references."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import pairwise

import numpy as np

from tacbench.errors import InputError
from tacbench.model import Docset, Key
from tacbench.rouge import Settings, tokenize
from tacbench.summarizer import Material, Summarizer
from tacbench.text.length import count_words
from tacbench.text.selection import best_coverage
from tacbench.text.vectors import count_matrix


def build(material: Material) -> Summarizer:
    return partial(summarize, references={docset.key: texts for docset, texts in material.examples})


def summarize(docset: Docset, word_limit: int, references: Mapping[Key, Sequence[str]]) -> list[str]:
    """Chooses the sentences by an integer program, which is exact but for the few bigrams that span two sentences."""
    if not (own := references.get(docset.key)):
        raise InputError(f"{docset.key} has no references")
    texts, settings = list(dict.fromkeys(sentence.text for sentence in docset.sentences)), Settings()
    counts, _ = count_matrix([list(pairwise(tokenize(text, settings))) for text in [*own, *texts]])
    wanted = np.unique(counts[: len(own)].indices)
    in_references, in_sentences = counts[: len(own), wanted].toarray(), counts[len(own) :, wanted]
    # A bigram's k-th occurrence is a hit in each reference that has it k times or more.
    gains = (in_references[:, :, None] > np.arange(in_references.max(initial=1))).sum(axis=0)
    lengths = np.array(list(map(count_words, texts)))
    chosen = best_coverage(in_sentences, gains, lengths, word_limit, groups=np.arange(len(texts)))
    return [texts[index] for index in chosen or [0]]
