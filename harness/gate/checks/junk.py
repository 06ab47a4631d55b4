"""Text that has nothing to do with the sources, such as a system adds when it fails to stop."""

from collections.abc import Iterator

from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.text.length import count_words

_FEWEST_WORDS = 5  # of content; "The inquiry is continuing." may fairly have none of the sources'
_NOVELTY = 0.75


def junk_faults(reading: Reading) -> Iterator[Fault]:
    """Only the last sentences: an unsupported one in the middle is a fault of fact."""
    if not reading.background.has_documents:
        return
    tail: list[Passage] = []
    for sentence in reversed(reading.sentences):
        if sentence.novelty < _NOVELTY:
            break
        tail.insert(0, sentence)
    novel = {word for sentence in tail for word in sentence.novel}
    # A model's closing platitude has new words too, but they are those of its other summaries.
    unheard = sum(word not in reading.background.vocabulary for word in novel)
    if unheard < _FEWEST_WORDS:
        return
    known = sum(len(sentence.known) for sentence in tail)
    limit = reading.background.word_limit
    is_past_limit = limit is not None and count_words(reading.text[: tail[0].start]) >= 0.9 * limit
    if is_past_limit or (known <= len(novel) / 7 and unheard >= 0.6 * len(novel)):
        yield Fault(Check.JUNK, "ends with text that is unrelated to its sources", tail[0].start, tail[-1].end)
