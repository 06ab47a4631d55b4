"""Finding the sentence ends and the brackets' names of a whole batch, in its UTF-8.

The rules are those of `tacbench.text.boundaries`. Arrays settle the many marks that no rule could except.
"""

import string
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Flags, Ints
from tacbench.text.boundaries import BEFORE_NAMES, CONTEXT, MARKS_OF_OTHER_SCRIPTS, ends_sentence
from tacbench.text.markers import BRACKET_NAMES

Bytes = NDArray[np.uint8]

_IS_ALPHANUMERIC = np.isin(np.arange(256), list((string.ascii_letters + string.digits).encode()))
_OPENS = np.isin(np.arange(256), [*string.ascii_uppercase.encode(), ord('"'), "“".encode()[0]])
_GOES_ON = _IS_ALPHANUMERIC | np.isin(np.arange(256), list(b"\n,.;:-"))
_LOWER_CASE = 0x202020
_TITLE_ENDINGS = np.sort([int.from_bytes(title[-3:].lower().encode()) for title in BEFORE_NAMES])
_BRACKET_NAMES = np.sort([int.from_bytes(name.encode()) for name in BRACKET_NAMES])
_CONTEXT_BYTES = 4 * CONTEXT


def blank_brackets(lines: bytearray) -> None:
    """Writes spaces over each name of a bracket, such as -lrb-."""
    characters = np.frombuffer(lines, np.uint8)
    is_hyphen = characters == ord("-")
    hyphens = (is_hyphen[:-4] & is_hyphen[4:]).nonzero()[0]
    if len(hyphens):
        names = hyphens[_is_among(_as_numbers(*_around(characters, hyphens, 1, 4)), _BRACKET_NAMES)]
        characters[names + np.arange(5)[:, None]] = ord(" ")


def break_sentences(lines: bytearray) -> None:
    """Writes a line break over each mark that ends a sentence. The lines start with one."""
    characters = np.frombuffer(lines, np.uint8)
    marks = ((characters == ord(".")) | (characters == ord("?")) | (characters == ord("!"))).nonzero()[0]
    marks = marks[~_GOES_ON.take(characters.take(marks + 1, mode="wrap"))]
    is_end = _plainly_ends(characters, marks)
    is_end[~is_end] = _ends_by_rule(lines, characters, marks[~is_end])
    characters[marks[is_end]] = ord("\n")
    if past_ascii := characters[characters > 127].tobytes():
        for mark in filter(past_ascii.__contains__, map(str.encode, MARKS_OF_OTHER_SCRIPTS)):
            lines[:] = lines.replace(mark, b"\n".ljust(len(mark)))


def _plainly_ends(characters: Bytes, marks: Ints) -> Flags:
    """Flags the marks between a word that is no title and a capital or quote, and those spaced as a token."""
    third, second, last, _, space, opening = _around(characters, marks, -3, 3)
    may_be_title = _is_among(_as_numbers(third, second, last) | _LOWER_CASE, _TITLE_ENDINGS)
    follows_word = _IS_ALPHANUMERIC.take(third) & _IS_ALPHANUMERIC.take(second) & _IS_ALPHANUMERIC.take(last)
    is_prose = follows_word & ~may_be_title & _OPENS.take(opening)
    is_token = (last == ord(" ")) & (second != ord(".")) & (opening != ord("."))
    return np.asarray((space == ord(" ")) & (is_prose | is_token))


def _ends_by_rule(lines: bytearray, characters: Bytes, marks: Ints) -> Flags:
    """Applies the full rules to these marks: to the bytes in place where all is ASCII around, and else decoded."""
    is_ascii = _around(characters, marks, -CONTEXT, CONTEXT).max(axis=0, initial=0) < 128
    is_end = np.empty(len(marks), bool)
    is_end[is_ascii] = list(map(ends_sentence, repeat(lines.decode("latin-1")), marks[is_ascii].tolist()))
    is_end[~is_ascii] = [_ends_when_decoded(lines, mark) for mark in marks[~is_ascii].tolist()]
    return is_end


def _ends_when_decoded(lines: bytearray, mark: int) -> bool:
    before = lines[max(mark - _CONTEXT_BYTES, 0) : mark].decode("utf-8", "ignore")
    return ends_sentence(before + lines[mark : mark + _CONTEXT_BYTES].decode("utf-8", "ignore"), len(before))


def _around(characters: Bytes, marks: Ints, start: int, stop: int) -> Bytes:
    """Gathers the bytes at these distances from each mark, as (distances, marks)."""
    return characters.take(marks + np.arange(start, stop)[:, None], mode="wrap")


def _as_numbers(first: Bytes, second: Bytes, third: Bytes) -> Ints:
    """Packs three bytes into one number, as `int.from_bytes` does."""
    return np.asarray(first.astype(int) << 16 | second.astype(int) << 8 | third)


def _is_among(numbers: Ints, ordered: Ints) -> Flags:
    return np.asarray(ordered.take(ordered.searchsorted(numbers), mode="clip") == numbers)
