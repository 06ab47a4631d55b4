"""Texts as words, each with a vector for its meaning in its sentence.

Sentences are encoded one by one. So their order does not matter, and one that many summaries copy is encoded once.
"""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tacbench.metrics.models.encoder import Encoder, Tokenized, Vectors, unit_length
from tacbench.metrics.models.pretrained import valid_unicode
from tacbench.numeric import Flags, Ints
from tacbench.text.markers import without_markers
from tacbench.text.sentences import sentence_spans, unwrap
from tacbench.text.stemming import stem
from tacbench.text.words import stop_words, word_spans

_VISIBLE = re.compile(r"\S")
_NEIGHBOUR_DECAY = 2  # words
_STOP_WORD_SHARE = 0.1


class EncodedSentence(NamedTuple):
    """`text` is without markers and line breaks. `start` and `end` are its place in the text as it was given."""

    text: str
    start: int
    end: int


@dataclass(frozen=True)
class EncodedText:
    """A summary or a reference. All but `sentences` has an entry for each word."""

    sentences: list[EncodedSentence]
    words: list[str]
    vectors: Vectors
    stems: Ints
    is_content: Flags
    pieces: Ints
    """Into how many tokens the encoder splits the word. A rare one has several."""
    sentence_of: Ints

    @property
    def sentence_starts(self) -> Ints:
        """The first word of each sentence."""
        return np.flatnonzero(np.diff(self.sentence_of, prepend=-1))

    @cached_property
    def neighbours(self) -> Vectors:
        """(words, words): each row shares 1 among the other words of its sentence, and near content words get most."""
        places = np.arange(len(self.words), dtype=np.float32)
        closeness = np.exp(-np.abs(np.subtract.outer(places, places)) / _NEIGHBOUR_DECAY)
        closeness *= np.equal.outer(self.sentence_of, self.sentence_of)
        closeness *= self.is_content + _STOP_WORD_SHARE
        np.fill_diagonal(closeness, 1e-6)  # a word that is alone is its own neighbour
        return np.asarray(closeness / closeness.sum(axis=1, keepdims=True))


class _Encoded(NamedTuple):
    words: list[str]
    vectors: Vectors
    pieces: Ints


def read_passages(texts: Iterable[str], encoder: Encoder) -> dict[str, EncodedText]:
    """A passage for each distinct text that has a word."""
    split = {text: _sentences(text) for text in texts}
    distinct = list(dict.fromkeys(sentence.text for sentences in split.values() for sentence in sentences))
    tokens = encoder.tokenize(distinct)
    encoded = dict(zip(distinct, map(_by_word, distinct, tokens, encoder.embed(tokens)), strict=True))
    stem_ids: dict[str, int] = {}
    passages = {}
    for text, found in split.items():
        if sentences := [sentence for sentence in found if encoded[sentence.text].words]:
            passages[text] = _passage(sentences, [encoded[sentence.text] for sentence in sentences], stem_ids)
    return passages


def _sentences(text: str) -> list[EncodedSentence]:
    """A line that stops in mid-sentence is joined to the next. That moves only white space, so places map back."""
    plain = without_markers(valid_unicode(text))
    flowed = "\n".join(unwrap(plain.splitlines()))
    new_places, old_places = ([each.start() for each in _VISIBLE.finditer(form)] for form in (flowed, plain))
    origin = dict(zip(new_places, old_places, strict=True))
    return [
        EncodedSentence(
            unicodedata.normalize("NFC", " ".join(flowed[start:end].split())), origin[start], origin[end - 1] + 1
        )
        for start, end in sentence_spans(flowed)
    ]


def _by_word(sentence: str, tokens: Tokenized, vectors: Vectors) -> _Encoded:
    """A word's vector is the mean of its tokens'. A word that the tokenizer drops is left out."""
    spans = np.array(word_spans(sentence), int).reshape(-1, 2)
    (word_starts, word_ends), (token_starts, token_ends) = spans.T, tokens.spans.T
    has_token = (token_starts < word_ends[:, None]) & (token_ends > word_starts[:, None])
    is_kept = has_token.any(axis=1)
    words = [sentence[start:end] for start, end in spans[is_kept].tolist()]
    word_vectors = unit_length(has_token[is_kept].astype(np.float32) @ vectors)
    return _Encoded(words, word_vectors, has_token[is_kept].sum(axis=1))


def _passage(sentences: list[EncodedSentence], parts: list[_Encoded], stem_ids: dict[str, int]) -> EncodedText:
    words = [word for part in parts for word in part.words]
    folded = [word.casefold() for word in words]
    return EncodedText(
        sentences=sentences,
        words=words,
        vectors=np.concatenate([part.vectors for part in parts]),
        stems=np.array([stem_ids.setdefault(stem(word), len(stem_ids)) for word in folded]),
        is_content=np.array([word not in stop_words() for word in folded]),
        pieces=np.concatenate([part.pieces for part in parts]),
        sentence_of=np.repeat(np.arange(len(parts)), [len(part.words) for part in parts]),
    )
