"""A row of figures for each peer, evaluation and metric. Each peer is compared with each model once."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np

from tacbench.errors import InputError
from tacbench.numeric import Floats
from tacbench.rouge import Settings, bags_as_texts
from tacbench.rouge.encoding import Text
from tacbench.rouge.engine import count_texts
from tacbench.rouge.measures import combine, measures
from tacbench.rouge.metrics import Metric, NGrams, WeightedSubsequence
from tacbench.rouge155.basic_elements import read_elements
from tacbench.rouge155.flags import Flags
from tacbench.rouge155.input_formats import read_sentences


class Job(NamedTuple):
    """One peer in one evaluation."""

    format: str
    peer: str
    models: Sequence[str]


class _Pair(NamedTuple):
    format: str
    peer: str
    model: str


def rows_by_metric(jobs: Sequence[Job], flags: Flags) -> dict[str, Floats]:
    """Scores the jobs, as rows of recall, precision and F or, with -t, of the model's total, the peer's, and hits."""
    numbers: dict[tuple[str, str, str], int] = {}
    uses = [[numbers.setdefault((job.format, job.peer, model), len(numbers)) for model in job.models] for job in jobs]
    pairs = list(map(_Pair._make, numbers))
    metrics, counts = dict(flags.metrics), {}
    if metrics:
        read = cache(read_sentences)
        counts = _count(pairs, read, metrics, flags.settings)
    if mode := flags.element_mode:
        files = list(dict.fromkeys((path, pair.format) for pair in pairs for path in (pair.peer, pair.model)))
        bags = (read_elements(*file, mode, bool(flags.settings.stem)) for file in files)
        texts = dict(zip(files, bags_as_texts(bags), strict=True))
        elements = {f"ROUGE-BE-{mode}": NGrams(1)}
        plain = replace(flags.settings, stem=False, first_words=None, byte_limit=None)
        counts |= _count(pairs, lambda *file: texts[file], elements, plain)
        metrics |= elements
    return {name: _rows(counts[name], uses, metric, flags) for name, metric in metrics.items()}


def _count(
    pairs: Sequence[_Pair],
    read: Callable[[str, str], Text],
    metrics: Mapping[str, Metric],
    settings: Settings,
) -> dict[str, Floats]:
    """Counts the hits and totals of each metric, as (3, pairs)."""
    peers = [read(pair.peer, pair.format) for pair in pairs]
    models = [(read(pair.model, pair.format),) for pair in pairs]
    counts = np.empty((len(metrics), 3, len(pairs)))
    for counted in count_texts(peers, models, list(metrics.values()), settings):
        counts[:, :, counted.items] = np.array(counted.counts)[..., 0]
    for metric, (_, in_models, _) in zip(metrics.values(), counts, strict=True):
        if isinstance(metric, WeightedSubsequence) and not in_models.all():
            raise InputError(f"{pairs[in_models.argmin()].model}: ROUGE-W needs a model that has words")
    return dict(zip(metrics, counts, strict=True))


def _rows(counts: Floats, uses: Sequence[Sequence[int]], metric: Metric, flags: Flags) -> Floats:
    combined = np.empty((3, len(uses)))
    for width in set(map(len, uses)):
        alike = [job for job, pairs in enumerate(uses) if len(pairs) == width]
        combined[:, alike] = combine(counts[:, np.array([uses[job] for job in alike])], metric, flags.settings)
    return (combined[[1, 2, 0]] if flags.counting else measures(combined, metric, True, flags.alpha)).T
