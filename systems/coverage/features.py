"""What is known about each bigram. No feature names a word, so the weights hold no text.

The features, and their order, are part of the format of a saved model.
"""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import chain

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.systems.coverage.concepts import count_distinct
from tacbench.systems.coverage.english import CLASSES
from tacbench.systems.coverage.evidence import OPENING, Evidence, Usage
from tacbench.systems.coverage.signals import document_signals, sentence_signals

Columns = Iterator[tuple[str, Floats]]
Signals = Mapping[str, Floats]

_CLASS_OF = {word: number for number, words in enumerate(CLASSES.values()) for word in words.split()}
_PRECISION = "float32"  # which halves the time of the networks
_ENDINGS = "ed", "ing", "ly", "s"
_SHAPES = "number", "year", *(f"ends in {ending}" for ending in _ENDINGS)


def features(evidence: Evidence) -> Floats:
    """(bigrams, features)."""
    return np.array([column for _, column in named_features(evidence)], _PRECISION).T


def named_features(evidence: Evidence) -> Columns:
    """The bigram's own, then each of its two words', then the docset's."""
    of_documents = document_signals(evidence)
    of_sentences = sentence_signals(evidence, of_documents)
    words, bigrams = evidence.words, evidence.bigrams
    gaps = _Gaps(evidence)

    def use_of(usage: Usage) -> Columns:
        yield from _spread(evidence, usage, of_documents, of_sentences)
        yield from _setting(evidence, usage, gaps)
        yield from _elsewhere(usage)

    yield from use_of(evidence.bigram_usage)
    yield from _company(evidence, of_sentences, gaps)
    of_words = [*use_of(evidence.word_usage), *_spelling(evidence)]
    for side, offset in ("first", 0), ("second", 1):
        word = words.numbers[bigrams.examples + offset]
        yield from ((f"{side} word's {name}", column[word]) for name, column in of_words)
        yield f"share of {side} word's uses", bigrams.counts / words.counts[word]
    sentences_each = np.clip(len(evidence.sentences) / len(evidence.docset.documents), 8, 60)
    yield "update", np.full(len(bigrams), float(evidence.is_update))
    yield "length of documents", np.full(len(bigrams), np.log(sentences_each))
    yield "cohesion of docset", np.full(len(bigrams), min(of_sentences["cohesion"].mean(), 1))


class _Gaps:
    """For each token, what follows it, and whether an odd number of quotation marks comes before it."""

    def __init__(self, evidence: Evidence) -> None:
        tokens = evidence.tokens
        kinds = {gap: number for number, gap in enumerate(set(tokens.gaps))}
        kind = np.fromiter(map(kinds.get, tokens.gaps), int, len(tokens.gaps))
        self.is_hyphen = kind == kinds.get("-", -1)
        self.is_punctuation = kind != kinds.get(" ", -1)
        marks = np.array([sum(map(gap.count, '"“”')) for gap in kinds], int)[kind]
        in_docset = marks.cumsum() - marks
        in_sentence = in_docset - in_docset[np.arange(len(marks)) - tokens.places]
        opens_with_mark = np.array([text[0] in '"“' for text in evidence.sentences])
        self.is_quoted: Ints = (in_sentence + opens_with_mark[tokens.sentences]) % 2


def _spread(evidence: Evidence, usage: Usage, of_documents: Signals, of_sentences: Signals) -> Columns:
    """How widely and how early each concept is used. Counts are scaled to TAC's ten documents."""
    documents = len(evidence.docset.documents)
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
        "first": 1.0 * (evidence.positions == 0),
        "opening": 1.0 * (evidence.positions < OPENING),
        "early": of_sentences["earliness"],
        "central": of_sentences["centrality"] ** 2 * of_sentences["originality"],
    }
    for name, weights in kinds_of_sentence.items():
        yield f"in {name} sentences", np.log1p(by_sentence @ weights * per_ten)


def _setting(evidence: Evidence, usage: Usage, gaps: _Gaps) -> Columns:
    """Where in their sentences the concepts stand. A phrase that many writers reuse has many neighbours."""
    tokens, found = evidence.tokens, usage.found
    yield "place in sentence", found.mean_of(tokens.places / tokens.lengths[tokens.sentences])
    yield "opens sentence", found.mean_of(tokens.places == 0)
    yield "quoted", found.mean_of(gaps.is_quoted)
    for side, offset in ("before", -1), ("after", found.order):
        beside = evidence.words.numbers.take(found.tokens + offset, mode="clip")
        yield f"neighbours {side}", np.log(count_distinct(found.numbers, beside, len(found)))


def _elsewhere(usage: Usage) -> Columns:
    yield "in title", usage.in_title
    yield "in headlines", usage.in_headlines
    yield "in earlier documents", usage.in_earlier
    yield "in any earlier document", np.sign(usage.in_earlier)
    yield "in earlier openings", usage.in_earlier_openings


def _company(evidence: Evidence, of_sentences: Signals, gaps: _Gaps) -> Columns:
    """What lies between a bigram's words, and what kind of sentences it is in."""
    bigrams = evidence.bigrams
    yield "hyphenated", bigrams.mean_of(gaps.is_hyphen)
    yield "punctuated", bigrams.mean_of(gaps.is_punctuation)
    for name, signal in of_sentences.items():
        by_token = signal[evidence.tokens.sentences]
        yield f"mean {name}", bigrams.mean_of(by_token)
        yield f"highest {name}", bigrams.highest_of(by_token)


def _spelling(evidence: Evidence) -> Columns:
    words, tokens = evidence.words, evidence.tokens
    by_spelling = np.fromiter(chain.from_iterable(map(_described, tokens.spellings)), np.int32)
    by_token = by_spelling.reshape(-1, 3 + len(_SHAPES))[tokens.spelling_of_token]
    is_capitalised, letters, classes, *shapes = by_token.T
    yield "capitalised", words.mean_of(is_capitalised * (tokens.places > 0))
    yield "content word", evidence.is_content.astype(float)
    yield "letters", np.log(words.mean_of(letters))
    yield from zip(_SHAPES, map(words.mean_of, shapes), strict=True)
    for number, name in enumerate(CLASSES):
        yield name, words.mean_of(classes == number)


@lru_cache(maxsize=1 << 16)
def _described(word: str) -> tuple[int, ...]:
    """Whether it has a capital, its length, its class, and then which of the shapes it has."""
    is_year = len(word) == 4 and word.startswith(("19", "20"))
    shapes = word[0].isdigit(), is_year, *map(word.endswith, _ENDINGS)
    return word[0].isupper(), len(word), _CLASS_OF.get(word.lower(), -1), *shapes
