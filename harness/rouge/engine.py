"""Scoring texts: batches of bounded size, in which each set of references is read once."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from math import isqrt
from random import Random
from typing import NamedTuple

import numpy as np

from tacbench.errors import UnscorableError
from tacbench.limits import MAX_SUBSEQUENCE_TOKENS
from tacbench.numeric import Flags, Floats, Ints
from tacbench.processes import usable_cores
from tacbench.rouge.arrays import bounds_of, owners, runs, slabs, sums
from tacbench.rouge.batch import TokenBatch
from tacbench.rouge.encoding import Text, read_batch
from tacbench.rouge.lcs import count_lcs, count_union_lcs
from tacbench.rouge.measures import scores_from
from tacbench.rouge.metrics import Metric, NGrams, SkipBigrams, Subsequence, WeightedSubsequence, parse_metric
from tacbench.rouge.ngrams import count_ngrams, count_skip_bigrams
from tacbench.rouge.oddities import remarks
from tacbench.rouge.settings import Settings
from tacbench.rouge.weighted_lcs import count_weighted_lcs
from tacbench.text.words import words

_BATCH_CHARACTERS = 3_000_000
_FEWEST_CHARACTERS_FOR_A_THREAD = 500_000
_TEXT_OVERHEAD = 32  # so that a batch of empty texts is bounded too
_MOST_THREADS = 2  # much of the work holds the interpreter's lock, so more would only wait


class Scored(NamedTuple):
    """Recall, precision and F1 as (summaries, metrics, 3), and a remark for each summary whose score may mislead."""

    values: Floats
    remarks: dict[int, str]


class Counted(NamedTuple):
    """Each metric's `counts` (3, items, references) for some `items`.

    The rest list those of the items that have no tokens, a reference with none, and a text that may be odd.
    """

    items: Ints
    counts: list[Floats]
    empty: Ints
    with_empty_reference: Ints
    unusual: Ints


class _Job(NamedTuple):
    """Items that have equally many references, and the number of each one's group. Summaries open the texts."""

    items: Ints
    groups: Ints
    width: int
    texts: Iterable[Text]


def score_texts(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: Settings) -> Scored:
    """Scores each summary against its references."""
    metrics = list(map(parse_metric, settings.metrics))
    values = np.empty((len(summaries), len(metrics), 3))
    empty, unusual = [], []
    for counted in count_texts(summaries, references, metrics, settings):
        for item in counted.with_empty_reference.tolist():
            if not all(map(words, references[item])):
                raise UnscorableError(item, "a reference has no words to score")
        for index, metric in enumerate(metrics):
            values[counted.items, index] = scores_from(counted.counts[index], metric, settings).T
        empty += counted.empty.tolist()
        unusual += counted.unusual.tolist()
    return Scored(values, remarks(summaries, references, empty, unusual, settings))


def count_texts(
    summaries: Sequence[Text],
    references: Sequence[Sequence[Text]],
    metrics: Sequence[Metric],
    settings: Settings,
) -> Iterator[Counted]:
    """Counts hits and totals, a batch at a time. They are whole numbers or sums by item, so batching changes none."""
    _keep_freed_memory()
    # ROUGE-W and S* take memory enough on one thread.
    threads = 1 if any(map(_is_heavy, metrics)) else _threads()
    jobs = list(_jobs(summaries, references, threads))
    count = partial(_count_job, metrics=metrics, settings=settings)
    if min(threads, len(jobs)) < 2:
        yield from map(count, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    pool = ThreadPoolExecutor(threads)
    try:
        yield from pool.map(count, jobs)
    finally:
        pool.shutdown(cancel_futures=True)


def _threads() -> int:
    """Chooses a thread for each core that the process may use, within OMP_NUM_THREADS."""
    setting = os.environ.get("OMP_NUM_THREADS", "")
    allowed = max(1, int(setting)) if setting.isdecimal() else _MOST_THREADS
    return min(usable_cores(), allowed, _MOST_THREADS)


def _keep_freed_memory() -> None:
    """Stops glibc from returning each batch's arrays to the system, which then has to clear them again.

    It keeps up to twice the largest block that has been freed. This one is never touched, so it costs nothing.
    """
    np.empty(30 << 20, np.uint8)


def _jobs(summaries: Sequence[Text], references: Sequence[Sequence[Text]], threads: int) -> Iterator[_Job]:
    groups, distinct = _grouped(references)
    widths = np.fromiter(map(len, distinct), int, len(distinct))
    sizes = sums(np.fromiter(map(len, chain.from_iterable(distinct)), int), bounds_of(widths))
    # Shared references are read once, but their marks are kept for each summary.
    shares = np.minimum(np.bincount(groups), 8)
    group_costs = sizes // shares + _TEXT_OVERHEAD * widths
    costs = np.fromiter(map(len, summaries), int, len(summaries)) + group_costs[groups]
    order = np.argsort(groups, kind="stable")
    for width in runs(np.sort(widths))[0].tolist():
        alike = order[widths[groups[order]] == width]
        for slab in slabs(costs[alike], _batch_size(int(costs[alike].sum()), threads)):
            items = alike[slab]
            present, members = runs(groups[items])
            shared = chain.from_iterable(map(distinct.__getitem__, present.tolist()))
            yield _Job(items, owners(members), width, chain(map(summaries.__getitem__, items.tolist()), shared))


def _grouped(references: Sequence[Sequence[Text]]) -> tuple[Ints, Sequence[Sequence[Text]]]:
    """Numbers each item's set of references, and lists the sets in that order.

    Finding equal sets hashes every text on one thread, so it is skipped if a sample has no two alike. By the birthday
    bound, one of this size should have 18 such pairs if each set is used twice.
    """
    count = len(references)
    sample = Random(0).sample(range(count), min(count, 6 * isqrt(count)))
    if len({tuple(references[item]) for item in sample}) == len(sample):
        return np.arange(count), references
    numbers: dict[tuple[Text, ...], int] = {}
    groups = [numbers.setdefault(texts, len(numbers)) for texts in map(tuple, references)]
    return np.array(groups, int), list(numbers)


def _batch_size(characters: int, threads: int) -> int:
    """Chooses a size that gives each thread equally many batches."""
    busy = max(1, min(threads, characters // _FEWEST_CHARACTERS_FOR_A_THREAD))
    rounds = 1 + characters // (busy * _BATCH_CHARACTERS)
    return 1 + characters // (busy * rounds)


def _count_job(job: _Job, metrics: Sequence[Metric], settings: Settings) -> Counted:
    needs_sentences = any(map(_needs_sentences, metrics))
    batch, sentences, is_unusual = read_batch(list(job.texts), job.groups, job.width, needs_sentences, settings)
    if any(map(_is_quadratic, metrics)):
        _refuse_long_texts(sentences, job.items)

    def for_any_reference(flags: Flags) -> Flags:
        return np.asarray(flags.reshape(-1, job.width).any(axis=1))[job.groups]

    of_summaries, of_references = np.split(is_unusual, [len(job.items)])
    return Counted(
        job.items,
        [_count(batch, sentences, metric) for metric in metrics],
        job.items[batch.summaries.lengths == 0],
        job.items[for_any_reference(batch.references.lengths == 0)],
        job.items[of_summaries | for_any_reference(of_references)],
    )


def _needs_sentences(metric: Metric) -> bool:
    return isinstance(metric, WeightedSubsequence) or (isinstance(metric, Subsequence) and metric.by_sentence)


def _is_quadratic(metric: Metric) -> bool:
    return metric.gap is None if isinstance(metric, SkipBigrams) else not isinstance(metric, NGrams)


def _is_heavy(metric: Metric) -> bool:
    return _is_quadratic(metric) and not isinstance(metric, Subsequence)


def _refuse_long_texts(batch: TokenBatch, items: Ints) -> None:
    in_groups = batch.references.lengths.reshape(-1, batch.width).max(axis=1)
    longest = np.maximum(batch.summaries.lengths, in_groups[batch.groups])
    if longest.max() > MAX_SUBSEQUENCE_TOKENS:
        cause = f"a text is over the limit of {MAX_SUBSEQUENCE_TOKENS:,} words for ROUGE-L, Lsum, W and S*"
        raise UnscorableError(int(items[longest.argmax()]), cause)


def _count(batch: TokenBatch, sentences: TokenBatch, metric: Metric) -> Floats:
    if isinstance(metric, NGrams):
        return count_ngrams(batch, metric)
    if isinstance(metric, SkipBigrams):
        return count_skip_bigrams(batch, metric)
    if isinstance(metric, WeightedSubsequence):
        return count_weighted_lcs(batch, sentences, metric)
    return count_union_lcs(batch, sentences) if metric.by_sentence else count_lcs(batch)
