"""Two versions of a summary as one text, line by line: what went, what came, and where the faults are."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, groupby

from tacbench.reports.table import Cell, Mark, Piece

_WORD = re.compile(r"(?:[-*+] )?\S+|\n")  # a bullet goes with its first word, so that lines come and go whole
_CONTEXT = 10  # unchanged words on each side of a change
_LONGEST_PIECE = 60  # words
_PIECES_BEFORE, _MOST_PIECES = 8, 40
_LONGEST_WORD, _MOST_CHARACTERS = 40, 1200  # a comment on a pull request has a size limit
_MOST_COMPARED = 2000  # words; the comparison takes quadratic time
_ALIKE = 0.5  # the share of words in common, below which a diff is harder to read than both texts
_BREAK, _GAP = Piece("\n"), Piece("…")

Spans = Sequence[tuple[int, int]]


def versions(old: str | None, new: str, faults: Spans) -> dict[str, list[Cell]]:
    """Gives a word diff, or both texts if the summary was rewritten, by the label of each. A cell is a line."""
    now = _marked_words(new, faults)
    if old is None:
        return {"new": _lines(now, is_brief=bool(faults))}
    was = _marked_words(old, ())
    if max(len(was), len(now)) <= _MOST_COMPARED:
        matcher = SequenceMatcher(None, [each.text for each in was], [each.text for each in now], autojunk=False)
        kept = sum(block.size for block in matcher.get_matching_blocks())
        if kept > _ALIKE * min(len(was), len(now)):
            return {"diff": _lines(list(_merged(was, now, matcher)), is_brief=True)}
    return {"was": _lines(was), "now": _lines(now, is_brief=any(word.is_fault for word in now))}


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


def _lines(words: Sequence[Piece], is_brief: bool = False) -> list[Cell]:
    """Joins words into pieces and lines. A brief text keeps only a little context around what is marked."""
    pieces = []
    for (mark, is_fault), run in groupby(words, lambda word: (word.mark, word.is_fault)):
        texts = [word.text for word in run]
        most = 2 * _CONTEXT if is_brief and mark is Mark.KEPT and not is_fault else _LONGEST_PIECE
        if len(texts) > most + 2:
            has_lines = _BREAK.text in texts[most // 2 : -most // 2]
            texts[most // 2 : -most // 2] = [_GAP.text, *[_BREAK.text, _GAP.text] * has_lines]
        for is_break, line in groupby(texts, _BREAK.text.__eq__):
            fitting = (shortened(text, _LONGEST_WORD * (1 if text.isascii() else 10)) for text in line)
            pieces.append(_BREAK if is_break else Piece(" ".join(fitting), mark, is_fault))
    lines = groupby(_around_first_fault(pieces), _BREAK.__eq__)
    return [Cell.of_pieces(list(line)) for is_break, line in lines if not is_break] or [Cell("(empty)")]


def _around_first_fault(pieces: list[Piece]) -> list[Piece]:
    """Keeps as many pieces as there is room for, from a little before the first fault."""
    first = next((index for index, piece in enumerate(pieces) if piece.is_fault), 0)
    start = max(0, min(first - _PIECES_BEFORE, len(pieces) - _MOST_PIECES))
    sizes = accumulate(len(piece.text) for piece in pieces[start : start + _MOST_PIECES])
    end = max(first + 1, start + sum(size <= _MOST_CHARACTERS for size in sizes))
    return [_GAP] * (start > 0) + pieces[start:end] + [_GAP] * (end < len(pieces))


def shortened(text: str, most: int) -> str:
    """Puts a text on one line, of no more than this many characters and an ellipsis."""
    line = " ".join(text.split())
    return line if len(line) <= most else f"{line[:most]}…"
