"""A docset, read once for all that is asked about it."""

import numpy as np

from tacbench.model import Docset
from tacbench.numeric import Ints
from tacbench.rouge import stop_words
from tacbench.rouge.arrays import Flags
from tacbench.systems.coverage.concepts import Occurrences, Tokens
from tacbench.systems.coverage.dates import with_dates
from tacbench.text.vectors import Matrix, inverse_frequency, unit_rows

_EARLIER_DOCSETS = 2


class Evidence:
    """`documents` and `positions` are by sentence, as are `vectors` of content words. `is_content` is by word."""

    def __init__(self, docset: Docset) -> None:
        self.docset = docset
        self.sentences = [with_dates(each.text, docset.documents[each.document].date) for each in docset.sentences]
        self.documents: Ints = np.array([sentence.document for sentence in docset.sentences])
        self.positions: Ints = np.array([sentence.position for sentence in docset.sentences])
        self.tokens = Tokens(self.sentences)
        self.words, self.bigrams = self.tokens.occurrences(1), self.tokens.occurrences(2)
        self.is_content: Flags = self.words.mean_of(self.tokens.spelled(_is_stop_word)) < 0.5
        counts = self.in_sentences(self.words)
        self.vectors = unit_rows(counts, np.sqrt(inverse_frequency(counts)) * self.is_content)
        earlier = [
            [with_dates(text, document.date) for text in document.sentences]
            for each in docset.earlier[-_EARLIER_DOCSETS:]
            for document in each.documents
        ]
        self.earlier = [" ".join(sentences) for sentences in earlier]
        self.earlier_openings = [" ".join(sentences[:3]) for sentences in earlier]

    def in_sentences(self, found: Occurrences) -> Matrix:
        """(sentences, concepts): 1 where the sentence has the concept."""
        return found.spread_over(self.tokens.sentences, len(self.sentences)).sign()

    def in_documents(self, found: Occurrences) -> Matrix:
        """Counts (documents, concepts)."""
        return found.spread_over(self.documents[self.tokens.sentences], len(self.docset.documents))

    def is_familiar(self, name: str) -> bool:
        """Whether a summary's reader can tell who this is: an ordinary noun, or one of the story's main figures."""
        in_documents = sum(name in document.text for document in self.docset.documents)
        return name.lower() in self.tokens.spellings or 2 * in_documents > len(self.docset.documents)


def _is_stop_word(word: str) -> bool:
    return word.lower() in stop_words()
