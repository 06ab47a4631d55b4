"""The sentences, and trimmed versions of them, that the search chooses among."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats
from tacbench.systems.coverage.editor import Draft, Editor
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.names import named_once
from tacbench.systems.coverage.reader.reading import Faults, Reading
from tacbench.systems.coverage.reader.words import joined, without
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
    draft: Draft
    trim: Trim


class Offer(NamedTuple):
    """The candidates, what the reader holds against them, and what a word of room is likely to bring."""

    candidates: Sequence[Candidate]
    faults: Faults
    word_price: float


def offer(evidence: Evidence, editor: Editor, weights: Floats, word_limit: int, may_trim: bool) -> Offer:
    """The best versions of the densest sentences.

    Only where no sentence can stand alone and fit, as in another language, are they taken as they are.
    """
    density = evidence.bigram_usage.in_sentences @ weights / (evidence.tokens.lengths + _SENTENCE_COST)
    order = descending(density)
    wanted = min(SENTENCES + max(0, word_limit - 100) // 4, _MOST_CANDIDATES)
    weight_of = dict(zip(evidence.tokens.bigram_stems(evidence.bigrams), weights.tolist(), strict=True))
    marginal = order[: _PRICE_RANK * max(word_limit, 100) // 100][-1]
    prices = Prices(weight_of, float(density[marginal]))

    if drafts := list(islice(filter(None, map(editor.draft, order)), wanted)):
        reading = Reading(evidence, [each.sentence for each in drafts], np.array([each.source for each in drafts]))
        hazards, most = reading.cuts() if may_trim else [{}] * len(drafts), min(VERSIONS, _MOST_CANDIDATES // wanted)
        found = [
            (number, version)
            for number, draft in enumerate(drafts)
            for version in islice(_versions(draft, trims(draft.sentence, hazards[number], prices), word_limit), most)
        ]
        if found:
            faults = reading.faults([(number, version.trim.cuts) for number, version in found])
            return Offer([version for _, version in found], faults, prices.word)
    as_written = [Candidate(evidence.sentences[source], Draft((), source), Trim()) for source in order[:wanted]]
    return Offer(as_written, Faults.none(len(as_written)), prices.word)


def _versions(draft: Draft, ranked: Sequence[Trim], word_limit: int) -> Iterator[Candidate]:
    """The first of each length."""
    seen = set()
    for trim in ranked:
        words = without(draft.sentence, trim.cuts)
        text = named_once(joined(words), draft.people)
        length = count_words(text)
        if length <= word_limit and length not in seen and (len(words) >= _FEWEST_KEPT or not trim.cuts):
            seen.add(length)
            yield Candidate(text, draft, trim)
