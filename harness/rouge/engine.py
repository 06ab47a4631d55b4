"""Scoring texts: batches of bounded size, in which each set of references is read once."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from tacbench.errors import UnscorableError
from tacbench.limits import MAX_SUBSEQUENCE_TOKENS
from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import owners, runs, slabs
from tacbench.rouge.batch import Batch
from tacbench.rouge.lcs import count_lcs, count_union_lcs
from tacbench.rouge.metrics import Metric, NGrams, SkipBigrams, Subsequence, WeightedSubsequence, parse_metric
from tacbench.rouge.ngrams import count_ngrams, count_skip_bigrams
from tacbench.rouge.scores import scores_from
from tacbench.rouge.settings import Settings
from tacbench.rouge.tokens import lexicon_for
from tacbench.rouge.truncation import first_bytes, first_words, lines_under
from tacbench.rouge.weighted_lcs import count_weighted_lcs
from tacbench.rouge.words import WordRules

Text = str | bytes

_BATCH_CHARACTERS = 1_500_000
_TEXT_OVERHEAD = 32  # so that a batch of empty texts is bounded too


class Counted(NamedTuple):
    """For some items, each metric's counts (3, items, references), and which items have a tokenless reference."""

    items: Ints
    counts: list[Floats]
    tokenless: Ints


def score_texts(summaries: Sequence[str], references: Sequence[Sequence[str]], settings: Settings) -> Floats:
    """Recall, precision and F1 (summaries, metrics, 3) of each summary against its references."""
    metrics = list(map(parse_metric, settings.metrics))
    scores = np.empty((len(summaries), len(metrics), 3))
    for items, counts, tokenless in count_texts(summaries, references, metrics, settings):
        for item in tokenless.tolist():
            if not all(any(map(str.isalnum, text)) for text in references[item]):
                raise UnscorableError(item, "a reference has no words to score")
        for index, metric in enumerate(metrics):
            scores[items, index] = scores_from(counts[index], metric, settings).T
    return scores


def count_texts(
    summaries: Sequence[Text],
    references: Sequence[Sequence[Text]],
    metrics: Sequence[Metric],
    settings: Settings,
) -> Iterator[Counted]:
    for items, groups, shared in _batches(summaries, references):
        texts = [*(summaries[item] for item in items.tolist()), *(text for group in shared for text in group)]
        batch, sentences = _read(texts, groups, len(shared[0]), any(map(_needs_sentences, metrics)), settings)
        if any(map(_is_quadratic, metrics)):
            _refuse_long_texts(sentences, items, groups)
        is_tokenless = (batch.references.lengths == 0).reshape(-1, batch.width).any(axis=1)
        yield Counted(items, [_count(batch, sentences, metric) for metric in metrics], items[is_tokenless[groups]])


def _batches(
    summaries: Sequence[Text], references: Sequence[Sequence[Text]]
) -> Iterator[tuple[Ints, Ints, list[tuple[Text, ...]]]]:
    """Items that have equally many references, the number of each one's group, and those groups."""
    numbers: dict[tuple[Text, ...], int] = {}
    groups = np.array([numbers.setdefault(tuple(texts), len(numbers)) for texts in references], int)
    distinct = list(numbers)
    widths = np.fromiter(map(len, distinct), int)[groups]
    sizes = np.array([sum(map(len, texts)) for texts in distinct], int)[groups]
    # Shared references are read once, but their marks are kept for each summary.
    shares = np.minimum(np.bincount(groups)[groups], 8)
    costs = np.fromiter(map(len, summaries), int) + sizes // shares + _TEXT_OVERHEAD * widths
    order = np.argsort(groups, kind="stable")
    for width in runs(np.sort(widths))[0]:
        alike = order[widths[order] == width]
        for slab in slabs(costs[alike], _BATCH_CHARACTERS):
            present, members = runs(groups[alike[slab]])
            yield alike[slab], owners(members), [distinct[group] for group in present.tolist()]


def _read(
    texts: Sequence[Text], groups: Ints, width: int, needs_sentences: bool, settings: Settings
) -> tuple[Batch, Batch]:
    """The texts as they are counted, and as Lsum and W see their sentences. Only a byte limit parts the two."""
    lexicon = lexicon_for(WordRules.of(settings))
    whole = [text if isinstance(text, bytes) else text.encode("utf-8", "replace") for text in texts]

    def batch_of(cut: Sequence[bytes]) -> Batch:
        if needs_sentences and settings.profile == "default":
            cut = [part if b"\n" in text.strip() else _split(part) for part, text in zip(cut, whole, strict=True)]
        tokens = lexicon.read(cut)
        return Batch(tokens.select(0, len(groups)), tokens.select(len(groups), len(cut)), groups, width)

    if limit := settings.byte_limit:
        counted, sentences = ([cut(text, limit) for text in whole] for cut in (first_bytes, lines_under))
        return batch_of(counted), batch_of(sentences)
    batch = batch_of([first_words(text, limit) for text in whole] if (limit := settings.first_words) else whole)
    return batch, batch


def _split(line: bytes) -> bytes:
    from tacbench.text.sentences import split_sentences

    return "\n".join(split_sentences(line.decode(errors="replace"))).encode()


def _needs_sentences(metric: Metric) -> bool:
    return isinstance(metric, WeightedSubsequence) or (isinstance(metric, Subsequence) and metric.by_sentence)


def _is_quadratic(metric: Metric) -> bool:
    return metric.gap is None if isinstance(metric, SkipBigrams) else not isinstance(metric, NGrams)


def _refuse_long_texts(batch: Batch, items: Ints, groups: Ints) -> None:
    longest = np.maximum(batch.summaries.lengths, batch.references.lengths.reshape(-1, batch.width).max(axis=1)[groups])
    if longest.max() > MAX_SUBSEQUENCE_TOKENS:
        cause = f"a text is over the limit of {MAX_SUBSEQUENCE_TOKENS:,} words for ROUGE-L, Lsum, W and S*"
        raise UnscorableError(int(items[longest.argmax()]), cause)


def _count(batch: Batch, sentences: Batch, metric: Metric) -> Floats:
    if isinstance(metric, NGrams):
        return count_ngrams(batch, metric)
    if isinstance(metric, SkipBigrams):
        return count_skip_bigrams(batch, metric)
    if isinstance(metric, WeightedSubsequence):
        return count_weighted_lcs(batch, sentences, metric)
    return count_union_lcs(batch, sentences) if metric.by_sentence else count_lcs(batch)
