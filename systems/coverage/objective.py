"""What a summary is worth: the weight of its bigrams, less what it says twice, and more if it opens well.

All of it is in expected matches with one reference, of which a good summary has about ten.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Flags, Floats, Ints
from tacbench.systems.coverage.editor import Candidate
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.facts import Statement, is_outdated, repetition, shared
from tacbench.systems.coverage.terms import terms_of
from tacbench.text.vectors import Matrix

SECOND_MENTION = 0.15  # of the first's worth: references repeat a topic's main names
OUTDATED_WORTH = 0.5  # of what a sentence would be worth with the latest toll
# These two go by the word limit: a long summary has room for detail, and more pairs to misjudge.
OFF_TOPIC_COST = {100: 1.0, 250: 0.0}
MOST_CHANCE = {100: 0.3, 250: 0.5}  # of a repeated fact, for two sentences to be in one summary
TOPICAL_OPENING, LEAD_OPENING = 1.25, 0.5
_ENOUGH_DOCUMENTS, _MOST_STRAYS = 5, 0.6  # to tell that the articles have one topic
LEAST_GAIN = 0.1  # of a sentence's worth
_COPIED_SHARE = 0.6  # of a sentence's bigrams


class Objective(NamedTuple):
    """A summary scores its sentences' `worth`, less each pair's `overlap`, plus its first sentence's `opening`.

    The overlap of two that exclude each other is infinite.
    """

    worth: Floats
    overlap: Floats
    opening: Floats

    def after(self, gains: Floats, added: Ints) -> Floats:
        """What each candidate would still add to some summaries, once each of them has one more sentence.

        Pairs count a bigram that many sentences share too often, so a long summary's gains need a floor.
        """
        lowered = gains - self.overlap[added]
        return np.where(np.isinf(lowered), lowered, np.maximum(lowered, LEAST_GAIN * self.worth))


def objective(
    offered: Sequence[Candidate], evidence: Evidence, weights: Floats, word_limit: int, readable: bool = True
) -> Objective:
    """Unless it must be `readable`, only copies exclude each other, and no sentence is marked down."""
    texts = [each.text for each in offered]
    sources = np.array([each.draft.source for each in offered])
    stream = evidence.tokens.read(texts)
    counts, words = evidence.bigrams.counts_in(stream), evidence.words.counts_in(stream).sign()
    bigrams = counts.sign()

    worth = bigrams @ weights + SECOND_MENTION * ((counts > 1) @ weights)
    overlap = (1 - SECOND_MENTION) * _products(bigrams * weights, bigrams)
    overlap[np.equal.outer(sources, sources) | _is_copy(bigrams, texts)] = np.inf
    opening = _opening(words, sources, evidence)
    if not readable:
        return Objective(worth, overlap, opening)

    statements = [Statement.of(each.sentence) for each in offered]
    vectors = evidence.vectors[sources]
    chance = repetition(statements, _products(vectors, vectors), _is_same_news(sources, evidence))
    overlap[chance > _at(word_limit, MOST_CHANCE)] = np.inf
    freshness = np.where(is_outdated(statements, evidence.days[sources].tolist()), OUTDATED_WORTH, 1)
    off_topic_cost = _at(word_limit, OFF_TOPIC_COST) * _is_off_topic(words, evidence)
    return Objective(freshness * worth - off_topic_cost, overlap, freshness * opening)


def _at(word_limit: int, by_limit: Mapping[int, float]) -> float:
    return float(np.interp(word_limit, list(by_limit), list(by_limit.values())))


def _products(rows: Matrix, other_rows: Matrix) -> Floats:
    return np.asarray((rows @ other_rows.T).toarray())


def _is_off_topic(words: Matrix, evidence: Evidence) -> Flags:
    """Whether each has no word of the title, nor any that half of the articles have."""
    usage, documents, tokens = evidence.word_usage, len(evidence.docset.documents), evidence.tokens
    is_telling = np.array([word.isalpha() and bool(terms_of(word.lower())) for word in tokens.spellings], bool)
    is_term = evidence.words.mean_of(is_telling[tokens.spelling_of_token]) > 0
    is_topical = (2 * usage.document_counts >= documents) | (usage.in_title > 0)
    strays = words @ (is_topical & is_term) == 0
    has_one_topic = documents >= _ENOUGH_DOCUMENTS and strays.mean() < _MOST_STRAYS
    return np.asarray(strays & has_one_topic)


def _is_same_news(sources: Ints, evidence: Evidence) -> Flags:
    """For each pair, whether they open two articles on one story, written within a day of each other."""
    is_lead, days, documents = evidence.positions[sources] == 0, evidence.days[sources], evidence.documents[sources]
    is_same_story = evidence.is_same_story[np.ix_(documents, documents)]
    return np.asarray(np.outer(is_lead, is_lead) & is_same_story & (np.abs(np.subtract.outer(days, days)) <= 1))


def _is_copy(bigrams: Matrix, texts: Sequence[str]) -> Flags:
    """For each pair, whether one has most of the other word for word, which needs no grammar to tell."""
    in_both = _products(bigrams, bigrams)
    shorter = np.minimum.outer(in_both.diagonal(), in_both.diagonal())
    return np.asarray((in_both > _COPIED_SHARE * shorter) | (shared([[text] for text in texts]) > 0))


def _opening(words: Matrix, sources: Ints, evidence: Evidence) -> Floats:
    """A good opening has the words that the title and most articles have, and opened an article itself."""
    usage = evidence.word_usage
    share = usage.document_counts / len(evidence.docset.documents)
    topical = words @ (evidence.is_content * (share**3 + usage.in_title))
    is_lead = evidence.positions[sources] == 0
    return np.asarray(TOPICAL_OPENING * topical / (topical.max() or 1) + LEAD_OPENING * is_lead)
