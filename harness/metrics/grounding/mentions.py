"""Numbers and names that the sources lack, or have only somewhere else."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from tacbench.metrics.grounding import english
from tacbench.metrics.grounding.alignment import Alignment, likeness
from tacbench.metrics.grounding.claims import Finding, Kind
from tacbench.metrics.grounding.dates import is_implied
from tacbench.metrics.grounding.names import is_name, is_spelled_otherwise, name_indexes
from tacbench.metrics.grounding.numbers import read_number, stands_for
from tacbench.metrics.grounding.terms import is_number

_LEAST_LIKENESS = 5
_LEAST_LEAD = 4


def unsupported_mentions(sentence: Alignment) -> Iterator[Finding]:
    """A finding for each such number, and for each run of such words in a name."""
    words = sentence.words
    for index, word in enumerate(words):
        is_figure = is_number(word.term) and word.text.lower() not in english.VAGUE_NUMBERS
        if is_figure and _is_unsupported(sentence, index, Kind.NUMBER):
            yield Finding(Kind.NUMBER, word.start, word.end)
    wrong = {index for index in name_indexes(words) if _is_unsupported(sentence, index, Kind.NAME)}
    for is_wrong, run in groupby(range(len(words)), wrong.__contains__):
        if is_wrong:
            indexes = list(run)
            yield Finding(Kind.NAME, words[indexes[0]].start, words[indexes[-1]].end)


def _is_unsupported(sentence: Alignment, index: int, kind: Kind) -> bool:
    if sentence.terms[index] in sentence.sources:
        is_in_doubt = _is_misplaced(sentence, index, kind)
    elif kind is Kind.NUMBER:
        is_in_doubt = not _is_written_otherwise(sentence, index, range(len(sentence.sources.texts)))
    else:
        is_in_doubt = not is_spelled_otherwise(sentence.words, index, sentence.sources)
    return is_in_doubt and not is_implied(sentence.terms, index, sentence.sources)


def _is_written_otherwise(sentence: Alignment, index: int, places: Sequence[int]) -> bool:
    """Whether one of these source sentences has the number before it was rounded or shortened, or as a word."""
    sources, said = sentence.sources, read_number(sentence.words[index].text)
    is_hedged = any(word.text.lower() in english.HEDGES for word in sentence.words[max(0, index - 2) : index])
    for place in places:
        for word in sources.words(place):
            text = english.COUNTING_WORDS.get(word.text.lower(), word.text)
            if said and (known := read_number(text)) and stands_for(said, known, is_hedged=is_hedged):
                return True
    return False


def _is_misplaced(sentence: Alignment, index: int, kind: Kind) -> bool:
    """Whether the sources have another number or name in these surroundings, and this one only in others."""
    sources, terms = sentence.sources, sentence.terms
    if sources.bigrams.issuperset(
        zip(terms[max(0, index - 1) : index + 1], terms[max(1, index) : index + 2], strict=False)
    ):
        return False
    rivals = [
        (likeness(terms, index, sources.terms[place], other), place, other)
        for place in sentence.evidence[:2]
        for other, word in enumerate(sources.words(place))
        if word.term not in terms and (is_number(word.term) if kind is Kind.NUMBER else is_name(word))
    ]
    rival_likeness, place, other = max(rivals, default=(0, 0, 0))
    if rival_likeness < _LEAST_LIKENESS or (kind is Kind.NAME and terms[index] in sources.terms[place]):
        return False
    term, rival = terms[index], sources.terms[place][other]
    if kind is Kind.NAME and ((term, rival) in sources.bigrams or (rival, term) in sources.bigrams):
        return False  # two parts of one name
    own_likeness = max(likeness(terms, index, sources.terms[place], own) for place, own in sources.occurrences(term))
    if rival_likeness - own_likeness < _LEAST_LEAD:
        return False
    return kind is Kind.NAME or term in sources.terms[place] or not _is_written_otherwise(sentence, index, [place])
