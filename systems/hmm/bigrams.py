"""Sentences as bigrams, and a bigram language model for each cluster of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from tacbench.numeric import Floats, Ints
from tacbench.rouge.arrays import bounds_of, lengths_of, owners
from tacbench.text.vectors import Matrix

BOUNDARY, UNKNOWN = "<s>", "<unknown>"

Words = Sequence[str]


@dataclass(frozen=True)
class Bigrams:
    """Sentences' bigrams, each coded as first * size + second. Sentence i's run from `bounds[i]` to the next bound."""

    keys: Ints
    bounds: Ints
    size: int

    @classmethod
    def of(cls, sentences: Sequence[Words], vocabulary: Mapping[str, int]) -> "Bigrams":
        stream = [vocabulary[BOUNDARY]]
        for words in sentences:
            stream += [vocabulary.get(word, 1) for word in words]
            stream.append(vocabulary[BOUNDARY])
        numbers, lengths = np.array(stream), np.array([len(words) + 1 for words in sentences], int)
        return cls(numbers[:-1] * len(vocabulary) + numbers[1:], bounds_of(lengths), len(vocabulary))

    @property
    def lengths(self) -> Ints:
        return lengths_of(self.bounds)

    def tally(self, columns: Ints, width: int) -> Matrix:
        """Counts each sentence's bigrams into `width` columns, given the column of each bigram."""
        return csr_array((np.ones(len(columns)), columns, self.bounds), (len(self.bounds) - 1, width))

    def counts(self) -> Matrix:
        """Counts each distinct bigram in each sentence, as (sentences, bigrams)."""
        distinct, columns = np.unique(self.keys, return_inverse=True)
        counts = self.tally(columns, len(distinct)).copy()
        counts.sum_duplicates()
        return counts


def vocabulary_of(sentences: Iterable[Words]) -> dict[str, int]:
    words = dict.fromkeys(chain([BOUNDARY, UNKNOWN], chain.from_iterable(sentences)))
    return {word: number for number, word in enumerate(words)}


@dataclass(frozen=True)
class LanguageModels:
    """A bigram model of each cluster, over `size` words. `counts` is (bigrams, clusters), for the bigrams in `keys`."""

    keys: Ints
    counts: Matrix
    size: int
    delta: float

    @classmethod
    def estimate(cls, bigrams: Bigrams, labels: Ints, clusters: int, delta: float) -> "LanguageModels":
        """Estimates each cluster's model from the sentences that have its label."""
        cluster = labels.repeat(bigrams.lengths)
        counted = (cluster >= 0) & (cluster < clusters)
        keys, rows = np.unique(bigrams.keys[counted], return_inverse=True)
        counts = csr_array((np.ones(len(rows)), (rows, cluster[counted])), (len(keys), clusters))
        return cls(keys, counts, bigrams.size, delta)

    @cached_property
    def _denominators(self) -> Floats:
        """Computes f(w) + delta |V|, as (words, clusters)."""
        seen = self.counts.tocoo()
        totals = csr_array((seen.data, (self.keys[seen.row] // self.size, seen.col)), (self.size, seen.shape[1]))
        return np.asarray(totals.toarray() + self.delta * self.size)

    @cached_property
    def _logs(self) -> tuple[Matrix, Floats]:
        """Computes what each seen bigram adds to log p, with a last row for the unseen, and an unseen one's log p."""
        unseen = csr_array((1, self.counts.shape[1]))
        gains = csr_array(vstack([csr_array(self.counts / self.delta).log1p(), unseen]))
        return gains, np.log(self.delta / self._denominators)

    def log_probabilities(self, bigrams: Bigrams) -> Floats:
        """Scores (sentences, clusters) by equation 1: p(w'|w) = (f(ww') + delta) / (f(w) + delta |V|)."""
        gains, unseen = self._logs
        seen = (bigrams.tally(self._rows(bigrams), len(self.keys) + 1) @ gains).toarray()
        return np.asarray(seen + bigrams.tally(bigrams.keys // self.size, self.size) @ unseen)

    @cached_property
    def _highest(self) -> tuple[Floats, Floats, Floats]:
        """Finds the clusters' highest p(w'|w), for each seen bigram and after each word, and its sum over w'."""
        firsts = self.keys // self.size
        floors = (self.delta / self._denominators).max(axis=1)
        rows, highest = owners(lengths_of(self.counts.indptr.astype(int))), floors[firsts]
        seen = (self.counts.data + self.delta) / self._denominators[firsts[rows], self.counts.indices]
        np.maximum.at(highest, rows, seen)
        sums = self.size * floors + np.bincount(firsts, highest - floors[firsts], self.size)
        return np.append(highest, 0), floors, sums

    def etcetera_log_probabilities(self, bigrams: Bigrams) -> Floats:
        """Scores each sentence in etcetera, the state whose p(w'|w) goes as 1 - max p_i(w'|w) of the others."""
        (highest, floors, sums), firsts = self._highest, bigrams.keys // self.size
        taken = np.maximum(highest[self._rows(bigrams)], floors[firsts])
        probabilities = np.maximum(1 - taken, 1e-300) / np.maximum(self.size - sums[firsts], 1e-300)
        return np.asarray(np.add.reduceat(np.log(probabilities), bigrams.bounds[:-1]))

    def _rows(self, bigrams: Bigrams) -> Ints:
        rows = self.keys.searchsorted(bigrams.keys)
        is_seen = self.keys.take(rows, mode="clip") == bigrams.keys if len(self.keys) else False
        return np.where(is_seen, rows, len(self.keys))
