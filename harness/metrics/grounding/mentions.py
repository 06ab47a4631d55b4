"""Numbers and names that the sources lack, or have only somewhere else."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.alignment import Alignment, likeness
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.names import completes_a_name, is_calendar_name, is_grafted, is_name, share_a_root
from tacbench.metrics.grounding.restating import exact_number
from tacbench.metrics.grounding.terms import Word, is_number

# In units of `likeness`.
_SAME_PLACE = 5
_CLEAR_LEAD = 3
_SAME_THING_COUNTED = 2


class _Rival(NamedTuple):
    """What a source sentence has where the summary has something else."""

    likeness: int
    place: int


_Test = Callable[[Word], bool]


def wrong_numbers(sentence: Alignment) -> Iterator[Finding]:
    for index, word in enumerate(sentence.words):
        if is_number(word.term) and _is_wrong_number(sentence, index):
            yield Finding(Kind.NUMBER, word.start, word.end)


def wrong_names(sentence: Alignment) -> Iterator[Finding]:
    """A finding for each run of such words."""
    words = sentence.words
    wrong = {index for index in sentence.names if _is_wrong_name(sentence, index)}
    for is_wrong, run in groupby(range(len(words)) if wrong else (), wrong.__contains__):
        if is_wrong:
            indexes = list(run)
            yield Finding(Kind.NAME, words[indexes[0]].start, words[indexes[-1]].end)


def _is_figure(word: Word) -> bool:
    return is_number(word.term) and word.text.lower() not in english.VAGUE_NUMBERS


def _is_wrong_number(sentence: Alignment, index: int) -> bool:
    sources, word = sentence.sources, sentence.words[index]
    is_rival = _is_figure if _is_figure(word) else lambda other: is_number(other.term)
    if word.term in sources or not _is_figure(word):
        rival = _displacing_rival(sentence, index, sentence.evidence[:2], is_rival)
        others = (other for other in sources.words(rival.place) if other.term != word.term) if rival else ()
        return rival is not None and not exact_number(sentence.words, index, others)
    ends_a_name = word.gap == "-" and index > 0 and is_name(sentence.words[index - 1])  # as in COVID-19
    if ends_a_name or word.text.lower() in english.EASY_COUNTS:
        return _rival(sentence, index, sentence.evidence[:2], is_rival, _SAME_THING_COUNTED) is not None
    return True


def _is_wrong_name(sentence: Alignment, index: int) -> bool:
    sources, word = sentence.sources, sentence.words[index]
    if word.term not in sources:
        return not completes_a_name(sentence.words, index, sources)

    if sources.has_phrase(sentence.words[max(0, index - 1) : index + 2]):
        return False  # which quickly settles most
    if is_grafted(sentence.words, index, sources):
        return True

    def is_rival(other: Word) -> bool:
        is_same_name = sources.has_phrase([word, other]) or sources.has_phrase([other, word])
        is_same_sort = is_name(other) and is_calendar_name(other) == is_calendar_name(word)
        return is_same_sort and not is_same_name and not share_a_root(word.term, other.term)

    places = [place for place in sentence.evidence[:2] if word.term not in sources.terms[place]]
    return _displacing_rival(sentence, index, places, is_rival) is not None


def _displacing_rival(sentence: Alignment, index: int, places: Iterable[int], is_rival: _Test) -> _Rival | None:
    """A rival that fits here far better than any of the sources' uses of the word itself."""
    rival = _rival(sentence, index, places, is_rival, _SAME_PLACE)
    return rival if rival and rival.likeness - sentence.fit(index, [sentence.terms[index]]) >= _CLEAR_LEAD else None


def _rival(sentence: Alignment, index: int, places: Iterable[int], is_rival: _Test, least: int) -> _Rival | None:
    """Of the words that these source sentences have instead, the one whose surroundings are most like this one's."""
    sources, terms = sentence.sources, sentence.terms
    rivals = []
    for place in places:
        source = sources.terms[place]
        for other in _same_neighbour(terms, index, source):
            alike = 0 if source[other] in terms else likeness(terms, index, source, other)
            if alike >= least and is_rival(sources.words(place)[other]):
                rivals.append(_Rival(alike, place))
    return max(rivals, default=None)


def _same_neighbour(terms: Sequence[str], index: int, source: Sequence[str]) -> Iterator[int]:
    """The indexes in the source that come after the same term as this one, or before the same."""
    for step in (-1, 1):
        if 0 <= index + step < len(terms) and terms[index + step] in source:
            neighbours = (other for other, term in enumerate(source) if term == terms[index + step])
            yield from (other - step for other in neighbours if 0 <= other - step < len(source))
