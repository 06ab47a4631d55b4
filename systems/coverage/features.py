"""What is known about each bigram. No feature names a word, so the weights hold no text."""

from collections.abc import Iterator, Mapping
from operator import methodcaller

import numpy as np

from tacbench.numeric import Floats, Ints
from tacbench.systems.coverage.concepts import Occurrences
from tacbench.systems.coverage.english import CLASSES
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.signals import document_signals, sentence_signals

Columns = Iterator[tuple[str, Floats]]
Signals = Mapping[str, Floats]

_CLASS_OF = {word: number for number, words in enumerate(CLASSES.values()) for word in words.split()}


def features(evidence: Evidence) -> Floats:
    """(bigrams, features): the bigram's own, then each of its two words', then the docset's."""
    of_documents = document_signals(evidence)
    of_sentences = sentence_signals(evidence, of_documents)
    words, bigrams = evidence.words, evidence.bigrams

    def use_of(found: Occurrences) -> Columns:
        yield from _spread(evidence, found, of_documents, of_sentences)
        yield from _setting(evidence, found)
        yield from _elsewhere(evidence, found)

    columns = dict([*use_of(bigrams), *_company(evidence, of_sentences)])
    of_words = dict([*use_of(words), *_spelling(evidence)])
    for side, offset in ("first", 0), ("second", 1):
        word = words.numbers[bigrams.examples + offset]
        columns |= {f"{side} word's {name}": column[word] for name, column in of_words.items()}
        columns[f"share of {side} word's uses"] = bigrams.counts / words.counts[word]
    sentences_each = np.clip(len(evidence.sentences) / len(evidence.docset.documents), 8, 60)
    of_docset = [bool(evidence.earlier), np.log(sentences_each), min(of_sentences["cohesion"].mean(), 1)]
    return np.column_stack([*columns.values(), np.tile(of_docset, (len(bigrams.concepts), 1))])


def _spread(evidence: Evidence, found: Occurrences, of_documents: Signals, of_sentences: Signals) -> Columns:
    """How widely and how early each concept is used. Counts are scaled to TAC's ten documents."""
    in_sentences, counts = evidence.in_sentences(found), evidence.in_documents(found)
    in_documents, per_ten = counts.sign(), 10 / counts.shape[0]
    yield "count", np.log(found.counts * min(per_ten, 1))
    yield "documents", np.log(in_documents.sum(axis=0) * per_ten)
    yield "document share", in_documents.mean(axis=0)
    yield "distinct sentences", np.log(of_sentences["originality"] @ in_sentences * per_ten)
    yield "rate", np.log1p(300 / np.maximum(counts.sum(axis=1), 100) @ counts * per_ten)
    for name, weights in of_documents.items():
        yield f"documents by {name}", weights @ in_documents / weights.sum()
    by_sentence = {
        "first": 1.0 * (evidence.positions == 0),
        "opening": 1.0 * (evidence.positions < 3),
        "early": of_sentences["earliness"],
        "central": of_sentences["centrality"] ** 2 * of_sentences["originality"],
    }
    for name, weights in by_sentence.items():
        yield f"in {name} sentences", np.log1p(weights @ in_sentences * per_ten)


def _setting(evidence: Evidence, found: Occurrences) -> Columns:
    """Where in their sentences the concepts stand. A phrase that many writers reuse has many neighbours."""
    tokens = evidence.tokens
    yield "place in sentence", found.mean_of(tokens.places / tokens.lengths[tokens.sentences])
    yield "opens sentence", found.mean_of(tokens.places == 0)
    yield "quoted", found.mean_of(_is_quoted(evidence))
    for side, offset in ("before", -1), ("after", found.order):
        beside = evidence.words.numbers.take(found.tokens + offset, mode="clip")
        yield f"neighbours {side}", np.log(np.bincount(np.unique(found.numbers << 32 | beside) >> 32))


def _elsewhere(evidence: Evidence, found: Occurrences) -> Columns:
    known = found.share_with(evidence.earlier)
    yield "in title", found.share_with([evidence.docset.title])
    yield "in headlines", found.share_with([document.headline for document in evidence.docset.documents])
    yield "in earlier documents", known
    yield "in any earlier document", np.sign(known)
    yield "in earlier openings", found.share_with(evidence.earlier_openings)


def _company(evidence: Evidence, of_sentences: Signals) -> Columns:
    """What lies between a bigram's words, and what kind of sentences it is in."""
    bigrams, tokens = evidence.bigrams, evidence.tokens
    yield "hyphenated", bigrams.mean_of(np.array([gap == "-" for gap in tokens.gaps]))
    yield "punctuated", bigrams.mean_of(np.array([gap != " " for gap in tokens.gaps]))
    for name, signal in of_sentences.items():
        yield f"mean {name}", bigrams.mean_of(signal[tokens.sentences])
        yield f"highest {name}", bigrams.highest_of(signal[tokens.sentences])


def _spelling(evidence: Evidence) -> Columns:
    words, spelled = evidence.words, evidence.tokens.spelled
    yield "capitalised", words.mean_of(spelled(lambda word: word[0].isupper()) * (evidence.tokens.places > 0))
    yield "content word", evidence.is_content.astype(float)
    yield "letters", np.log(words.mean_of(spelled(len)))
    yield "number", words.mean_of(spelled(lambda word: word[0].isdigit()))
    yield "year", words.mean_of(spelled(lambda word: len(word) == 4 and word.startswith(("19", "20"))))
    for ending in "ed", "ing", "ly", "s":
        yield f"ends in {ending}", words.mean_of(spelled(methodcaller("endswith", ending)))
    classes = spelled(lambda word: _CLASS_OF.get(word.lower(), -1))
    for number, name in enumerate(CLASSES):
        yield name, words.mean_of(classes == number)


def _is_quoted(evidence: Evidence) -> Ints:
    """For each token, whether an odd number of quotation marks comes before it in its sentence."""
    tokens = evidence.tokens
    marks = np.array([gap != " " and sum(map(gap.count, '"“”')) for gap in tokens.gaps], int)
    before = marks.cumsum() - marks
    opens = np.array([text[0] in '"“' for text in evidence.sentences])
    return np.asarray((before - before[np.arange(len(marks)) - tokens.places] + opens[tokens.sentences]) % 2)
