"""Turning bytes into token numbers, with no step of Python for a word that has been seen before."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from threading import Lock

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of, locate, runs, slots_of
from tacbench.rouge.tokens import Tokens
from tacbench.rouge.word_rules import WORD_BYTES, WordRules

PADDING = b" " * 16
"""The last line of what is read, so that any word can be read 16 bytes at a time."""

_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64).view(np.int64)
_MIXER = 0x2545F4914F6CDD1D  # any large odd number
_SLOT_BITS = 18
_MOST_WORDS_REMEMBERED = 500_000


class _WordTable:
    """Numbers for a whole array of words at once. Nearly every word fits in two integers, its head and tail.

    The first word to come to a slot keeps it, so threads can read while one writes. Entry 0 is no word's.
    """

    def __init__(self) -> None:
        self._entries = np.zeros(1 << _SLOT_BITS, int)
        self._heads, self._tails, self._numbers = np.zeros((3, 1 + len(self._entries)), int)
        self._size = 1
        self._writing = Lock()

    def find(self, heads: Ints, tails: Ints) -> tuple[Ints, Ints]:
        """Returns each word's number, and the places of the words that are missing, whose numbers mean nothing."""
        entries = self._entries.take(slots_of(heads + tails, _SLOT_BITS))
        is_missing = (self._heads.take(entries) != heads) | (self._tails.take(entries) != tails)
        return self._numbers.take(entries), is_missing.nonzero()[0]

    def offer(self, heads: Ints, tails: Ints, numbers: Ints) -> None:
        """Stores each word whose slot is free. Of rivals for one, the first wins."""
        slots = slots_of(heads + tails, _SLOT_BITS)
        with self._writing:
            if not len(free := np.flatnonzero(self._entries[slots] == 0)):
                return
            winners = free[np.sort(np.unique(slots[free], return_index=True)[1])]
            entries = self._size + np.arange(len(winners))
            for column, values in (self._heads, heads), (self._tails, tails), (self._numbers, numbers):
                column[entries] = values[winners]
            self._entries[slots[winners]] = entries
            self._size += len(winners)


class Lexicon(dict[bytes, int]):
    """Each word's token number, so that it is stemmed once. A word of no or several tokens gets one below 0."""

    def __init__(self, rules: WordRules) -> None:
        self._rules = rules
        self._unused = count(2)
        self._numbers = defaultdict(self._unused.__next__, {"": -1})
        self._phrases: dict[int, list[int]] = {-1: []}
        self._table = _WordTable()

    def __missing__(self, word: bytes) -> int:
        if word.isascii():
            number = self._numbers[self._rules.token(word.decode())]
        elif len(numbers := [self._numbers[token] for token in self._rules.tokens(word)]) == 1:
            number = numbers[0]
        else:
            self._phrases[number := -next(self._unused)] = numbers
        self[word] = number
        return number

    def read(self, lines: bytearray, text_starts: Ints) -> Tokens:
        """Tokenizes texts that each start with a line break. The last of `text_starts` is the padding's."""
        spaced = lines.translate(WORD_BYTES)
        in_word = np.frombuffer(spaced, np.uint8) != ord(" ")
        edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
        starts = edges[::2] + 1
        numbers = self._number_words(spaced, starts, edges[1::2] - edges[::2])
        line_starts = (np.frombuffer(lines, np.uint8) == ord("\n")).nonzero()[0]
        numbers, line_bounds = self._with_phrases(numbers, starts.searchsorted(line_starts))
        return Tokens(numbers, line_bounds[line_starts.searchsorted(text_starts)], runs(line_bounds)[0])

    def _number_words(self, spaced: bytearray, starts: Ints, lengths: Ints) -> Ints:
        windows: Ints = np.ndarray(len(spaced) - 7, "<i8", spaced, strides=(1,))
        heads = windows[starts]
        heads &= _LOW_BYTES.take(lengths, mode="clip")
        long = (lengths > 8).nonzero()[0]
        long_lengths = lengths.take(long)
        tails = np.zeros(len(starts), int)
        tails[long] = windows[starts.take(long) + 8] & _LOW_BYTES.take(long_lengths - 8, mode="clip")
        numbers = self._number_packed(heads, tails)
        too_long = long[long_lengths > 16]
        spans = zip(starts[too_long].tolist(), lengths[too_long].tolist(), strict=True)
        numbers[too_long] = self._look_up([bytes(spaced[start : start + length]) for start, length in spans])
        return numbers

    def _number_packed(self, heads: Ints, tails: Ints) -> Ints:
        numbers, missing = self._table.find(heads, tails)
        if len(missing):
            numbers[missing] = self._learn(heads.take(missing), tails.take(missing))
        return numbers

    def _learn(self, heads: Ints, tails: Ints) -> Ints:
        """Looks each distinct word up, and offers it to the table."""
        places, _ = locate(heads + tails * _MIXER, heads[:0])
        everywhere = np.arange(len(places))
        places = np.where(tails.take(places) == tails, places, everywhere)  # two words may have mixed alike
        distinct = (places == everywhere).nonzero()[0]
        distinct = distinct[(-np.bincount(places)[distinct]).argsort()]
        packed = np.column_stack([heads[distinct], tails[distinct]]).astype("<i8", copy=False)
        numbers = np.empty(len(places), int)
        numbers[distinct] = self._look_up(packed.view("S16").ravel().tolist())
        self._table.offer(heads[distinct], tails[distinct], numbers[distinct])
        return numbers.take(places)

    def _look_up(self, words: Sequence[bytes]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), int, len(words))

    def _with_phrases(self, numbers: Ints, bounds: Ints) -> tuple[Ints, Ints]:
        """Replaces each number below 0 by its tokens, and moves the bounds to match."""
        places = (numbers < 0).nonzero()[0]
        if not len(places):
            return numbers, bounds
        phrases = list(map(self._phrases.__getitem__, numbers[places].tolist()))
        sizes = np.fromiter(map(len, phrases), int, len(phrases))
        gaps = (places - np.arange(len(places))).repeat(sizes)
        expanded = np.insert(np.delete(numbers, places), gaps, list(chain.from_iterable(phrases)))
        return expanded, bounds + bounds_of(sizes - 1)[places.searchsorted(bounds)]


_lexicons: dict[WordRules, Lexicon] = {}


def lexicon_for(rules: WordRules) -> Lexicon:
    """Returns the one lexicon for these rules, which is begun again when it has grown large."""
    if rules not in _lexicons or len(_lexicons[rules]) > _MOST_WORDS_REMEMBERED:
        _lexicons[rules] = Lexicon(rules)
    return _lexicons[rules]
