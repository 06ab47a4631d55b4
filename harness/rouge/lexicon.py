"""Turning bytes into token numbers, with no step of Python for a word that has been seen before."""

from collections.abc import Sequence
from itertools import chain, count
from threading import Lock

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of, locate, ranges, runs, slots_of
from tacbench.rouge.tokens import Tokens
from tacbench.rouge.words import WORD_BYTES, WordRules

_LOW_BYTES = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64).view(np.int64)
_PADDING = b" " * 16
_MIXER = 0x2545F4914F6CDD1D  # any large odd number
_SLOT_BITS = 17
_MOST_WORDS_REMEMBERED = 500_000


class Lexicon(dict[bytes, int]):
    """Each word's token number, so that it is stemmed once. A word of no or several tokens gets one below 0.

    Nearly every word fits in two integers, its head and tail. A table of those answers for a whole array of
    words at once. The first word to come to a slot keeps it, so threads can read while one writes.
    """

    def __init__(self, rules: WordRules) -> None:
        self._rules = rules
        self._numbers: dict[str, int] = {}
        self._phrases: dict[int, list[int]] = {-1: []}
        self._unused = count(2)
        self._slot_heads, self._slot_tails, self._slot_numbers = np.zeros((3, 1 << _SLOT_BITS), int)
        self._writing = Lock()

    def __missing__(self, word: bytes) -> int:
        numbers = [self._numbers.setdefault(token, next(self._unused)) for token in self._rules.tokens(word)]
        if len(numbers) > 1:
            self._phrases[number := -next(self._unused)] = numbers
        else:
            number = numbers[0] if numbers else -1
        self[word] = number
        return number

    def read(self, lines: bytes, text_starts: Ints) -> Tokens:
        """The tokens of texts that each start with a line break. Lastly, `text_starts` says where they all end."""
        spaced = b"".join([lines, b"\n", _PADDING]).translate(WORD_BYTES)
        in_word = np.frombuffer(spaced, np.uint8) != ord(" ")
        edges = (in_word[1:] != in_word[:-1]).nonzero()[0]
        starts = edges[::2] + 1
        numbers = self._number_words(spaced, starts, edges[1::2] - edges[::2])
        line_starts = np.append((np.frombuffer(lines, np.uint8) == ord("\n")).nonzero()[0], len(lines))
        numbers, line_bounds = self._with_phrases(numbers, starts.searchsorted(line_starts))
        return Tokens(numbers, line_bounds[line_starts.searchsorted(text_starts)], runs(line_bounds)[0])

    def _number_words(self, spaced: bytes, starts: Ints, lengths: Ints) -> Ints:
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
        numbers[too_long] = self._look_up([spaced[start : start + length] for start, length in spans])
        return numbers

    def _number_packed(self, heads: Ints, tails: Ints) -> Ints:
        slots = slots_of(heads + tails, _SLOT_BITS)
        is_new = self._slot_heads.take(slots) != heads
        is_new |= self._slot_tails.take(slots) != tails
        numbers = self._slot_numbers.take(slots)
        new = is_new.nonzero()[0]
        numbers[new] = self._learn(heads.take(new), tails.take(new), slots.take(new))
        return numbers

    def _learn(self, heads: Ints, tails: Ints, slots: Ints) -> Ints:
        """Looks each distinct word up, and gives it its slot if that is free."""
        places, _ = locate(heads + tails * _MIXER, heads[:0])
        everywhere = np.arange(len(places))
        places = np.where(tails.take(places) == tails, places, everywhere)  # two words may have mixed alike
        distinct = (places == everywhere).nonzero()[0]
        numbers = np.empty(len(places), int)
        packed = np.column_stack([heads[distinct], tails[distinct]]).astype("<i8", copy=False)
        with self._writing:
            numbers[distinct] = self._look_up(packed.view("S16").ravel().tolist())
            if len(claimants := distinct[self._slot_heads[slots[distinct]] == 0]):
                commonest_first = claimants[(-np.bincount(places)[claimants]).argsort()]
                winners = commonest_first[np.unique(slots[commonest_first], return_index=True)[1]]
                self._fill(slots[winners], heads[winners], tails[winners], numbers[winners])
        return numbers.take(places)

    def _fill(self, slots: Ints, heads: Ints, tails: Ints, numbers: Ints) -> None:
        # Heads are written last and read first, so no reader takes a slot that is half written.
        self._slot_numbers[slots] = numbers
        self._slot_tails[slots] = tails
        self._slot_heads[slots] = heads

    def _look_up(self, words: Sequence[bytes]) -> Ints:
        return np.fromiter(map(self.__getitem__, words), int, len(words))

    def _with_phrases(self, numbers: Ints, bounds: Ints) -> tuple[Ints, Ints]:
        """The numbers with each one below 0 replaced by its tokens, and the bounds moved to match."""
        places = (numbers < 0).nonzero()[0]
        if not len(places):
            return numbers, bounds
        phrases = list(map(self._phrases.__getitem__, numbers[places].tolist()))
        sizes = np.fromiter(map(len, phrases), int, len(phrases))
        repeats = np.ones(len(numbers), int)
        repeats[places] = sizes
        growth = bounds_of(sizes - 1)
        expanded = numbers.repeat(repeats)
        expanded[ranges(places + growth[:-1], sizes)] = list(chain.from_iterable(phrases))
        return expanded, bounds + growth[places.searchsorted(bounds)]


_lexicons: dict[WordRules, Lexicon] = {}


def lexicon_for(rules: WordRules) -> Lexicon:
    """The one lexicon for these rules, begun again when it has grown large."""
    if rules not in _lexicons or len(_lexicons[rules]) > _MOST_WORDS_REMEMBERED:
        _lexicons[rules] = Lexicon(rules)
    return _lexicons[rules]
