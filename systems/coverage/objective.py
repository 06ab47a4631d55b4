"""What a summary is worth: the weight of its bigrams and words, less its likely faults, and more if it opens well.

All of it is in expected matches with one reference, of which a good summary has about ten.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csc_array, hstack

from tacbench.numeric import Flags, Floats, Ints
from tacbench.rouge.arrays import owners
from tacbench.systems.coverage.candidates import Offer
from tacbench.systems.coverage.concepts import count_distinct
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.trimming import CUT_COST
from tacbench.systems.coverage.word_classes import CLASSES, word_set
from tacbench.text.vectors import Matrix

SECOND_MENTION = 0.15  # of the first's worth: references repeat a topic's main names
WORD_WORTH = 0.2  # of a match, for a content word in whatever wording
DANGLING_COST, REPEAT_COST = 55, 65  # words' worth, for one fault
OFF_TOPIC_COST = {100: 1.0, 250: 0.0}  # by the word limit, since a long summary has room for detail
TOPICAL_OPENING, LEAD_OPENING = 1.8, 0.6
_ENOUGH_DOCUMENTS, _MOST_STRAYS = 5, 0.6  # to tell that the articles have one topic
_COPIED_SHARE = 0.6  # of a sentence's bigrams
# Words that say who reports, when, or how many, and not what happened.
_EMPTY = word_set(
    f"{CLASSES['saying']} {CLASSES['deictic']} {CLASSES['month']} {CLASSES['quantity']} people year years day days "
    "week weeks month months time including made make local authorities"
)


class Stakes(NamedTuple):
    """Things whose worth to a candidate depends on the sentences before it. Both are (candidates, things).

    A candidate has its `values` for them, each times the least that any sentence before it `leaves` of that thing.
    """

    values: Floats
    leaves: Floats


class Objective(NamedTuple):
    """A summary scores its sentences' `own` worth, their stakes, and its first sentence's `opening`.

    It pays each pair's `clash`, which is infinite for two that exclude each other.
    """

    own: Floats
    content: Stakes
    dangling: Stakes
    opening: Floats
    clash: Floats


def objective_of(offer: Offer, story: Story, weights: Floats, word_limit: int, readable: bool) -> Objective:
    """Prices the candidates' content and faults. Unless `readable`, only copies and bad cuts count as faults."""
    texts = [each.text for each in offer.candidates]
    sources = np.array([each.draft.source for each in offer.candidates])
    stream = story.tokens.read(texts)
    counts, words = story.bigrams.counts_in(stream), story.words.counts_in(stream).sign()
    bigrams = counts.sign()
    weight_of_concepts = np.append(weights, WORD_WORTH * _word_weights(weights, story))
    values = hstack([bigrams, words], format="csr") * weight_of_concepts
    alone, content = _shared_apart(values.tocsc(), sources)

    faults, price = offer.faults, offer.word_price
    cut_hazards = np.array([each.trim.hazard for each in offer.candidates])
    own = SECOND_MENTION * ((counts > 1) @ weights) - price * CUT_COST * cut_hazards
    clash = np.where(np.equal.outer(sources, sources) | _is_copy(bigrams, texts), np.inf, 0)
    dangling_cost = price * DANGLING_COST if readable else 0
    if readable:
        repeat_cost = REPEAT_COST * np.sqrt(100 / max(word_limit, 100))  # a long summary has many pairs to pay for
        clash += price * repeat_cost * faults.repeats
        off_topic_cost = np.interp(word_limit, list(OFF_TOPIC_COST), list(OFF_TOPIC_COST.values()))
        own -= dangling_cost * faults.rest + off_topic_cost * _is_off_topic(words, story)
    dangling = Stakes(-dangling_cost * faults.dangling, faults.unmet)
    return Objective(own + alone, content, dangling, _opening(words, sources, story), clash)


def _word_weights(weights: Floats, story: Story) -> Floats:
    """Estimates the share of references that will have each content word, from the shares for its bigrams."""
    words, firsts = story.words, story.bigrams.examples
    totals = sum(np.bincount(words.numbers[firsts + side], weights, len(words)) for side in (0, 1))
    return np.asarray(story.is_content * -np.expm1(-totals))


def _shared_apart(values: csc_array, sources: Ints) -> tuple[Floats, Stakes]:
    """Parts each candidate's worth into what only its sentence has, and its stakes in what others have too."""
    concepts = owners(np.diff(values.indptr))
    is_shared = count_distinct(concepts, sources[values.indices], values.shape[1]) > 1
    shared = values[:, is_shared].toarray()
    return values @ ~is_shared, Stakes(shared, np.where(shared > 0, SECOND_MENTION, 1))


def _is_off_topic(words: Matrix, story: Story) -> Flags:
    """Flags the candidates that have none of the story's main words, if the articles plainly have one topic."""
    documents, tokens = len(story.docset.documents), story.tokens
    is_telling = np.array([word.isalpha() and word.lower() not in _EMPTY for word in tokens.spellings], bool)
    is_term = story.words.mean_of(is_telling[tokens.spelling_of_token]) > 0
    strays = words @ (story.is_main & is_term) == 0
    has_one_topic = documents >= _ENOUGH_DOCUMENTS and strays.mean() < _MOST_STRAYS
    return np.asarray(strays & has_one_topic)


def _is_copy(bigrams: Matrix, texts: Sequence[str]) -> Flags:
    """Flags the pairs of candidates in which one has most of the other word for word."""
    in_both = (bigrams @ bigrams.T).toarray()
    shorter = np.minimum.outer(in_both.diagonal(), in_both.diagonal())
    numbers = np.unique(texts, return_inverse=True)[1]
    return np.asarray((in_both > _COPIED_SHARE * shorter) | np.equal.outer(numbers, numbers))


def _opening(words: Matrix, sources: Ints, story: Story) -> Floats:
    """Scores each candidate as an opening: for the story's main words, and for having opened an article."""
    usage = story.word_usage
    share = usage.document_counts / len(story.docset.documents)
    topical = words @ (story.is_content * (share**3 + usage.in_title))
    is_lead = story.positions[sources] == 0
    return np.asarray(TOPICAL_OPENING * topical / (topical.max() or 1) + LEAD_OPENING * is_lead)
