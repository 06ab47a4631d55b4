"""Reads a docset once, into the arrays that every later step asks about."""

from collections.abc import Iterable, Sequence

import numpy as np

from tacbench.model import Docset, Document
from tacbench.numeric import Flags, Floats, Ints
from tacbench.systems.coverage.concepts import Occurrences, Stream, TokenStream
from tacbench.systems.coverage.weekdays import with_dates
from tacbench.text.vectors import inverse_frequency, unit_rows
from tacbench.text.words import stop_words

OPENING = 3  # sentences
_EARLIER_DOCSETS = 2


class ConceptUse:
    """Where a story uses its words, or its bigrams. Each array has a column for each of them."""

    def __init__(self, found: Occurrences, story: "Story", elsewhere: Sequence[Stream]) -> None:
        sentence_of_token = story.tokens.sentences
        self.found = found
        self.in_sentences = found.spread_over(sentence_of_token, len(story.sentences)).sign()
        self.counts_in_documents = found.spread_over(story.documents[sentence_of_token], len(story.docset.documents))
        self.in_documents = self.counts_in_documents.sign()
        self.document_counts: Floats = self.in_documents.sum(axis=0)
        shares = map(found.share_with, elsewhere)
        self.in_title, self.in_headlines, self.in_earlier, self.in_earlier_openings = shares


class Story:
    """A docset's sentences in one list, and the words and bigrams in them.

    For each sentence, `documents` has its article, `positions` its place there, `days` its date, and `vectors` its
    content words. For each word, `is_content` says that it is no stop word, and `is_main` that it is a content word of
    the title or of half of the articles.
    """

    def __init__(self, docset: Docset) -> None:
        self.docset = docset
        self.sentences = [text for document in docset.documents for text in _dated(document)]
        self.documents: Ints = np.array([sentence.document for sentence in docset.sentences])
        self.positions: Ints = np.array([sentence.position for sentence in docset.sentences])
        self.document_days: Ints = np.array([each.date.toordinal() if each.date else 0 for each in docset.documents])
        self.days: Ints = self.document_days[self.documents]
        self.tokens = TokenStream(self.sentences)
        self.words, self.bigrams = self.tokens.occurrences(1), self.tokens.occurrences(2)

        earlier = [_dated(document) for each in docset.earlier[-_EARLIER_DOCSETS:] for document in each.documents]
        self.is_update = bool(earlier)
        elsewhere = [
            self.read([docset.title]),
            self.read(document.headline for document in docset.documents),
            self.read(" ".join(sentences) for sentences in earlier),
            self.read(" ".join(sentences[:OPENING]) for sentences in earlier),
        ]
        self.word_usage = ConceptUse(self.words, self, elsewhere)
        self.bigram_usage = ConceptUse(self.bigrams, self, elsewhere)

        stop = stop_words()
        is_stop_word = np.array([word.lower() in stop for word in self.tokens.spellings], bool)
        self.is_content: Flags = self.words.mean_of(is_stop_word[self.tokens.spelling_of_token]) < 0.5
        is_common = 2 * self.word_usage.document_counts >= len(docset.documents)
        self.is_main: Flags = self.is_content & (is_common | (self.word_usage.in_title > 0))
        counts = self.word_usage.in_sentences
        self.vectors = unit_rows(counts, np.sqrt(inverse_frequency(counts)) * self.is_content)
        of_documents = unit_rows(self.word_usage.counts_in_documents.log1p(), self.is_content.astype(float))
        self.document_cosines: Floats = (of_documents @ of_documents.T).toarray()

    def read(self, texts: Iterable[str]) -> Stream:
        """Numbers the stems of other texts as the story's are numbered, and skips blank texts."""
        return self.tokens.read(list(filter(None, texts)))


def _dated(document: Document) -> list[str]:
    return [with_dates(text, document.date) for text in document.sentences]
