"""Reading a batch's texts: cut to the limits, joined, parted into sentences and numbered, all at once."""

from collections.abc import Sequence

import numpy as np

from tacbench.numeric import Ints
from tacbench.rouge.arrays import bounds_of
from tacbench.rouge.batch import Batch
from tacbench.rouge.lexicon import lexicon_for
from tacbench.rouge.settings import Settings
from tacbench.rouge.splitting import with_sentences_on_lines
from tacbench.rouge.truncation import first_bytes, first_words, lines_under
from tacbench.rouge.words import WordRules
from tacbench.text.length import cut
from tacbench.text.markers import without_markers

Text = str | bytes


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
            lines = with_sentences_on_lines(lines)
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
