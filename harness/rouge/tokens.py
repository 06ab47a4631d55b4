"""Many texts as one array of token numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of, lengths_of, locate, owners, runs
from tacbench.rouge.words import WORD_BYTES, WordRules

_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64).view(np.int64)
_MIXER = 0x2545F4914F6CDD1D  # any large odd number; words that it mixes alike are looked up one by one
_MOST_WORDS_REMEMBERED = 500_000


@dataclass(frozen=True)
class Tokens:
    """Text i is `numbers[text_bounds[i] : text_bounds[i + 1]]`, and sentences likewise; none is empty."""

    numbers: Ints
    text_bounds: Ints
    sentence_bounds: Ints

    @cached_property
    def lengths(self) -> Ints:
        return lengths_of(self.text_bounds)

    @cached_property
    def texts(self) -> Ints:
        """The text of each token."""
        return owners(self.lengths)

    @cached_property
    def sentence_lengths(self) -> Ints:
        return lengths_of(self.sentence_bounds)

    @cached_property
    def sentence_texts(self) -> Ints:
        return self.texts[self.sentence_bounds[:-1]]

    def as_single_sentences(self) -> "Tokens":
        return Tokens(self.numbers, self.text_bounds, runs(self.text_bounds)[0])

    def select(self, first: int, end: int) -> "Tokens":
        """These texts alone."""
        start, stop = self.text_bounds[first], self.text_bounds[end]
        low, high = self.sentence_bounds.searchsorted([start, stop])
        return Tokens(
            self.numbers[start:stop],
            self.text_bounds[first : end + 1] - start,
            self.sentence_bounds[low : high + 1] - start,
        )


class Lexicon(dict[bytes, int]):
    """Each word's token number, so that it is stemmed once. A word of no or several tokens gets one below 0."""

    def __init__(self, rules: WordRules) -> None:
        self._rules = rules
        self._numbers: dict[str, int] = {}
        self._phrases: dict[int, list[int]] = {}
        self._unused = count(1)

    def __missing__(self, word: bytes) -> int:
        numbers = [self._numbers.setdefault(token, next(self._unused)) for token in self._rules.tokens(word)]
        number = numbers[0] if len(numbers) == 1 else -next(self._unused)
        if number < 0:
            self._phrases[number] = numbers
        self[word] = number
        return number

    def read(self, texts: Sequence[bytes]) -> Tokens:
        joined = b"\n".join([b"", *texts, b" " * 8])
        spaced = joined.translate(WORD_BYTES)
        in_word = np.frombuffer(spaced, np.uint8) != ord(" ")
        edges = np.flatnonzero(in_word[1:] != in_word[:-1]) + 1
        starts, ends = edges[::2].copy(), edges[1::2]
        numbers = self._number_words(spaced, starts, ends - starts)
        text_bounds = starts.searchsorted(bounds_of(np.fromiter(map(len, texts), int, len(texts)) + 1))
        line_bounds = starts.searchsorted(np.flatnonzero(np.frombuffer(joined, np.uint8) == ord("\n")))
        if (is_phrase := numbers < 0).any():
            phrases = [self._phrases[number] for number in numbers[is_phrase].tolist()]
            sizes = np.ones(len(numbers), int)
            sizes[is_phrase] = list(map(len, phrases))
            numbers, moved = numbers.repeat(sizes), bounds_of(sizes)
            numbers[numbers < 0] = list(chain.from_iterable(phrases))
            text_bounds, line_bounds = moved[text_bounds], moved[line_bounds]
        return Tokens(numbers, text_bounds, runs(line_bounds)[0])

    def _number_words(self, spaced: bytes, starts: Ints, lengths: Ints) -> Ints:
        """Nearly every word fits in two integers. Those are told apart as arrays, and looked up once each."""
        windows: Ints = np.ndarray(len(spaced) - 7, "<i8", spaced, strides=(1,))
        heads = windows[starts] & _LOW_BYTES.take(lengths, mode="clip")
        long = np.flatnonzero(lengths > 8)
        tails = np.zeros(len(starts), int)
        tails[long] = windows[starts[long] + 8] & _LOW_BYTES.take(lengths[long] - 8, mode="clip")
        places, _ = locate(heads + tails * _MIXER, heads[:0])
        distinct = np.flatnonzero(places == np.arange(len(places)))
        numbers = np.empty(len(places), int)
        packed = np.column_stack([heads[distinct], tails[distinct]])
        numbers[distinct] = self._look_up(packed.view("S16").ravel().tolist())
        numbers = numbers[places]
        others = np.flatnonzero((lengths > 16) | (tails[places] != tails))
        spans = zip(starts[others].tolist(), lengths[others].tolist(), strict=True)
        numbers[others] = self._look_up([spaced[start : start + length] for start, length in spans])
        return numbers

    def _look_up(self, words: Sequence[bytes]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), int, len(words))


_lexicons: dict[WordRules, Lexicon] = {}


def lexicon_for(rules: WordRules) -> Lexicon:
    if rules not in _lexicons or len(_lexicons[rules]) > _MOST_WORDS_REMEMBERED:
        _lexicons[rules] = Lexicon(rules)
    return _lexicons[rules]
