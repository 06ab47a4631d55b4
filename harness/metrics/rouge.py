"""ROUGE behind the seam. The engine is `tacbench.rouge`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal, Self

from tacbench.metrics.metric import RECALL_PRECISION_F1, Batch, Metric, Needs, Overlap, Parallelism, Scores
from tacbench.rouge import Settings, score_texts, tokenize
from tacbench.rouge.metrics import NGrams, SkipBigrams, Subsequence, parse_metric


def build(
    variant: str,
    *,
    profile: str = "default",
    stem: bool | None = None,
    remove_stop_words: bool = False,
    combine: Literal["pooled", "best"] | None = None,
    word_limit: int | None = None,
    byte_limit: int | None = None,
) -> "Rouge":
    """One of the family, such as rouge-2. The two limits cut references too, as the Perl's do."""
    return Rouge(Settings([variant], profile, stem, remove_stop_words, word_limit, byte_limit, combine))


@dataclass
class Rouge(Metric):
    settings: Settings

    scale = "0 is nothing shared, and 100 a copy. A sound summary in its own words scores far below 100."
    needs = Needs.REFERENCES
    parallelism = Parallelism.THREADS
    measures = RECALL_PRECISION_F1
    rewards_length = True
    is_percentage = True

    def __post_init__(self) -> None:
        (self.name,) = self.settings.metrics
        self.signature = self.settings.signature
        self.is_leading = self.name == "rouge-2"
        self.description = f"Overlap with the references, in {_units(self.name)}."
        sees_all = not (self.settings.first_words or self.settings.byte_limit)
        if sees_all and isinstance(kind := parse_metric(self.name), NGrams):
            best_by = "f1" if self.settings.profile == "rouge-score" else "recall"
            is_best_only = self.settings.combine == "best"
            tokens = partial(tokenize, settings=self.settings)
            self.overlap = Overlap(kind.length, tokens, best_by if is_best_only else None)

    @property
    def title(self) -> str:
        return self.name.upper().replace("LSUM", "Lsum")

    @property
    def choices(self) -> Mapping[str, object]:
        settings = self.settings
        return {
            "profile": settings.profile,
            "stem": settings.stem,
            "remove_stop_words": settings.remove_stop_words,
            "word_limit": settings.first_words,
            "byte_limit": settings.byte_limit,
            "combine": settings.combine,
        }

    def jackknifed(self) -> "Rouge":
        return Rouge(replace(self.settings, jackknife=True))

    def score(self, batch: Batch) -> Scores:
        return self.score_together([self], batch)[0]

    @classmethod
    def score_together(cls, metrics: Sequence[Self], batch: Batch) -> list[Scores]:
        """Metrics that have the same settings share one reading of the texts."""
        alike: dict[str, list[Self]] = {}
        for metric in metrics:
            alike.setdefault(metric.signature, []).append(metric)
        scores = {}
        for signature, members in alike.items():
            settings = replace(members[0].settings, metrics=[metric.name for metric in members])
            values, remarks = score_texts(batch.summaries, batch.references, settings)
            for index, name in enumerate(settings.metrics):
                scores[signature, name] = Scores(values[:, index], remarks=remarks)
        return [scores[metric.signature, metric.name] for metric in metrics]


def _units(name: str) -> str:
    match parse_metric(name):
        case NGrams(length):
            return "single words" if length == 1 else f"runs of {length} words"
        case SkipBigrams(gap, with_unigrams):
            pairs = f"word pairs with {'any number of' if gap is None else f'up to {gap}'} words between"
            return f"single words and {pairs}" if with_unigrams else pairs
        case Subsequence(by_sentence):
            return "the longest common subsequence" + " of each sentence" * by_sentence
        case _:
            return "a common subsequence that favours unbroken runs"
