"""Two versions of a summary as one text: what went, what came, and where the faults are."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby

from tacbench.reports.table import Cell, Mark, Piece

_WORD = re.compile(r"\S+")
_CONTEXT = 10  # unchanged words on each side of a change
_LONGEST_PIECE = 60  # words
_MOST_PIECES = 24
_LONGEST_WORD = 40  # characters; a comment on a pull request has a size limit
_MOST_COMPARED = 2000  # words; the comparison takes quadratic time
_ALIKE = 0.5  # the share of words in common, below which a diff is harder to read than both texts

Spans = Sequence[tuple[int, int]]


def versions(old: str | None, new: str, faults: Spans) -> dict[str, Cell]:
    """A word diff, or both texts if the summary was rewritten, by the label of each."""
    now = _marked_words(new, faults)
    if old is None:
        return {"new": _cell(now)}
    was = [Piece(word) for word in old.split()]
    if max(len(was), len(now)) <= _MOST_COMPARED:
        matcher = SequenceMatcher(None, old.split(), new.split(), autojunk=False)
        kept = sum(block.size for block in matcher.get_matching_blocks())
        if kept > _ALIKE * min(len(was), len(now)):
            return {"diff": _cell(list(_merged(was, now, matcher)), is_brief=True)}
    return {"was": _cell(was), "now": _cell(now, is_brief=any(word.is_fault for word in now))}


def _marked_words(text: str, faults: Spans) -> list[Piece]:
    return [
        Piece(word[0], is_fault=any(start < word.end() and word.start() < end for start, end in faults))
        for word in _WORD.finditer(text)
    ]


def _merged(was: Sequence[Piece], now: Sequence[Piece], matcher: SequenceMatcher[str]) -> Iterator[Piece]:
    for action, old_start, old_end, start, end in matcher.get_opcodes():
        if action == "equal":
            yield from now[start:end]
        else:
            yield from (word._replace(mark=Mark.REMOVED) for word in was[old_start:old_end])
            yield from (word._replace(mark=Mark.ADDED) for word in now[start:end])


def _cell(words: Sequence[Piece], is_brief: bool = False) -> Cell:
    """A brief one keeps only a little context around what is marked."""
    pieces = []
    for (mark, is_fault), run in groupby(words, lambda word: (word.mark, word.is_fault)):
        texts = [shortened(word.text, _LONGEST_WORD * (1 if word.text.isascii() else 10)) for word in run]
        most = 2 * _CONTEXT if is_brief and mark is Mark.KEPT and not is_fault else _LONGEST_PIECE
        if len(texts) > most + 2:
            texts[most // 2 : -most // 2] = ["…"]
        pieces.append(Piece(" ".join(texts), mark, is_fault))
    return Cell.of_pieces(_around_first_fault(pieces) or [Piece("(empty)")])


def _around_first_fault(pieces: list[Piece]) -> list[Piece]:
    first = next((index for index, piece in enumerate(pieces) if piece.is_fault), 0)
    start = max(0, min(first - _MOST_PIECES // 2, len(pieces) - _MOST_PIECES))
    end, gap = start + _MOST_PIECES, [Piece("…")]
    return gap * (start > 0) + pieces[start:end] + gap * (end < len(pieces))


def shortened(text: str, most: int) -> str:
    """The text on one line, and no longer than this many characters and an ellipsis."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most]}…"
