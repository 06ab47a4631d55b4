"""Finding the sentence ends of a whole batch, in its UTF-8.

The rules are those of `tacbench.text.boundaries`. Arrays settle the many marks that no rule could except.
"""

import string
from itertools import repeat

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Flags, Ints
from tacbench.text.boundaries import BEFORE_NAMES, CONTEXT, MARKS_OF_OTHER_SCRIPTS, ends_sentence

Bytes = NDArray[np.uint8]

_IS_ALPHANUMERIC = np.isin(np.arange(256), list((string.ascii_letters + string.digits).encode()))
_OPENS = np.isin(np.arange(256), [*string.ascii_uppercase.encode(), ord('"'), "“".encode()[0]])
_GOES_ON = _IS_ALPHANUMERIC | np.isin(np.arange(256), list(b"\n,.;:-"))
_LOWER_CASE = 0x202020
_TITLE_ENDINGS = np.sort([int.from_bytes(title[-3:].lower().encode()) for title in BEFORE_NAMES])
_CONTEXT_BYTES = 4 * CONTEXT


def with_sentences_on_lines(lines: bytes) -> bytes:
    """The lines, which start with a line break, with another in place of each mark that ends a sentence."""
    characters = np.frombuffer(bytearray(lines), np.uint8)
    marks = ((characters == ord(".")) | (characters == ord("?")) | (characters == ord("!"))).nonzero()[0]
    marks = marks[~_GOES_ON.take(characters.take(marks + 1, mode="wrap"))]
    is_end = _plainly_ends(characters, marks)
    is_end[~is_end] = _ends_by_rule(lines, characters, marks[~is_end])
    characters[marks[is_end]] = ord("\n")
    lines = characters.tobytes()
    if past_ascii := characters[characters > 127].tobytes():
        for mark in filter(past_ascii.__contains__, map(str.encode, MARKS_OF_OTHER_SCRIPTS)):
            lines = lines.replace(mark, b"\n".ljust(len(mark)))
    return lines


def _plainly_ends(characters: Bytes, marks: Ints) -> Flags:
    """Which marks lie between a word that is no title and a capital or quote, or stand between spaces as a token."""
    third, second, last, _, space, opening = _around(characters, marks, -3, 3)
    ending = third.astype(np.int32) << 16 | second.astype(np.int32) << 8 | last | _LOWER_CASE
    may_be_title = _TITLE_ENDINGS.take(_TITLE_ENDINGS.searchsorted(ending), mode="clip") == ending
    follows_word = _IS_ALPHANUMERIC.take(third) & _IS_ALPHANUMERIC.take(last) & ~may_be_title
    is_prose = follows_word & _OPENS.take(opening)
    is_token = (last == ord(" ")) & _IS_ALPHANUMERIC.take(opening)
    return np.asarray(_IS_ALPHANUMERIC.take(second) & (space == ord(" ")) & (is_prose | is_token))


def _ends_by_rule(lines: bytes, characters: Bytes, marks: Ints) -> Flags:
    """Where all is ASCII around a mark, the bytes are read in place. Elsewhere its neighbours are decoded."""
    is_ascii = _around(characters, marks, -CONTEXT, CONTEXT).max(axis=0, initial=0) < 128
    is_end = np.empty(len(marks), bool)
    is_end[is_ascii] = list(map(ends_sentence, repeat(lines.decode("latin-1")), marks[is_ascii].tolist()))
    is_end[~is_ascii] = [_ends_when_decoded(lines, mark) for mark in marks[~is_ascii].tolist()]
    return is_end


def _ends_when_decoded(lines: bytes, mark: int) -> bool:
    before = lines[max(mark - _CONTEXT_BYTES, 0) : mark].decode("utf-8", "ignore")
    return ends_sentence(before + lines[mark : mark + _CONTEXT_BYTES].decode("utf-8", "ignore"), len(before))


def _around(characters: Bytes, marks: Ints, start: int, stop: int) -> Bytes:
    """The bytes at these distances from each mark, as (distances, marks)."""
    return characters.take(marks + np.arange(start, stop)[:, None], mode="wrap")
