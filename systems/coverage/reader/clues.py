"""Tells the reader what a story shows about each word of its sentences, and about pairs of sentences."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat

import numpy as np

from tacbench.numeric import Flags, Floats, Ints
from tacbench.systems.coverage.concepts import stem_of
from tacbench.systems.coverage.reader.word_vectors import SentenceBatch, look_up, word_vectors
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.word_classes import POINTING
from tacbench.text.words import WORD

_FEWEST_DOCUMENTS = 6  # that shares are taken of, or all of a lone article's words would seem to be main ones
_NEARLY = 0.95  # the most that two stems can be alike


class Clues:
    """Clues to some `words`, whose sentences are forms of the story's `sources`.

    `by_word` is (words, clues), in an order that the weights rely on. `terms` numbers the words' stems, and has 0 for a
    mark or a stop word.
    """

    def __init__(self, story: Story, words: SentenceBatch, sources: Ints) -> None:
        self._story, self._sources = story, sources
        numbers = np.fromiter(map(story.tokens.stems.get, map(_last_stem, words.written), repeat(-1)), int)
        stems, of_word = np.unique(numbers, return_inverse=True)
        is_content = (story.is_content[stems] & (stems >= 0))[of_word]
        self._stems, self.terms = stems, np.where(is_content, of_word, 0)
        self._vectors = _vectors(story, stems)

        main_vectors = _vectors(story, np.flatnonzero(story.is_main))
        likeness_to_story = (self._vectors @ main_vectors.T).max(axis=1, initial=0)
        of_stems = np.column_stack([*(column[stems] for column in _use(story)), likeness_to_story])
        in_docset = of_stems[of_word] * (numbers >= 0)[:, None]
        in_article = _history(story, numbers, sources[words.owners])
        is_new = np.zeros(len(numbers), bool)
        is_new[np.unique(words.owners * len(stems) + of_word, return_index=True)[1]] = True
        is_pointing = [word.lstrip().lower() in POINTING for word in words.written]
        own = np.column_stack([*in_article, is_content & ~is_new, is_content, is_pointing])
        familiarity = [_means(each, is_content, words) for each in (in_docset[:, 0], own[:, 0])]
        of_sentences = np.column_stack([*_standing(story, sources), *familiarity])
        self.by_word: Floats = np.hstack([in_docset, own, of_sentences[words.owners]], dtype=np.float32)

    def matches(self, texts: Sequence[Ints]) -> Floats:
        """Scores (texts, terms): 1 if a text has the term, else its nearest's cosine. A text is its words' indices."""
        nearest = np.zeros((len(texts), len(self._stems)), np.float32)
        likeness = np.clip(self._vectors @ self._vectors.T, 0, _NEARLY)
        np.fill_diagonal(likeness, 1)
        likeness[0] = likeness[:, 0] = 0
        for row, indices in zip(nearest, texts, strict=True):
            likeness[self.terms[indices]].max(axis=0, out=row)
        return np.asarray(nearest)

    def kinship(self) -> Floats:
        """Measures how close each two sentences' sources are, as (sentences, sentences, clues)."""
        story, sources = self._story, self._sources
        documents, vectors = story.documents[sources], story.vectors[sources]
        is_lead, days = story.positions[sources] == 0, story.days[sources]
        clues = (
            story.document_cosines[np.ix_(documents, documents)],
            np.equal.outer(documents, documents),
            (vectors @ vectors.T).toarray(),
            np.outer(is_lead, is_lead),
            1 / (1 + np.abs(np.subtract.outer(days, days))),
        )
        return np.stack(clues, axis=-1, dtype=np.float32)


def _use(story: Story) -> Iterable[Floats]:
    """Measures how widely each of the story's words is used, and what comes before and after it."""
    usage, words, tokens = story.word_usage, story.words, story.tokens
    documents = max(len(story.docset.documents), _FEWEST_DOCUMENTS)
    yield usage.document_counts / documents
    yield (story.positions == 0) @ usage.in_sentences / documents
    yield from (usage.in_title, usage.in_headlines, usage.in_earlier)
    yield np.log(words.counts * min(10 / documents, 1)) / 3
    for articles in ("the", "The"), ("a", "an", "A", "An"):
        is_article = np.isin(tokens.spelling_of_token, [tokens.spellings.get(each, -1) for each in articles])
        yield words.mean_of(np.roll(is_article, 1))
    has_capital = np.array([word[0].isupper() for word in tokens.spellings], bool)
    is_name = has_capital[tokens.spelling_of_token] & (tokens.places > 0)
    yield from (words.mean_of(np.roll(is_name, shift)) for shift in (0, 1, -1))


def _history(story: Story, numbers: Ints, sources: Ints) -> list[Flags]:
    """Tells whether each word's article had used it: at all, in its first sentence, and in the sentence before."""
    size, positions = len(story.sentences), story.positions[sources]
    uses = np.sort(np.append(story.words.numbers * size + story.tokens.sentences, np.iinfo(np.int64).max))
    here = numbers * size + sources
    first, latest = uses[np.searchsorted(uses, here - positions)], uses[np.searchsorted(uses, here) - 1]
    is_old = first < here
    return [is_old, is_old & (first == here - positions), is_old & (latest == here - 1)]


def _standing(story: Story, sources: Ints) -> Iterable[Floats]:
    """Measures how early each sentence is, and how central its article is."""
    positions, cosines = story.positions[sources], story.document_cosines
    yield from (positions == 0, positions == 1, np.log1p(positions) / 3)
    yield np.full(len(sources), story.is_update)
    centrality = (cosines.sum(axis=1) - 1) / (len(cosines) - 1) if len(cosines) > 1 else np.full(1, 0.5)
    yield centrality[story.documents[sources]]


def _means(values: Floats, counted: Flags, words: SentenceBatch) -> Floats:
    return np.bincount(words.owners, values * counted) / np.maximum(np.bincount(words.owners, counted), 1)


def _vectors(story: Story, stems: Ints) -> Floats:
    """Looks up each stem's vector by its first spelling. An unknown word gets zeros."""
    spellings = list(story.tokens.spellings)
    first = story.tokens.spelling_of_token[story.words.examples[stems]]
    rows, is_known = np.array([look_up(spellings[each]) for each in first.tolist()], int).reshape(-1, 2).T
    return np.asarray(word_vectors().vectors[rows] * is_known[:, None].astype(np.float32))


@lru_cache(maxsize=1 << 16)
def _last_stem(word: str) -> str:
    return stem_of((WORD.findall(word) or [""])[-1])
