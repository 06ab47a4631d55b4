"""What each sentence of a summary earns, and what the summary lacks."""

from collections.abc import Iterator

import numpy as np

from tacbench.errors import listing
from tacbench.metrics.content.formula import Formula
from tacbench.metrics.content.word_matches import Matched
from tacbench.metrics.metric import Evidence

_EXPRESSED = 1 / 3  # the credit below which a word is lacking
_MOST_WORDS_NAMED = 8


def explain(matched: Matched, weights: Formula) -> Iterator[Evidence]:
    """Each word's credit goes to the sentence that expresses it best, so the sentences' scores sum to the summary's.

    A sentence's source is the sentence of a reference that it has most of.
    """
    references = matched.references
    sources = [sentence.text for reference in references for sentence in reference.sentences]
    source_lengths = np.concatenate([np.bincount(reference.sentence_of) for reference in references])
    source_of = np.repeat(np.arange(len(sources)), source_lengths)
    words = np.array([word for reference in references for word in reference.words], object)
    is_content = np.concatenate([reference.is_content for reference in references])

    shares, credits = weights.shares(matched.traits), weights.credits(matched.best_matches)
    by_sentence = weights.credits(matched.matches).T
    earned = np.bincount(by_sentence.argmax(axis=0), shares * credits, minlength=len(by_sentence))
    is_lacking = is_content & (credits < _EXPRESSED)

    for sentence, score, own_credits in zip(matched.summary.sentences, earned, by_sentence, strict=True):
        if not (is_content & (own_credits >= _EXPRESSED)).any():
            yield Evidence(sentence.start, sentence.end, score, reason="the references say nothing like it")
            continue
        source = np.bincount(source_of, shares * own_credits).argmax()
        lacking = dict.fromkeys(words[is_lacking & (source_of == source)])
        reason = f"the summary lacks {listing(lacking, _MOST_WORDS_NAMED)}" if lacking else ""
        yield Evidence(sentence.start, sentence.end, score, sources[source], reason=reason)
