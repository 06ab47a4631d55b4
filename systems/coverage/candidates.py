"""Offers the search its candidates: the densest sentences, whole and trimmed."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats
from tacbench.systems.coverage.drafts import DraftSentence, drafts
from tacbench.systems.coverage.people import named_once
from tacbench.systems.coverage.reader.hazards import Faults, Reader
from tacbench.systems.coverage.spans import joined, without
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.trimming import Prices, Trim, trims
from tacbench.text.length import count_words
from tacbench.text.vectors import descending

SENTENCES = 45  # and one more for every four words of the limit above 100
VERSIONS = 4  # of each
_MOST_CANDIDATES = 1500
_SENTENCE_COST = 3  # words, so that fragments do not rank first
_PRICE_RANK = 15  # for each 100 words of the limit: a word of room is worth one of the sentence of this rank
_FEWEST_KEPT = 9  # words and marks


class Candidate(NamedTuple):
    text: str
    draft: DraftSentence
    trim: Trim


class Offer(NamedTuple):
    """The candidates, what the reader holds against them, and what a word of room is likely to bring."""

    candidates: Sequence[Candidate]
    faults: Faults
    word_price: float


def offer(story: Story, weights: Floats, word_limit: int, may_trim: bool) -> Offer:
    """Offers the best versions of the sentences that have the most bigram weight for each word.

    Only where no sentence can stand alone and fit, as in another language, are they taken as they are.
    """
    density = story.bigram_usage.in_sentences @ weights / (story.tokens.lengths + _SENTENCE_COST)
    order = descending(density)
    wanted = min(SENTENCES + max(0, word_limit - 100) // 4, _MOST_CANDIDATES)
    weight_of = dict(zip(story.tokens.bigram_stems(story.bigrams), weights.tolist(), strict=True))
    marginal = order[: _PRICE_RANK * max(word_limit, 100) // 100][-1]
    prices = Prices(weight_of, float(density[marginal]))

    if best := list(islice(drafts(story, order), wanted)):
        reader = Reader(story, [each.sentence for each in best], np.array([each.source for each in best]))
        hazards = reader.cuts() if may_trim else [{}] * len(best)
        most = min(VERSIONS, _MOST_CANDIDATES // wanted)
        found = [
            (number, version)
            for number, draft in enumerate(best)
            for version in islice(_versions(draft, trims(draft.sentence, hazards[number], prices), word_limit), most)
        ]
        if found:
            faults = reader.faults([(number, version.trim.cuts) for number, version in found])
            return Offer([version for _, version in found], faults, prices.word)
    as_written = [Candidate(story.sentences[source], DraftSentence((), source), Trim()) for source in order[:wanted]]
    return Offer(as_written, Faults.none(len(as_written)), prices.word)


def _versions(draft: DraftSentence, ranked: Sequence[Trim], word_limit: int) -> Iterator[Candidate]:
    """Applies the `ranked` trims to a draft, and yields the best version of each length that fits."""
    seen = set()
    for trim in ranked:
        words = without(draft.sentence, trim.cuts)
        text = named_once(joined(words), draft.people)
        length = count_words(text)
        if length <= word_limit and length not in seen and (len(words) >= _FEWEST_KEPT or not trim.cuts):
            seen.add(length)
            yield Candidate(text, draft, trim)
