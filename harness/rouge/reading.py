"""Reading a batch's texts: cut to the limits, joined, parted into sentences and numbered, all at once."""

import string
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tacbench.numeric import Flags, Ints
from tacbench.rouge.arrays import bounds_of
from tacbench.rouge.batch import Batch
from tacbench.rouge.lexicon import lexicon_for
from tacbench.rouge.settings import Settings
from tacbench.rouge.truncation import first_bytes, first_words, lines_under
from tacbench.rouge.words import WordRules
from tacbench.text.boundaries import BEFORE_NAMES, CONTEXT, MARKS_OF_OTHER_SCRIPTS, ends_sentence
from tacbench.text.length import cut
from tacbench.text.markers import without_markers

Text = str | bytes

_IS_ALPHANUMERIC = np.isin(np.arange(256), list((string.ascii_letters + string.digits).encode()))
_IS_CAPITAL = np.isin(np.arange(256), list(string.ascii_uppercase.encode()))
_LOWER_CASE = 0x202020
_TITLE_ENDINGS = np.sort([int.from_bytes(title[-3:].lower().encode()) for title in BEFORE_NAMES])
_CONTEXT_BYTES = 4 * CONTEXT


def read_batch(
    texts: Sequence[Text], groups: Ints, width: int, needs_sentences: bool, settings: Settings
) -> tuple[Batch, Batch]:
    """The texts as they are counted, and as Lsum and W see their sentences. Only a byte limit parts the two.

    The summaries come first, and then the references, group by group.
    """
    lexicon, is_default = lexicon_for(WordRules.of(settings)), settings.profile == "default"

    def batch_of(encoded: Sequence[bytes]) -> Batch:
        lines = b"\n".join([b"", *encoded])
        if is_default:
            # Markers are ASCII, so they are found as well in bytes, which Latin-1 keeps as they are.
            lines = without_markers(lines.decode("latin-1")).encode("latin-1")
        if is_default and needs_sentences:
            lines = _with_sentences_on_lines(lines)
        tokens = lexicon.read(lines, bounds_of(np.fromiter(map(len, encoded), int, len(encoded)) + 1))
        return Batch(tokens.select(0, len(groups)), tokens.select(len(groups), len(encoded)), groups, width)

    whole = _encoded(texts)
    if limit := settings.byte_limit:
        counted, sentences = ([rule(text, limit) for text in whole] for rule in (first_bytes, lines_under))
        return batch_of(counted), batch_of(sentences)
    if limit := settings.first_words:
        whole = [cut(text.decode(), limit).encode() if is_default else first_words(text, limit) for text in whole]
    batch = batch_of(whole)
    return batch, batch


def _encoded(texts: Sequence[Text]) -> list[bytes]:
    return [text.encode("utf-8", "replace") if isinstance(text, str) else text for text in texts]


def _with_sentences_on_lines(lines: bytes) -> bytes:
    """The lines with a line break in place of each mark that ends a sentence."""
    for mark in map(str.encode, "" if lines.isascii() else MARKS_OF_OTHER_SCRIPTS):
        if mark[:1] in lines:
            lines = lines.replace(mark, b"\n".ljust(len(mark)))
    characters = np.frombuffer(bytearray(lines), np.uint8)
    marks = ((characters == ord(".")) | (characters == ord("?")) | (characters == ord("!"))).nonzero()[0]
    following = characters.take(marks + 1, mode="wrap")
    marks = marks[~_IS_ALPHANUMERIC[following] & (following != ord("\n"))]
    is_end = _plainly_ends(characters, marks)
    is_end[~is_end] = [_ends_sentence(lines, mark) for mark in marks[~is_end].tolist()]
    characters[marks[is_end]] = ord("\n")
    return characters.tobytes()


def _plainly_ends(characters: NDArray[np.uint8], marks: Ints) -> Flags:
    """Which marks need no rule: those between a word that is no title and a capital, or between spaced words."""
    third, second, last, _, space, opening = characters.take(marks + np.arange(-3, 3)[:, None], mode="wrap")
    ending = third.astype(int) << 16 | second.astype(int) << 8 | last | _LOWER_CASE
    may_be_title = _TITLE_ENDINGS.take(_TITLE_ENDINGS.searchsorted(ending), mode="clip") == ending
    follows_word = _IS_ALPHANUMERIC[third] & _IS_ALPHANUMERIC[last] & ~may_be_title
    is_prose = follows_word & _IS_CAPITAL[opening]
    is_tokenized = (last == ord(" ")) & _IS_ALPHANUMERIC[opening]
    return np.asarray(_IS_ALPHANUMERIC[second] & (space == ord(" ")) & (is_prose | is_tokenized))


def _ends_sentence(lines: bytes, mark: int) -> bool:
    before = lines[max(mark - _CONTEXT_BYTES, 0) : mark].decode(errors="ignore")
    return ends_sentence(before + lines[mark : mark + _CONTEXT_BYTES].decode(errors="ignore"), len(before))
