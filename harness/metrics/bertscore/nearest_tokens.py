"""Each token is matched to the nearest in the other text. Recall and precision are the means of those cosines."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.errors import InputError
from tacbench.metrics.bertscore.calibration import UnrelatedScores
from tacbench.metrics.metric import RECALL_PRECISION_F1, Batch, Metric, Needs, Scores
from tacbench.metrics.models.encoder import Encoder, Tokenized, Vectors
from tacbench.metrics.models.long_texts import distinct_texts, refuse_long_texts
from tacbench.model import digest
from tacbench.numeric import Floats
from tacbench.rouge.oddities import NO_WORDS

# The package puts a space before these models' first word, so that it is the same token as anywhere else.
# transformers 5 ignores that request, but published figures and baselines were made with it.
_SPACED_MODELS = ("roberta", "gpt2")


class _Text(NamedTuple):
    vectors: Vectors
    weights: Floats
    is_empty: bool
    is_cut: bool


@dataclass
class BertScore(Metric):
    """`idf_references` are the texts in which tokens are counted, once `prepared` has seen them all."""

    encoder: Encoder
    idf: bool
    baseline: UnrelatedScores | None
    windows: bool
    idf_references: tuple[str, ...] = ()

    name = "bertscore"
    description = "How near each token of the summary and of a reference is to one in the other, by an encoder."
    needs = Needs.REFERENCES
    measures = RECALL_PRECISION_F1
    rewards_length = True
    is_slow = True

    def __post_init__(self) -> None:
        floor = "near 0" if self.baseline else "well above 0, at a level that depends on the model"
        self.scale = f"1 is a copy of a reference. Unrelated texts score {floor}."
        idf = digest(self.idf_references) if self.idf_references else "yes" if self.idf else "no"
        rescale = "/".join(f"{value:g}" for value in self.baseline) if self.baseline else "no"
        settings = "|space:yes" * self._is_spaced + "|windows:yes" * self.windows
        self.signature = f"{self.encoder.signature}|idf:{idf}|rescale:{rescale}{settings}"

    @property
    def _is_spaced(self) -> bool:
        return self.encoder.checkpoint.configuration.get("model_type") in _SPACED_MODELS

    @property
    def title(self) -> str:
        return "BERTScore"

    def prepared(self, batch: Batch) -> "BertScore":
        """Counts a topic's references once however many runs there are, as scoring each run alone would."""
        if not self.idf or self.idf_references:
            return self
        topics = batch.keys or range(len(batch))
        distinct = {(topic, text) for topic, texts in zip(topics, batch.references, strict=True) for text in texts}
        references = sorted(text for _, text in distinct)
        if len(set(references)) == 1:
            raise InputError("bertscore,idf=true weighs a word by how few references have it, so it needs several")
        return replace(self, idf_references=tuple(references))

    def score(self, batch: Batch) -> Scores:
        if self.windows:
            refuse_long_texts(batch, self.encoder)
        texts = self.prepared(batch)._encode(distinct_texts(batch))
        values, remarks = np.zeros((len(batch), len(self.measures))), {}
        for item, (summary, references) in enumerate(zip(batch.summaries, batch.references, strict=True)):
            values[item] = np.max([_match(texts[summary], texts[reference]) for reference in references], axis=0)
            if texts[summary].is_empty:
                remarks[item] = "are empty; each gets the lowest rescaled score" if self.baseline else NO_WORDS
            elif any(texts[text].is_cut for text in (summary, *references)):
                limit = self.encoder.token_limit
                remarks[item] = f"were cut, or had a reference cut, to {limit} tokens; windows=true scores them whole"
        floor = np.array(self.baseline or 0)
        return Scores((values - floor) / (1 - floor), remarks=remarks)

    def _encode(self, texts: Sequence[str]) -> dict[str, _Text]:
        tokens = self._tokenize(texts)
        return {
            text: _Text(vectors, self._weights(each), bool(each.is_marker.all()), each.is_cut)
            for text, each, vectors in zip(texts, tokens, self.encoder.embed(tokens), strict=True)
        }

    def _tokenize(self, texts: Sequence[str]) -> list[Tokenized]:
        spaced = [text and " " * self._is_spaced + text for text in map(str.strip, texts)]
        return self.encoder.tokenize(spaced, cut=not self.windows)

    def _weights(self, tokens: Tokenized) -> Floats:
        """They sum to 1, unless all are 0. A marker has none, though another token may be matched to it."""
        if self.idf:
            references = len(self.idf_references)
            weights = np.array([math.log((references + 1) / (self._counts[each] + 1)) for each in tokens.ids.tolist()])
        else:
            tokenizer = self.encoder.tokenizer
            weights = np.where(np.isin(tokens.ids, [tokenizer.cls_token_id, tokenizer.sep_token_id]), 0.0, 1.0)
        return np.asarray(weights / (weights.sum() or 1))

    @cached_property
    def _counts(self) -> Counter[int]:
        """How many references have each token."""
        return Counter(token for each in self._tokenize(self.idf_references) for token in set(each.ids.tolist()))


def _match(summary: _Text, reference: _Text) -> tuple[float, float, float]:
    if summary.is_empty or reference.is_empty:
        return 0, 0, 0
    cosines = summary.vectors @ reference.vectors.T
    recall = cosines.max(axis=0) @ reference.weights
    precision = cosines.max(axis=1) @ summary.weights
    return recall, precision, 2 * recall * precision / ((recall + precision) or 1)
