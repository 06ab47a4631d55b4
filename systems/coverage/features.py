"""What is known about each word and bigram. No feature names a word, so the weights hold no text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from tacbench.model import Docset
from tacbench.rouge import stop_words
from tacbench.rouge.arrays import Ints, ranges
from tacbench.systems.coverage.concepts import Occurrences, Tokens, concepts_in
from tacbench.systems.coverage.dates import with_dates
from tacbench.systems.coverage.english import CLASSES
from tacbench.systems.coverage.readability import stands_alone
from tacbench.text.vectors import Matrix, Vector, inverse_frequency, unit_rows

Column = tuple[str, Vector]

_CLASS_OF = {word: number for number, words in enumerate(CLASSES.values()) for word in words.split()}
_COPY_COSINE = 0.8


def dated_sentences(docset: Docset) -> list[str]:
    return [with_dates(each.text, docset.documents[each.document].date) for each in docset.sentences]


class Evidence:
    """A docset, read once for all its features."""

    def __init__(self, docset: Docset) -> None:
        self.docset = docset
        self.sentences = dated_sentences(docset)
        self.tokens = Tokens(self.sentences)
        self.words, self.bigrams = self.tokens.occurrences(1), self.tokens.occurrences(2)
        self.documents: Ints = np.array([sentence.document for sentence in docset.sentences])
        self.positions: Ints = np.array([sentence.position for sentence in docset.sentences])
        self.earlier = [
            [with_dates(text, document.date) for text in document.sentences]
            for earlier in docset.earlier[-2:]
            for document in earlier.documents
        ]

    @cached_property
    def word_columns(self) -> dict[str, Vector]:
        return dict([*self._usage(self.words, 1), *self._spelling()])

    def is_familiar(self, name: str) -> bool:
        """Whether a reader of the summary can be expected to know who this is: an ordinary noun, or a main figure."""
        in_documents = sum(name in document.text for document in self.docset.documents)
        return name.lower() in self.tokens.written or 2 * in_documents > len(self.docset.documents)

    def features(self) -> Vector:
        """(bigrams, features)."""
        bigrams, columns = self.bigrams, dict(self._usage(self.bigrams, 2))
        gaps = self.tokens.gaps
        columns["hyphenated"] = bigrams.mean_of(np.array([gap == "-" for gap in gaps]))
        columns["punctuated"] = bigrams.mean_of(np.array([gap != " " for gap in gaps]))
        for side, offset in ("first", 0), ("second", 1):
            words = self.words.numbers[bigrams.examples + offset]
            columns |= {f"{side} {name}": column[words] for name, column in self.word_columns.items()}
            columns[f"share of {side}"] = np.exp(columns["count"] - self.word_columns["count"][words])
        columns |= dict(self._docset_columns(len(bigrams.concepts)))
        return np.column_stack(list(columns.values()))

    def _docset_columns(self, size: int) -> Iterator[Column]:
        yield "is update", np.full(size, float(bool(self.earlier)))
        yield "docset size", np.full(size, np.log(np.clip(len(self.sentences) / len(self.docset.documents), 8, 60)))
        yield "docset cohesion", np.full(size, self._signals["cohesion"].mean())

    def _usage(self, found: Occurrences, order: int) -> Iterator[Column]:
        """How widely, how early and in what company each concept is used."""
        tokens, documents = self.tokens, len(self.docset.documents)
        in_sentences = found.spread_over(tokens.sentences, len(self.sentences)).sign()
        in_documents = found.spread_over(self.documents[tokens.sentences], documents)
        signals, per_ten = self._signals, 10 / documents
        yield "count", np.log(in_documents.sum(axis=0))
        yield "documents", np.log(in_documents.sign().sum(axis=0) * per_ten)
        yield "document share", in_documents.sign().sum(axis=0) / documents
        yield "distinct sentences", np.log(signals["originality"] @ in_sentences * per_ten)
        yield "rate", np.log1p(300 / np.maximum(in_documents.sum(axis=1), 100) @ in_documents * per_ten)
        for name, weights in self._document_signals.items():
            yield f"documents by {name}", weights @ in_documents.sign() / weights.sum()
        for name, weights in {
            "first": self.positions == 0,
            "opening": self.positions < 3,
            "early": 1 / np.sqrt(1 + self.positions),
            "central": signals["centrality"] ** 2 * signals["originality"],
        }.items():
            yield f"in {name} sentences", np.log1p(weights @ in_sentences * per_ten)
        for name, signal in signals.items():
            yield f"mean {name}", found.mean_of(signal[tokens.sentences])
            yield f"highest {name}", (in_sentences * signal[:, None]).max(axis=0).toarray().ravel()
        places = ranges(0, tokens.lengths)
        yield "place in sentence", found.mean_of(places / tokens.lengths[tokens.sentences])
        yield "opens sentence", found.mean_of(places == 0)
        yield "quoted", found.mean_of(self._is_quoted)
        yield "neighbours before", self._variety(found, -1)
        yield "neighbours after", self._variety(found, order)
        yield "in title", _share_with(found, order, [self.docset.title])
        yield "in brief", _share_with(found, order, [" ".join([self.docset.narrative])])
        yield "in headlines", _share_with(found, order, [document.headline for document in self.docset.documents])
        yield "in earlier documents", _share_with(found, order, list(map(" ".join, self.earlier)))
        yield "in earlier openings", _share_with(found, order, [" ".join(each[:3]) for each in self.earlier])
        yield "known", np.sign(_share_with(found, order, list(map(" ".join, self.earlier))))

    def _variety(self, found: Occurrences, offset: int) -> Vector:
        """How many different words stand beside a concept. A phrase that many writers reuse has many."""
        beside = self.words.numbers.take(found.tokens + offset, mode="clip")
        distinct = np.unique(found.numbers << 32 | beside) >> 32
        return np.log(np.bincount(distinct, minlength=len(found.concepts)))

    def _spelling(self) -> Iterator[Column]:
        written = self.tokens.written
        examples = [written[token].lower() for token in self.words.examples.tolist()]
        is_inner = ranges(0, self.tokens.lengths) > 0
        yield "capitalised", self.words.mean_of(np.array([word[0].isupper() for word in written]) & is_inner)
        yield "stop word", 1.0 * ~self._is_content
        yield "letters", np.log([len(word) for word in examples])
        yield "number", np.array([word[0].isdigit() for word in examples], float)
        yield "year", np.array([len(word) == 4 and word.startswith(("19", "20")) for word in examples], float)
        for ending in "ed", "ing", "ly", "s":
            yield f"ends in {ending}", self.words.mean_of(np.array([word.endswith(ending) for word in written]))
        classes = np.array([_CLASS_OF.get(word.lower(), -1) for word in written])
        for number, name in enumerate(CLASSES):
            yield name, self.words.mean_of(classes == number)

    @cached_property
    def _is_content(self) -> np.typing.NDArray[np.bool_]:
        stop = stop_words()
        return self.words.mean_of(np.array([word.lower() in stop for word in self.tokens.written])) < 0.5

    @cached_property
    def _is_quoted(self) -> Ints:
        marks = np.array([sum(map(gap.count, '"“”')) if gap != " " else 0 for gap in self.tokens.gaps], int)
        before = marks.cumsum() - marks
        firsts = np.arange(len(marks)) - ranges(0, self.tokens.lengths)
        opens = np.array([text[0] in '"“' for text in self.sentences])
        return np.asarray((before - before[firsts] + opens[self.tokens.sentences]) % 2)

    @cached_property
    def vectors(self) -> Matrix:
        """Each sentence's content words, as a unit row."""
        counts = self.words.spread_over(self.tokens.sentences, len(self.sentences)).sign()
        return unit_rows(counts, np.sqrt(inverse_frequency(counts)) * self._is_content)

    @cached_property
    def _signals(self) -> dict[str, Vector]:
        """For each sentence."""
        vectors, words = self.vectors, self.words
        cosines = (vectors @ vectors.T).tocoo()
        abroad = self.documents[cosines.row] != self.documents[cosines.col]
        is_copy = cosines.data > _COPY_COSINE
        size = len(self.sentences)
        originality = 1 / np.maximum(np.bincount(cosines.row[is_copy], minlength=size), 1)
        support = cosines.data * abroad * ~is_copy * originality[cosines.col]
        cohesion = np.bincount(cosines.row, support, size) / size
        echo = np.bincount(cosines.row, support**3, size)
        to_leads = np.bincount(cosines.row, support * (self.positions[cosines.col] == 0), size)
        known = _share_with(words, 1, list(map(" ".join, self.earlier)))
        return {
            "earliness": 1 / np.sqrt(1 + self.positions),
            "originality": originality,
            "cohesion": cohesion * 20,
            "centrality": _scaled(cohesion),
            "echo": _scaled(np.sqrt(echo)),
            "likeness to leads": _scaled(to_leads),
            "likeness to title": _scaled(vectors @ _share_with(words, 1, [self.docset.title])),
            "likeness to headlines": _scaled(vectors @ _share_with(words, 1, [each.headline for each in self.docset.documents])),
            "familiarity": vectors.power(2) @ known,
            "new and shared": _scaled(vectors @ ((known < 0.15) * (words.spread_over(self.documents[self.tokens.sentences], len(self.docset.documents)).sign().sum(axis=0) - 1))),
            "length": np.log1p(self.tokens.lengths) / 3,
            "stands alone": np.array(list(map(stands_alone, self.sentences)), float),
            "recency": self._document_signals["recency"][self.documents],
            "document centrality": self._document_signals["centrality"][self.documents],
        }

    @cached_property
    def _document_signals(self) -> dict[str, Vector]:
        count = len(self.docset.documents)
        counts = self.words.spread_over(self.documents[self.tokens.sentences], count)
        vectors = unit_rows(counts.log1p(), 1.0 * self._is_content)
        cosines = (vectors @ vectors.T).toarray()
        days = np.array([each.date.toordinal() if each.date else 0 for each in self.docset.documents])
        return {
            "recency": ((days[:, None] > days).sum(axis=1) + (days[:, None] >= days).sum(axis=1)) / (2 * count),
            "centrality": _scaled(cosines.sum(axis=1) - cosines.diagonal() + 1e-9),
            "originality": 1 / np.maximum((cosines**4).sum(axis=1), 1),
            "brevity": 1 / np.sqrt(counts.sum(axis=1) + 50),
        }


def _share_with(found: Occurrences, order: int, texts: Sequence[str]) -> Vector:
    """The share of the texts that have each concept."""
    counts = Counter(concept for text in texts for concept in set(concepts_in(text, order)))
    return np.array([counts.get(concept, 0) for concept in found.concepts]) / max(1, sum(map(bool, texts)))


def _scaled(values: Vector) -> Vector:
    return np.asarray(values / (values.max() or 1))
