"""Reading a batch's texts: cut to the limits, joined, parted into sentences and numbered, all at once."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from tacbench.numeric import Flags, Ints
from tacbench.rouge.arrays import bounds_of
from tacbench.rouge.batch import TokenBatch
from tacbench.rouge.lexicon import PADDING, lexicon_for
from tacbench.rouge.oddities import may_be_odd
from tacbench.rouge.settings import Settings
from tacbench.rouge.splitting import blank_brackets, break_sentences
from tacbench.rouge.truncation import first_bytes, first_words, lines_under
from tacbench.rouge.word_rules import WordRules
from tacbench.text.length import cut
from tacbench.text.markers import without_tags

Text = str | bytes


def read_batch(
    texts: Sequence[Text], groups: Ints, width: int, needs_sentences: bool, settings: Settings
) -> tuple[TokenBatch, TokenBatch, Flags]:
    """Tokenizes the summaries, which come first among the texts, and then the references, group by group.

    Returns them as they are counted, and as Lsum and W see their sentences, which differs only under a byte limit.
    Lastly it flags each text that may be odd.
    """
    lexicon, is_default = lexicon_for(WordRules.of(settings)), settings.profile == "default"

    def read(encoded: Sequence[bytes]) -> tuple[TokenBatch, Flags]:
        lines = bytearray(b"\n").join([b"", *encoded, PADDING])
        text_starts = bounds_of(np.fromiter(map(len, encoded), int, len(encoded)) + 1)
        is_unusual = may_be_odd(lines, text_starts, settings.profile)
        if is_default:
            blank_brackets(lines)
        if is_default and needs_sentences:
            break_sentences(lines)
        tokens = lexicon.read(lines, text_starts)
        summaries, references = tokens.select(0, len(groups)), tokens.select(len(groups), len(encoded))
        return TokenBatch(summaries, references, groups, width), is_unusual

    whole = _encoded(texts, is_default)
    if limit := settings.first_words:
        whole = [cut(text.decode(), limit).encode() if is_default else first_words(text, limit) for text in whole]
    if limit := settings.byte_limit:
        counted, is_unusual = read([first_bytes(text, limit) for text in whole])
        return counted, read([lines_under(text, limit) for text in whole])[0], is_unusual
    batch, is_unusual = read(whole)
    return batch, batch, is_unusual


def _encoded(texts: Sequence[Text], drops_tags: bool) -> list[bytes]:
    """Encodes the texts in UTF-8. They are all strings, or all the bytes of files, which stay as they are."""
    if not isinstance(texts[0], str):
        return cast(list[bytes], texts)
    strings = cast(list[str], texts)
    if drops_tags:
        strings = [without_tags(text) if "<" in text or "[" in text else text for text in strings]
    try:
        return list(map(str.encode, strings))
    except UnicodeEncodeError:  # half of a surrogate pair, which JSON allows
        return [text.encode("utf-8", "replace") for text in strings]
