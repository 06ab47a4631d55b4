"""Turns words into the reader's inputs: a vector from a public model (see NOTICE.txt), and the word's shape."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tacbench.numeric import Floats
from tacbench.rouge.arrays import bounds_of, owners, ranges
from tacbench.systems.coverage.spans import Sentence
from tacbench.text.words import WORD

LEXICON = Path(__file__).with_name("lexicon.npz")
_TYPED = str.maketrans("“”’‘—–£€", "\"\"''--$$")
_ENDING, _UNKNOWN = "##", "#"
_ENGLISH_SHARE, _SAMPLE = 0.6, 300
_VECTOR_LENGTH = 6  # which gives a vector's parts the size of the other inputs


class WordVectors(NamedTuple):
    """Unit `vectors`, and the row of each known word or word ending among them."""

    rows: dict[str, int]
    vectors: Floats


@cache
def word_vectors() -> WordVectors:
    with np.load(LEXICON, allow_pickle=False) as saved:
        words, vectors = saved["words"].tobytes().decode().split(), saved["vectors"].astype(np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return WordVectors(dict(zip(words, range(len(words)), strict=True)), vectors)


@lru_cache(maxsize=1 << 16)
def look_up(word: str) -> tuple[int, bool]:
    """Returns the row of a word's last part, and whether that is known. An unknown one gets its longest ending's."""
    rows, typed = word_vectors().rows, word.lower().translate(_TYPED)
    part = (WORD.findall(typed) or [typed[:1]])[-1]
    if part in rows:
        return rows[part], True
    endings = (_ENDING + part[-length:] for length in range(min(len(part) - 1, 12), 0, -1))
    return rows[next(filter(rows.__contains__, endings), _UNKNOWN)], False


def is_english(words: Iterable[str]) -> bool:
    """Tells whether most of a text's first long words in lower case have vectors."""
    is_known = [look_up(word)[1] for word in islice(words, _SAMPLE) if len(word) > 3 and word.islower()]
    return sum(is_known) >= _ENGLISH_SHARE * len(is_known)


class SentenceBatch:
    """Sentences laid end to end, so that the reader takes them all at once.

    `bounds` and `lengths` have an entry for each sentence. For each word, `written` is its text, `owners` its sentence,
    `places` its place there, and `inputs` what the network is given.
    """

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.lengths = np.array(list(map(len, sentences)), int)
        self.bounds, self.owners, self.places = bounds_of(self.lengths), owners(self.lengths), ranges(0, self.lengths)
        self.written = list(chain.from_iterable(sentences))
        described = np.array(list(map(_described, self.written)), np.int32)
        self.inputs: Floats = np.hstack(
            [_VECTOR_LENGTH * word_vectors().vectors[described[:, 0]], described[:, 1:]], dtype=np.float32
        )


@lru_cache(maxsize=1 << 16)
def _described(spaced: str) -> tuple[int, ...]:
    """Returns a word's row among the vectors, whether it is known, whether a space precedes it, and its shape."""
    word = spaced.lstrip()
    marks = [mark in word for mark in "-. "]
    shape = word[0].isupper(), word.isupper(), word.lstrip("$£€")[:1].isdigit(), word.endswith(",")
    return *look_up(word), spaced != word, *shape, *marks, "'" in word or "’" in word
