"""Splitting text into paragraphs and sentences.

Whatever is scored, a summary or its sources, is split by `sentence_spans`, whose rules no library's release can change.
The built-in systems extract the sentences of `split_sentences`, which keeps a quotation whole, and learned from those.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from sentencex import segment

from tacbench.text.boundaries import BEFORE_NUMBERS, CONTEXT, MARKS_OF_OTHER_SCRIPTS, RANKS, sentence_ends
from tacbench.text.calendar import WEEKDAYS
from tacbench.text.markers import without_tags

_BLANK_LINE = re.compile(r"\n\s*\n")
_CLOSED = re.compile(rf"""[.!?…{MARKS_OF_OTHER_SCRIPTS}]["'”’»」』）)\]]*$""")
_NARROWEST_WRAP = 50  # characters; a shorter open line is a heading or a list item
_LONGEST_SENTENCE = 600  # characters

# Where the splitter sees an end that newswire does not mean: "8:45 a.m. | Tuesday", "Gen. | Lee".
_TIMES = (" a.m.", " p.m.")
_TIME_GOES_ON = re.compile(rf"(?:{'|'.join(WEEKDAYS)})\b(?!'s)|[A-Z]{{1,2}}[SDM]T\b|\(")
_RANK_ENDS = tuple(f"{rank}." for rank in RANKS)
_OPENS_AS_CASED = re.compile(r"[\W\d]*+(?![a-z]|[A-Z]{2})")

_LINE = re.compile(r".+")
_LIST_MARK = re.compile(r"\s*(?:(?:[-*+–—>]|#{1,6}|\d\d?[.)]|\(\d\d?\))\s+|[•◦▪‣·]\s*)*")
_ALPHANUMERIC = re.compile(r"[^\W_]")


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """The start and end of each sentence of a summary, as ROUGE-Lsum splits it: none crosses a line.

    Bullets, items' numbers, tags such as <t> and stretches with no word lie between the spans.
    """
    spans = []
    for line in _LINE.finditer(without_tags(text)):
        opening = _LIST_MARK.match(line[0])
        first = opening.end() if opening else 0
        ends = [end for end in sentence_ends(line[0]) if end > first]
        for start, end in pairwise([first, *ends, len(line[0])]):
            if _ALPHANUMERIC.search(piece := line[0][start:end]):
                place = line.start() + end - len(piece.lstrip())
                spans.append((place, place + len(piece.strip())))
    return spans


def short_sentence_spans(text: str) -> list[tuple[int, int]]:
    """Finds the same sentences, but cuts in pieces one that runs on, as a raw transcript does."""
    return [piece for start, end in sentence_spans(text) for piece in _pieces(text, start, end)]


def _pieces(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while end - start > _LONGEST_SENTENCE:
        middle = start + _LONGEST_SENTENCE // 2
        breaks = (text.find(mark, middle, middle + _LONGEST_SENTENCE // 4) for mark in (", ", " "))
        cut = next((place + 1 for place in breaks if place >= 0), middle)
        yield start, cut
        start = cut + (text[cut] == " ")
    yield start, end


def unwrapped(text: str, keep: re.Pattern[str] | None = None) -> str:
    """Puts a space for each line break in mid-sentence, but not before a line that `keep` matches. No word moves."""
    lines = text.replace("\r", " ").split("\n")
    if len(lines) == 1:
        return lines[0]
    pairs = list(pairwise(map(str.strip, lines)))
    is_open = [
        bool(line and after) and not is_closed(line) and line[-1] not in ":|" and not (keep and keep.match(after))
        for line, after in pairs
    ]
    goes_on = [each and after[0].islower() for each, (_, after) in zip(is_open, pairs, strict=True)]
    is_full = [each and len(line) >= _NARROWEST_WRAP for each, (line, _) in zip(is_open, pairs, strict=True)]
    if any(map(min, goes_on, is_full)):  # the text is wrapped, so a full line goes on before a capital too
        goes_on = [
            each or (full and after[0].isalnum())
            for each, full, (_, after) in zip(goes_on, is_full, pairs, strict=True)
        ]
    return "".join(line + "\n "[each] for line, each in zip(lines, goes_on, strict=False)) + lines[-1]


def split_sentences(text: str) -> list[str]:
    """The sentences of one paragraph, with single spaces. A quotation is kept whole."""
    if "  " in text or not text.isprintable():
        text = " ".join(text.split())
    sentences: list[str] = []
    for piece in filter(None, map(str.strip, segment("en", text))):
        if sentences and _goes_on(sentences[-1], piece):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def _goes_on(before: str, after: str) -> bool:
    """Whether the splitter cut one sentence in two."""
    if before.endswith(_RANK_ENDS):
        return True
    if after[0].islower() and not before.islower():
        # In a text that opens its sentences with capitals, a small letter opens none.
        is_cased = _OPENS_AS_CASED.match(before) and not before.endswith(" .")
        return bool(is_cased) or not _ends_by_rule(before, after)
    if after[0].isdigit():
        last_word = before[-CONTEXT:].rpartition(" ")[2]
        return last_word.endswith(".") and last_word.strip("(.").lower() in BEFORE_NUMBERS
    return before.endswith(_TIMES) and bool(_TIME_GOES_ON.match(after))


def _ends_by_rule(before: str, after: str) -> bool:
    ending = before[-2 * CONTEXT :]
    return len(ending) in sentence_ends(f"{ending} {after[:CONTEXT]}")


def is_closed(text: str) -> bool:
    """Whether the text ends as a sentence does."""
    return bool(_CLOSED.search(text[-8:]))


def split_paragraphs(text: str) -> list[str]:
    """Paragraphs end at blank lines or, in a text that has none, at line ends that are not wrapping."""
    blocks = _BLANK_LINE.split(text.strip())
    paragraphs = blocks if len(blocks) > 1 else unwrap(text.splitlines())
    return [" ".join(words) for words in map(str.split, paragraphs) if words]


def unwrap(lines: Iterable[str]) -> list[str]:
    """Joins each line that stops in mid-sentence to the next."""
    paragraphs: list[list[str]] = []
    for line in filter(None, map(str.strip, lines)):
        if paragraphs and _wraps(paragraphs[-1][-1], line):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return [" ".join(paragraph) for paragraph in paragraphs]


def _wraps(line: str, following: str) -> bool:
    if is_closed(line):
        return len(split_sentences(f"{line[-20:].rpartition(' ')[2]} {following.partition(' ')[0]}")) == 1
    return following[0].islower() or (len(line) >= _NARROWEST_WRAP and not line.endswith(":"))
