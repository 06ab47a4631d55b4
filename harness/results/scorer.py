"""The automatic metrics of one evaluation: ROUGE, and Basic Elements from spaCy."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from tacbench.judgements.elements import SPACY_ELEMENTS, parser, score_parsed
from tacbench.numeric import Floats
from tacbench.rouge import Settings, score_texts


@dataclass(frozen=True)
class Scorer:
    metrics: tuple[str, ...]
    settings: Settings

    @classmethod
    def of(cls, metrics: str | Iterable[str] | None = None, **scoring: Any) -> "Scorer":
        """`scoring` takes the other fields of `tacbench.rouge.Settings`."""
        typed = [metrics] if isinstance(metrics, str) else list(Settings.metrics if metrics is None else metrics)
        rouge = [name for name in typed if name != SPACY_ELEMENTS]
        if rouge == typed:
            settings = Settings(rouge, **scoring)
            return cls(tuple(settings.metrics), settings)
        parser()
        settings = Settings(rouge or ["rouge-1"], **scoring)
        return cls((*(settings.metrics if rouge else ()), SPACY_ELEMENTS), settings)

    @property
    def signature(self) -> str:
        if SPACY_ELEMENTS not in self.metrics:
            return self.settings.signature
        return f"{self.settings.signature}|parser:{parser().meta['name']}-{parser().meta['version']}"

    def jackknifing(self, jackknife: bool) -> "Scorer":
        return replace(self, settings=replace(self.settings, jackknife=jackknife))

    def __call__(self, summaries: Sequence[str], references: Sequence[Sequence[str]]) -> Floats:
        """Recall, precision and F1, as (summaries, metrics, 3)."""
        rouge = score_texts(summaries, references, self.settings)
        if SPACY_ELEMENTS not in self.metrics:
            return rouge
        parsed = score_parsed(summaries, references, self.settings)
        return np.concatenate([rouge[:, : len(self.metrics) - 1], parsed[:, None]], axis=1)
