"""Cutting a docset's documents to fit a model's context."""

import re
from collections.abc import Sequence
from dataclasses import replace

from tacbench.errors import InputError
from tacbench.model import Docset, Document
from tacbench.text.length import count_words, cut


def check_word_budget(most_words: int | None) -> None:
    if most_words is not None and most_words < 1:
        raise InputError("max-input-words must be 1 or more")


def shortened(docset: Docset, most_words: int | None) -> Docset:
    """The docset itself if it fits. Otherwise each document, earlier ones too, keeps an equal share of its start."""
    if most_words is None:
        return docset
    lengths = [count_words(document.text) for each in (*docset.earlier, docset) for document in each.documents]
    if sum(lengths) <= most_words:
        return docset
    share = _fair_share(lengths, most_words)

    def cut_to_share(whole: Docset) -> Docset:
        return replace(whole, documents=tuple(_opening(each, share) for each in whole.documents), earlier=())

    return replace(cut_to_share(docset), earlier=tuple(map(cut_to_share, docset.earlier)))


def _fair_share(lengths: Sequence[int], room: int) -> int:
    """The most words that any document may keep. What short ones do not need goes to the rest."""
    for place, length in enumerate(sorted(lengths)):
        share = room // (len(lengths) - place)
        if length > share:
            break
        room -= length
    return max(1, share)


def _opening(document: Document, room: int) -> Document:
    """The document's first words. Its lines keep their indentation, which `cut` drops."""
    characters = len("".join(cut(document.lines, room).split()))
    lines = "".join(re.findall(r"\s*\S", document.lines)[:characters])
    paragraphs = []
    for paragraph in document.paragraphs:
        if room <= 0:
            break
        kept = cut("\n".join(paragraph), room)
        paragraphs.append(tuple(kept.split("\n")))
        room -= count_words(kept)
    return replace(document, paragraphs=tuple(paragraphs), lines=lines)
