"""The share of the references' words, by their importance, that a summary expresses."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from tacbench.errors import UnscorableError
from tacbench.metrics.content.credit import explain
from tacbench.metrics.content.formula import Formula
from tacbench.metrics.content.importance import traits
from tacbench.metrics.content.passages import EncodedText, read_passages
from tacbench.metrics.content.word_matches import Matched, WordMatches
from tacbench.metrics.metric import Batch, Metric, Needs, Scores
from tacbench.metrics.models.encoder import Encoder
from tacbench.metrics.models.long_texts import distinct_texts, refuse_long_texts
from tacbench.model import digest
from tacbench.numeric import Floats
from tacbench.rouge.oddities import NO_WORDS

_VERSION = 2  # of the features


@dataclass
class Content(Metric):
    encoder: Encoder
    weights: Formula

    name = "content"
    description = "How much of the references' meaning a summary has: an automatic Pyramid score."
    scale = "From 0 to 1, where 0.4 means that it says about four tenths of what matters in the references."
    needs = Needs.REFERENCES
    rewards_length = True
    is_slow = True

    def __post_init__(self) -> None:
        self.signature = f"{self.encoder.signature}|weights:{digest([_VERSION, vars(self.weights)])}"

    def score(self, batch: Batch) -> Scores:
        values, evidence, remarks = np.zeros((len(batch), 1)), {}, {}
        for item, matched in enumerate(self.match(batch)):
            if matched is None:
                remarks[item] = NO_WORDS
                continue
            values[item] = self.weights.score(matched.traits, matched.best_matches)
            evidence[item] = list(explain(matched, self.weights))
        return Scores(values, evidence, remarks)

    def match(self, batch: Batch) -> Iterator[Matched | None]:
        """What the weights are applied to, for each item. None stands for a summary with no word."""
        refuse_long_texts(batch, self.encoder)
        passages = read_passages(distinct_texts(batch), self.encoder)

        @cache
        def pooled(texts: tuple[str, ...]) -> tuple[list[EncodedText], Floats]:
            references = [passages[text] for text in texts]
            return references, traits(references)

        for item, (text, given) in enumerate(zip(batch.summaries, batch.references, strict=True)):
            if not (with_words := tuple(sorted(passages.keys() & set(given)))):
                raise UnscorableError(item, "its references have no words")
            if text not in passages:
                yield None
                continue
            references, their_traits = pooled(with_words)
            matches = [WordMatches(reference, passages[text]).features() for reference in references]
            yield Matched(passages[text], references, their_traits, np.concatenate(matches))
