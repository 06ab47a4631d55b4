"""A classifier that says whether one text follows from another."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tacbench.errors import InputError, listing
from tacbench.metrics.models.pretrained import Model
from tacbench.numeric import Floats

_ENTAILMENT_NAMES = {"entailment", "entailed", "entails"}


@dataclass(frozen=True)
class Entailment(Model):
    """Checkpoints order their outputs differently, so one that does not name its entailment label is refused."""

    classifies = True

    def __post_init__(self) -> None:
        if len(self.labels) < 2 or len(_ENTAILMENT_NAMES.intersection(self.labels)) != 1:
            found = f"its labels are {listing(self.labels)}" if self.labels else "it names no labels"
            raise InputError(f"{self.checkpoint.name} is not an entailment model, with a label of that name: {found}")

    @property
    def labels(self) -> list[str]:
        """The name of each output, in lower case."""
        by_number = self.checkpoint.configuration.get("id2label") or {}
        return [str(by_number[number]).lower() for number in sorted(by_number, key=int)]

    @property
    def entailment_column(self) -> int:
        return next(column for column, label in enumerate(self.labels) if label in _ENTAILMENT_NAMES)

    def logits(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """(pairs, labels) for each (premise, claim). A pair past `token_limit` loses the end of its longer text."""
        distinct = list(dict.fromkeys(pairs))
        if not distinct:
            return np.empty((0, len(self.labels)))
        premises, claims = map(self._as_text, zip(*distinct, strict=True))
        columns = self._tokenize(premises, claims, truncation="longest_first", max_length=self.token_limit)
        rows = [dict(zip(columns, values, strict=True)) for values in zip(*columns.values(), strict=True)]
        by_pair = dict(zip(distinct, self._run(rows, lambda output: output.logits), strict=True))
        return np.array([by_pair[pair] for pair in pairs], np.float64)

    def _as_text(self, texts: Sequence[str]) -> Sequence[str]:
        """Breaks up each special token, so that a written "[SEP]" cannot part a claim from its premise.

        The tokenizers' `split_special_tokens` is not enough: DeBERTa's has them in its ordinary vocabulary too.
        """
        for special in self.tokenizer.all_special_tokens:
            texts = [text.replace(special, f"{special[0]} {special[1:]}") for text in texts]
        return texts
