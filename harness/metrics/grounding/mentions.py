"""Numbers and names that the sources lack, or have only somewhere else."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.alignment import Alignment, likeness
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.names import are_alike, completes_a_name, is_name, name_indexes
from tacbench.metrics.grounding.restating import exact_number
from tacbench.metrics.grounding.terms import Word, is_number

# In units of `likeness`.
_SAME_PLACE = 5
_CLEAR_LEAD = 3
_SAME_THING_COUNTED = 2


class _Rival(NamedTuple):
    """What a source sentence has where the summary has something else."""

    likeness: int = 0
    place: int = 0
    term: str = ""


def wrong_numbers(sentence: Alignment) -> Iterator[Finding]:
    for index, word in enumerate(sentence.words):
        if is_number(word.term) and _is_wrong_number(sentence, index):
            yield Finding(Kind.NUMBER, word.start, word.end)


def wrong_names(sentence: Alignment) -> Iterator[Finding]:
    """A finding for each run of such words."""
    words = sentence.words
    wrong = {index for index in name_indexes(words, sentence.sources) if _is_wrong_name(sentence, index)}
    for is_wrong, run in groupby(range(len(words)), wrong.__contains__):
        if is_wrong:
            indexes = list(run)
            yield Finding(Kind.NAME, words[indexes[0]].start, words[indexes[-1]].end)


def _is_figure(word: Word) -> bool:
    return is_number(word.term) and word.text.lower() not in english.VAGUE_NUMBERS


def _is_wrong_number(sentence: Alignment, index: int) -> bool:
    sources, word = sentence.sources, sentence.words[index]
    if _is_quoted(sentence, index):
        return False
    if not _is_figure(word):
        return _is_displaced(sentence, index, _rival(sentence, index, lambda other: is_number(other.term)))
    rival = _rival(sentence, index, _is_figure)
    if word.term in sources:
        others = (other for other in sources.words(rival.place) if other.term != word.term)
        return _is_displaced(sentence, index, rival) and not exact_number(sentence.words, index, others)
    ends_a_name = word.gap == "-" and index > 0 and is_name(sentence.words[index - 1])  # as in COVID-19
    needs_a_rival = ends_a_name or word.text.lower() in english.EASY_COUNTS
    return not needs_a_rival or rival.likeness >= _SAME_THING_COUNTED


def _is_wrong_name(sentence: Alignment, index: int) -> bool:
    sources, words, term = sentence.sources, sentence.words, sentence.terms[index]
    if term not in sources:
        return not completes_a_name(words, index, sources)
    if _is_quoted(sentence, index):
        return False
    rival = _rival(sentence, index, lambda other: is_name(other) and are_alike(other, words[index]))
    is_same_name = (term, rival.term) in sources.bigrams or (rival.term, term) in sources.bigrams
    return not is_same_name and term not in sources.terms[rival.place] and _is_displaced(sentence, index, rival)


def _is_quoted(sentence: Alignment, index: int) -> bool:
    """Whether the sources have this word between the same neighbours. That quickly settles most."""
    return sentence.sources.has_phrase(sentence.words[max(0, index - 1) : index + 2])


def _rival(sentence: Alignment, index: int, is_same_kind: Callable[[Word], bool]) -> _Rival:
    """The word of the evidence that the sentence lacks, and whose surroundings are most like this word's."""
    sources, terms = sentence.sources, sentence.terms
    rivals = (
        _Rival(likeness(terms, index, sources.terms[place], other), place, word.term)
        for place in sentence.evidence[:2]
        for other, word in enumerate(sources.words(place))
        if word.term not in terms and is_same_kind(word)
    )
    return max(rivals, default=_Rival())


def _is_displaced(sentence: Alignment, index: int, rival: _Rival) -> bool:
    """Whether the rival fits here far better than any of the sources' uses of the word itself."""
    if rival.likeness < _SAME_PLACE:
        return False
    return rival.likeness - sentence.fit(index, [sentence.terms[index]]) >= _CLEAR_LEAD
