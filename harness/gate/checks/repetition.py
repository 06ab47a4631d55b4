"""Summaries that loop: a word or phrase over and over, or a sentence said again."""

from collections.abc import Iterator, Sequence

from tacbench.gate.checks.fault import Check, Fault
from tacbench.gate.checks.reading import Passage, Reading
from tacbench.text.words import words as words_of

_SHORTEST_SENTENCE = 4  # words; a shorter one may be a label
_LONGEST_LINK = 2  # words, such as "In addition", before a sentence that is said again
_LONGEST_LOOP = 30  # words; a longer one repeats a long stretch as well
_LONG_STRETCH = 16  # words, which no name or title reaches


def repetition_faults(reading: Reading) -> Iterator[Fault]:
    if not _has_echo(reading.words):
        return
    seen: set[tuple[str, ...]] = set()
    said: set[tuple[str, ...]] = set()
    for sentence in reading.sentences:
        whole = tuple(sentence.words)
        stretches = _stretches(whole)
        unlinked = (whole[start:] for start in range(_LONGEST_LINK + 1))
        is_whole = any(each in seen and len(each) >= _SHORTEST_SENTENCE for each in unlinked)
        unsaid = len(set(stretches) - said)
        if is_whole or unsaid < len(stretches):
            # Articles on one story share sentences, and an extractor may take one from two of them.
            is_extracted = reading.text.count(sentence.text) <= reading.background.text.count(sentence.text)
            is_plain = (is_whole or 2 * unsaid < len(stretches)) and not is_extracted
            yield Fault(Check.REPETITION, "repeats a sentence", sentence.start, sentence.end, is_plain)
        seen.add(whole)
        said.update(stretches)
    if (loop := _loop(reading.words)) and not _is_in_sources(reading.words[loop], reading):
        looping = _sentences_over(reading.sentences, loop)
        yield Fault(Check.REPETITION, "loops", looping[0].start, looping[-1].end)


def _has_echo(words: Sequence[str]) -> bool:
    """Whether four words come twice, or one thrice on end. Most summaries have neither, which is quick to see."""
    fours = list(zip(words, words[1:], words[2:], words[3:], strict=False))
    return len(set(fours)) < len(fours) or any(first == second == third for first, second, third, _ in fours)


def _stretches(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[start : start + _LONG_STRETCH] for start in range(len(words) - _LONG_STRETCH + 1)]


def _loop(words: Sequence[str]) -> slice | None:
    """The first run of words that says one thing several times on end."""
    last_seen: dict[str, list[int]] = {}
    echoes: dict[int, int] = {}  # for each period, how many words on end have matched the word that far back
    for index, word in enumerate(words):
        places = last_seen.setdefault(word, [])
        periods = [index - place for place in places[-6:] if index - place <= _LONGEST_LOOP] if places else ()
        echoes = {period: echoes.get(period, 0) + 1 for period in periods} if periods else {}
        places.append(index)
        for period, length in echoes.items():
            if length >= _least_echo(period):
                loop = slice(index + 1 - length - period, index + 1)
                if not all(map(str.isdigit, words[loop])):  # as in a score of 6-4, 6-4, 6-4
                    return loop
    return None


def _least_echo(period: int) -> int:
    """A word must come four times, a short phrase three times, and a longer one twice."""
    return period if period >= 6 else max(3, 2 * period)


def _is_in_sources(loop: Sequence[str], reading: Reading) -> bool:
    return " ".join(loop) in " ".join(words_of(reading.background.text))


def _sentences_over(sentences: Sequence[Passage], loop: slice) -> list[Passage]:
    over, first = [], 0
    for sentence in sentences:
        if first < loop.stop and first + len(sentence.words) > loop.start:
            over.append(sentence)
        first += len(sentence.words)
    return over
