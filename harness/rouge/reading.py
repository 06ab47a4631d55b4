"""Reading a batch's texts: cut to the limits, joined, parted into sentences and numbered, all at once."""

from collections.abc import Sequence
from typing import cast

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of
from tacbench.rouge.batch import Batch
from tacbench.rouge.lexicon import PADDING, lexicon_for
from tacbench.rouge.settings import Settings
from tacbench.rouge.splitting import blank_brackets, break_sentences
from tacbench.rouge.truncation import first_bytes, first_words, lines_under
from tacbench.rouge.words import WordRules
from tacbench.text.length import cut
from tacbench.text.markers import without_tags

Text = str | bytes


def read_batch(
    texts: Sequence[Text], groups: Ints, width: int, needs_sentences: bool, settings: Settings
) -> tuple[Batch, Batch]:
    """The texts as they are counted, and as Lsum and W see their sentences. Only a byte limit parts the two.

    The summaries come first, and then the references, group by group.
    """
    lexicon, is_default = lexicon_for(WordRules.of(settings)), settings.profile == "default"

    def batch_of(encoded: Sequence[bytes]) -> Batch:
        lines = bytearray(b"\n").join([b"", *encoded, PADDING])
        if is_default:
            blank_brackets(lines)
        if is_default and needs_sentences:
            break_sentences(lines)
        tokens = lexicon.read(lines, bounds_of(np.fromiter(map(len, encoded), int, len(encoded)) + 1))
        return Batch(tokens.select(0, len(groups)), tokens.select(len(groups), len(encoded)), groups, width)

    whole = _encoded(texts, is_default)
    if limit := settings.byte_limit:
        counted, sentences = ([rule(text, limit) for text in whole] for rule in (first_bytes, lines_under))
        return batch_of(counted), batch_of(sentences)
    if limit := settings.first_words:
        whole = [cut(text.decode(), limit).encode() if is_default else first_words(text, limit) for text in whole]
    batch = batch_of(whole)
    return batch, batch


def _encoded(texts: Sequence[Text], drops_tags: bool) -> list[bytes]:
    """The texts in UTF-8. They are all strings, or all the bytes of files that are read as the Perl reads them."""
    if not isinstance(texts[0], str):
        return cast(list[bytes], texts)
    strings = cast(list[str], texts)
    if drops_tags:
        strings = [without_tags(text) if "<" in text or "[" in text else text for text in strings]
    try:
        return list(map(str.encode, strings))
    except UnicodeEncodeError:  # half of a surrogate pair, which JSON allows
        return [text.encode("utf-8", "replace") for text in strings]
