"""What a docset shows about the words of its sentences, and about one sentence as the setting for another."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from tacbench.numeric import Flags, Floats, Ints
from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.english import POINTING
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.reader.lexicon import lexicon, look_up
from tacbench.systems.coverage.reader.words import Words
from tacbench.text.words import WORD

_FEWEST_DOCUMENTS = 6  # that shares are taken of, or all of a lone article's words would seem to be main ones
_NEARLY = 0.95  # the most that two stems can be alike


class Clues:
    """For some words, from these `sources` among the docset's sentences. `by_word` is (words, clues).

    `terms` numbers the words' stems, and has 0 for a mark or a small word. The weights rely on the clues' order.
    """

    def __init__(self, evidence: Evidence, words: Words, sources: Ints) -> None:
        self._evidence, self._sources = evidence, sources
        numbers = np.fromiter(map(evidence.tokens.stems.get, map(_last_stem, words.written), repeat(-1)), int)
        stems, of_word = np.unique(numbers, return_inverse=True)
        is_content = (evidence.is_content[stems] & (stems >= 0))[of_word]
        self._stems, self.terms = stems, np.where(is_content, of_word, 0)
        self._vectors = _vectors(evidence, stems)

        main_vectors = _vectors(evidence, np.flatnonzero(evidence.is_main))
        likeness_to_story = (self._vectors @ main_vectors.T).max(axis=1, initial=0)
        of_stems = np.column_stack([*(column[stems] for column in _use(evidence)), likeness_to_story])
        in_docset = of_stems[of_word] * (numbers >= 0)[:, None]
        in_article = _history(evidence, numbers, sources[words.owners])
        is_new = np.zeros(len(numbers), bool)
        is_new[np.unique(words.owners * len(stems) + of_word, return_index=True)[1]] = True
        is_pointing = [word.lstrip().lower() in POINTING for word in words.written]
        own = np.column_stack([*in_article, is_content & ~is_new, is_content, is_pointing])
        familiarity = [_means(each, is_content, words) for each in (in_docset[:, 0], own[:, 0])]
        of_sentences = np.column_stack([*_standing(evidence, sources), *familiarity])
        self.by_word: Floats = np.hstack([in_docset, own, of_sentences[words.owners]], dtype=np.float32)

    def matches(self, texts: Sequence[Ints]) -> Floats:
        """(texts, terms): 1 where a text has the term, or else the cosine of its nearest. Texts are words' indices."""
        nearest = np.zeros((len(texts), len(self._stems)), np.float32)
        likeness = np.clip(self._vectors @ self._vectors.T, 0, _NEARLY)
        np.fill_diagonal(likeness, 1)
        likeness[0] = likeness[:, 0] = 0
        for row, indices in zip(nearest, texts, strict=True):
            likeness[self.terms[indices]].max(axis=0, out=row)
        return np.asarray(nearest)

    def kinship(self) -> Floats:
        """(sentences, sentences, clues): how close two sentences' sources are."""
        evidence, sources = self._evidence, self._sources
        documents, vectors = evidence.documents[sources], evidence.vectors[sources]
        is_lead, days = evidence.positions[sources] == 0, evidence.days[sources]
        clues = (
            evidence.document_cosines[np.ix_(documents, documents)],
            np.equal.outer(documents, documents),
            (vectors @ vectors.T).toarray(),
            np.outer(is_lead, is_lead),
            1 / (1 + np.abs(np.subtract.outer(days, days))),
        )
        return np.stack(clues, axis=-1, dtype=np.float32)


def _use(evidence: Evidence) -> Iterable[Floats]:
    """For each of the docset's words, how widely it is used, and what comes before and after it."""
    usage, words, tokens = evidence.word_usage, evidence.words, evidence.tokens
    documents = max(len(evidence.docset.documents), _FEWEST_DOCUMENTS)
    yield usage.document_counts / documents
    yield (evidence.positions == 0) @ usage.in_sentences / documents
    yield from (usage.in_title, usage.in_headlines, usage.in_earlier)
    yield np.log(words.counts * min(10 / documents, 1)) / 3
    for articles in ("the", "The"), ("a", "an", "A", "An"):
        is_article = np.isin(tokens.spelling_of_token, [tokens.spellings.get(each, -1) for each in articles])
        yield words.mean_of(np.roll(is_article, 1))
    has_capital = np.array([word[0].isupper() for word in tokens.spellings], bool)
    is_name = has_capital[tokens.spelling_of_token] & (tokens.places > 0)
    yield from (words.mean_of(np.roll(is_name, shift)) for shift in (0, 1, -1))


def _history(evidence: Evidence, numbers: Ints, sources: Ints) -> list[Flags]:
    """For each word, whether its article had used it: at all, in its first sentence, and in the sentence before."""
    size, positions = len(evidence.sentences), evidence.positions[sources]
    uses = np.sort(np.append(evidence.words.numbers * size + evidence.tokens.sentences, np.iinfo(np.int64).max))
    here = numbers * size + sources
    first, latest = uses[np.searchsorted(uses, here - positions)], uses[np.searchsorted(uses, here) - 1]
    is_old = first < here
    return [is_old, is_old & (first == here - positions), is_old & (latest == here - 1)]


def _standing(evidence: Evidence, sources: Ints) -> Iterable[Floats]:
    """For each sentence, how early it is, and how central its article is."""
    positions, cosines = evidence.positions[sources], evidence.document_cosines
    yield from (positions == 0, positions == 1, np.log1p(positions) / 3)
    yield np.full(len(sources), evidence.is_update)
    centrality = (cosines.sum(axis=1) - 1) / (len(cosines) - 1) if len(cosines) > 1 else np.full(1, 0.5)
    yield centrality[evidence.documents[sources]]


def _means(values: Floats, counted: Flags, words: Words) -> Floats:
    return np.bincount(words.owners, values * counted) / np.maximum(np.bincount(words.owners, counted), 1)


def _vectors(evidence: Evidence, stems: Ints) -> Floats:
    """Each stem's, by its first spelling, and zeros if the lexicon lacks that."""
    spellings = list(evidence.tokens.spellings)
    first = evidence.tokens.spelling_of_token[evidence.words.examples[stems]]
    rows, is_known = np.array([look_up(spellings[each]) for each in first.tolist()], int).reshape(-1, 2).T
    return np.asarray(lexicon().vectors[rows] * is_known[:, None].astype(np.float32))


@lru_cache(maxsize=1 << 16)
def _last_stem(word: str) -> str:
    return stem_of((WORD.findall(word) or [""])[-1])
