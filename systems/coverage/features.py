"""Describes each bigram by numbers. No feature names a word, so the weights hold no text.

The features, and their order, are part of the format of a saved model.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.systems.coverage.concepts import count_distinct
from tacbench.systems.coverage.drafts import stands_alone
from tacbench.systems.coverage.story import OPENING, ConceptUse, Story
from tacbench.systems.coverage.word_classes import CLASSES
from tacbench.text.vectors import cosine_blocks

Columns = Iterator[tuple[str, Floats]]
Signals = Mapping[str, Floats]

_CLASS_OF = {word: number for number, words in enumerate(CLASSES.values()) for word in words.split()}
_PRECISION = "float32"  # which halves the time of the networks
_ENDINGS = "ed", "ing", "ly", "s"
_SHAPES = "number", "year", *(f"ends in {ending}" for ending in _ENDINGS)

_COPY_COSINE = 0.8
_UNKNOWN_SHARE = 0.15  # a word in fewer of the earlier documents is new


def features(story: Story) -> Floats:
    """Describes the story's bigrams, as (bigrams, features)."""
    return np.array([column for _, column in named_features(story)], _PRECISION).T


def named_features(story: Story) -> Columns:
    """Yields each feature's name and column: the bigram's own, then each of its two words', then the docset's."""
    of_documents = _document_signals(story)
    of_sentences = _sentence_signals(story, of_documents)
    words, bigrams = story.words, story.bigrams
    gaps = _Gaps(story)

    def use_of(usage: ConceptUse) -> Columns:
        yield from _spread(story, usage, of_documents, of_sentences)
        yield from _setting(story, usage, gaps)
        yield from _elsewhere(usage)

    yield from use_of(story.bigram_usage)
    yield from _company(story, of_sentences, gaps)
    of_words = [*use_of(story.word_usage), *_spelling(story)]
    for side, offset in ("first", 0), ("second", 1):
        word = words.numbers[bigrams.examples + offset]
        yield from ((f"{side} word's {name}", column[word]) for name, column in of_words)
        yield f"share of {side} word's uses", bigrams.counts / words.counts[word]
    sentences_each = np.clip(len(story.sentences) / len(story.docset.documents), 8, 60)
    yield "update", np.full(len(bigrams), float(story.is_update))
    yield "length of documents", np.full(len(bigrams), np.log(sentences_each))
    yield "cohesion of docset", np.full(len(bigrams), min(of_sentences["cohesion"].mean(), 1))


class _Gaps:
    """For each token, what follows it, and whether an odd number of quotation marks comes before it."""

    def __init__(self, story: Story) -> None:
        tokens = story.tokens
        kinds = {gap: number for number, gap in enumerate(set(tokens.gaps))}
        kind = np.fromiter(map(kinds.get, tokens.gaps), int, len(tokens.gaps))
        self.is_hyphen = kind == kinds.get("-", -1)
        self.is_punctuation = kind != kinds.get(" ", -1)
        marks = np.array([sum(map(gap.count, '"“”')) for gap in kinds], int)[kind]
        in_docset = marks.cumsum() - marks
        in_sentence = in_docset - in_docset[np.arange(len(marks)) - tokens.places]
        opens_with_mark = np.array([text[0] in '"“' for text in story.sentences])
        self.is_quoted: Ints = (in_sentence + opens_with_mark[tokens.sentences]) % 2


def _spread(story: Story, usage: ConceptUse, of_documents: Signals, of_sentences: Signals) -> Columns:
    """Measures how widely and how early each concept is used. Counts are scaled to TAC's ten documents."""
    documents = len(story.docset.documents)
    per_ten = 10 / documents
    by_sentence, by_document = usage.in_sentences.T, usage.in_documents.T
    lengths = usage.counts_in_documents.sum(axis=1)
    yield "count", np.log(usage.found.counts * min(per_ten, 1))
    yield "documents", np.log(usage.document_counts * per_ten)
    yield "document share", usage.document_counts / documents
    yield "distinct sentences", np.log(by_sentence @ of_sentences["originality"] * per_ten)
    yield "rate", np.log1p(300 / np.maximum(lengths, 100) @ usage.counts_in_documents * per_ten)
    for name, weights in of_documents.items():
        yield f"documents by {name}", by_document @ weights / weights.sum()
    kinds_of_sentence = {
        "first": 1.0 * (story.positions == 0),
        "opening": 1.0 * (story.positions < OPENING),
        "early": of_sentences["earliness"],
        "central": of_sentences["centrality"] ** 2 * of_sentences["originality"],
    }
    for name, weights in kinds_of_sentence.items():
        yield f"in {name} sentences", np.log1p(by_sentence @ weights * per_ten)


def _setting(story: Story, usage: ConceptUse, gaps: _Gaps) -> Columns:
    """Measures where the concepts stand in their sentences. A phrase that many writers reuse has many neighbours."""
    tokens, found = story.tokens, usage.found
    yield "place in sentence", found.mean_of(tokens.places / tokens.lengths[tokens.sentences])
    yield "opens sentence", found.mean_of(tokens.places == 0)
    yield "quoted", found.mean_of(gaps.is_quoted)
    for side, offset in ("before", -1), ("after", found.order):
        beside = story.words.numbers.take(found.tokens + offset, mode="clip")
        yield f"neighbours {side}", np.log(count_distinct(found.numbers, beside, len(found)))


def _elsewhere(usage: ConceptUse) -> Columns:
    yield "in title", usage.in_title
    yield "in headlines", usage.in_headlines
    yield "in earlier documents", usage.in_earlier
    yield "in any earlier document", np.sign(usage.in_earlier)
    yield "in earlier openings", usage.in_earlier_openings


def _company(story: Story, of_sentences: Signals, gaps: _Gaps) -> Columns:
    """Describes what lies between a bigram's words, and the sentences that it is in."""
    bigrams = story.bigrams
    yield "hyphenated", bigrams.mean_of(gaps.is_hyphen)
    yield "punctuated", bigrams.mean_of(gaps.is_punctuation)
    for name, signal in of_sentences.items():
        by_token = signal[story.tokens.sentences]
        yield f"mean {name}", bigrams.mean_of(by_token)
        yield f"highest {name}", bigrams.highest_of(by_token)


def _spelling(story: Story) -> Columns:
    words, tokens = story.words, story.tokens
    by_spelling = np.fromiter(chain.from_iterable(map(_described, tokens.spellings)), np.int32)
    by_token = by_spelling.reshape(-1, 3 + len(_SHAPES))[tokens.spelling_of_token]
    is_capitalised, letters, classes, *shapes = by_token.T
    yield "capitalised", words.mean_of(is_capitalised * (tokens.places > 0))
    yield "content word", story.is_content.astype(float)
    yield "letters", np.log(words.mean_of(letters))
    yield from zip(_SHAPES, map(words.mean_of, shapes), strict=True)
    for number, name in enumerate(CLASSES):
        yield name, words.mean_of(classes == number)


@lru_cache(maxsize=1 << 16)
def _described(word: str) -> tuple[int, ...]:
    """Returns whether a word has a capital, its length, its class, and then which of the shapes it has."""
    is_year = len(word) == 4 and word.startswith(("19", "20"))
    shapes = word[0].isdigit(), is_year, *map(word.endswith, _ENDINGS)
    return word[0].isupper(), len(word), _CLASS_OF.get(word.lower(), -1), *shapes


def _document_signals(story: Story) -> dict[str, Floats]:
    """Scores each document by several signs that it matters."""
    counts = story.word_usage.counts_in_documents
    cosines = story.document_cosines
    days = story.document_days
    return {
        "recency": ((days[:, None] > days).mean(axis=1) + (days[:, None] >= days).mean(axis=1)) / 2,
        "centrality": _scaled(cosines.sum(axis=1) - cosines.diagonal() + 1e-9),
        "originality": 1 / np.maximum((cosines**4).sum(axis=1), 1),
        "brevity": 1 / np.sqrt(counts.sum(axis=1) + 50),
    }


def _sentence_signals(story: Story, of_documents: dict[str, Floats]) -> dict[str, Floats]:
    """Scores each sentence by several signs that it matters."""
    vectors, usage = story.vectors, story.word_usage
    known = usage.in_earlier
    in_other_documents = usage.document_counts - 1
    return {
        **_support(story),
        "earliness": 1 / np.sqrt(1 + story.positions),
        "likeness to title": _scaled(vectors @ usage.in_title),
        "likeness to headlines": _scaled(vectors @ usage.in_headlines),
        "familiarity": vectors.power(2) @ known,
        "new and shared": _scaled(vectors @ ((known < _UNKNOWN_SHARE) * in_other_documents)),
        "length": np.log1p(story.tokens.lengths) / 3,
        "stands alone": np.array(list(map(stands_alone, story.sentences)), float),
        "recency": of_documents["recency"][story.documents],
        "document centrality": of_documents["centrality"][story.documents],
    }


def _support(story: Story) -> dict[str, Floats]:
    """Measures how far other documents say each sentence in other words: a reprint is not a second opinion."""
    copies = np.concatenate([(block > _COPY_COSINE).sum(axis=1) for _, block in cosine_blocks(story.vectors)])
    originality, size = 1 / np.maximum(copies, 1), len(copies)
    total, cubed, from_leads = np.zeros((3, size))
    for start, block in cosine_blocks(story.vectors):
        cosines = block.tocoo()
        rows, columns = start + cosines.row, cosines.col
        is_opinion = (story.documents[rows] != story.documents[columns]) & (cosines.data <= _COPY_COSINE)
        support = cosines.data * is_opinion * originality[columns]
        total += np.bincount(rows, support, size)
        cubed += np.bincount(rows, support**3, size)
        from_leads += np.bincount(rows, support * (story.positions[columns] == 0), size)
    return {
        "originality": originality,
        "cohesion": total / size * 20,
        "centrality": _scaled(total / size),
        "echo": _scaled(np.sqrt(cubed)),
        "likeness to leads": _scaled(from_leads),
    }


def _scaled(values: Floats) -> Floats:
    return np.asarray(values / (values.max() or 1))
