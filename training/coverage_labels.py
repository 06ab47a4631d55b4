"""Opens the model-labelled sentences, cuts and pairs that train `coverage`'s reader.

The file holds no text. A line is a docset, whose texts are stretches of its articles, so it opens only beside the data.
docs/training.md says what the labels mean.
"""

import gzip
import json
import sys
import zlib
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tacbench.model import Docset
from tacbench.systems.coverage.spans import split
from training.data import corpus

LABELS = Path(__file__).with_name("coverage_labels.jsonl.gz")
CORPORA = "tac2009", "tac2010", "duc2007"


class Labelled(NamedTuple):
    """Each of the `sentences` is a form of the docset's sentence in `sources`. The labels refer to them by index.

    A grade is 0 for no fault, 1 for a mild one and 2 for a clear one.
    """

    docset: Docset
    sentences: list
    sources: np.ndarray
    readings: list  # a sentence, the one before it or None, and its faults as (span, grade)
    cuts: list  # a sentence, a span and a grade
    pairs: list  # two of (sentence, spans cut from it), and a grade


def articles(docset):
    """Joins a docset's articles into the one text that the labels' offsets count in."""
    return "\n".join("\n\n".join(map(" ".join, document.paragraphs)) for document in docset.documents)


def labelled_docsets():
    docsets = {str(docset.key): docset for name in CORPORA for docset in corpus(name).docsets()}
    with gzip.open(LABELS, "rt", encoding="utf-8") as lines:
        return [_opened(stored, docsets[stored["docset"]]) for stored in map(json.loads, lines)]


def _opened(stored, docset):
    text = articles(docset)
    if zlib.crc32(text.encode()) != stored["checksum"]:
        sys.exit(f"{docset.key}: its articles are not those that were labelled.")

    def piece(part):
        """A stretch of the articles, or a character that they lack."""
        return part if isinstance(part, str) else text[part[0] : sum(part)]

    sentences = [split("".join(map(piece, parts))) for _, *parts in stored["texts"]]

    def span(index, start, end):
        """From characters to words."""
        first, last = np.searchsorted(list(accumulate(map(len, sentences[index]))), [start, end - 1], side="right")
        return int(first), int(last) + 1

    def version(index, cuts):
        return index, [span(index, *cut) for cut in cuts]

    return Labelled(
        docset,
        sentences,
        np.array([source for source, *_ in stored["texts"]]),
        [
            (index, before, [(span(index, start, end), grade) for start, end, grade in faults])
            for index, before, faults in stored["readings"]
        ],
        [(index, span(index, start, end), grade) for index, start, end, grade in stored["cuts"]],
        [(version(*one), version(*other), grade) for one, other, grade in stored["pairs"]],
    )
