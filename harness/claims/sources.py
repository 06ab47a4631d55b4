"""A docset's text as passages, each with its speaker, indexed once for all the summaries that are held against it."""

import re
from collections import OrderedDict, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from tacbench.claims.dates import implied_dates, written_dates
from tacbench.claims.languages import ENGLISH, Language, language_of
from tacbench.claims.outline import ASIDE, Outline
from tacbench.claims.terms import Word, is_content, read_words, terms_of
from tacbench.claims.values import MONTH_TERMS, Value
from tacbench.model import Docset
from tacbench.text.markers import without_markers
from tacbench.text.sentences import short_sentence_spans, unwrapped

_CLOCK = r"[\[(]?\d\d?:\d\d(?::\d\d)?(?:[.,]\d+)?(?: ?[AP]M)?[\])]?"
_NAME = r"[^\W\d][\w.'’-]*(?: [\w.'’-]+){0,3}"
_LABELLED = rf"\**({_NAME})(?: \([^()]{{1,40}}\)| {_CLOCK})?\**[:：]\**(?!\d|/)"
_TIMED = rf"({_NAME})(?: {{2,}}|\t){_CLOCK}$"  # on a line of its own, as Teams and Otter write it
_TURN = re.compile(rf"(?:{_CLOCK} (?:- )?)?(?:\[({_NAME})\]:?|<v ([^>\s][^>]*)>|{_LABELLED}|{_TIMED}) *")
_CUE_TIMING = re.compile(rf"\AWEBVTT.*|^(?:\S+\n)?{_CLOCK} --> .*|</v>", re.MULTILINE)  # of subtitles
MULTILINGUAL_MODEL = "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7"
IN_ANOTHER_LANGUAGE = (
    f"are in another language than their sources; -m faithfulness,model={MULTILINGUAL_MODEL} reads across two"
)
"""Why a metric that matches words leaves such summaries without a score."""

_SHORTEST_ROOT = 4  # letters, as "Chin" of China and Chinese
_MOSTLY_SHARED = 0.5  # of a summary's words: with so many in the sources, it is in their language


@dataclass(frozen=True)
class Passage:
    """A sentence of the sources. `document` counts from 0, and is -1 for the topic's title and narrative.

    `text` is without the label that names its `speaker`, whose name is among its `terms`. A headline, dateline,
    title or narrative `is_heading`.
    """

    text: str
    speaker: str
    document: int
    language: Language
    terms: list[str]
    is_heading: bool = False

    @property
    def quoted(self) -> str:
        """The text as a reader should be shown it, with its speaker."""
        return f"{self.speaker}: {self.text}" if self.speaker else self.text

    @cached_property
    def words(self) -> Sequence[Word]:
        """Its terms as they are written in `quoted`. Few passages are ever read so closely."""
        return read_words(self.quoted, self.language)


class Sources:
    """The passages that a summary may draw on: a docset's documents, then those of earlier docsets, then its title.

    A passage is known by its place in `passages`. `places` has those of each term.
    """

    def __init__(self, docset: Docset) -> None:
        self.documents = [document for each in (docset, *docset.earlier) for document in each.documents]
        self.languages = [language_of(document.text) for document in self.documents]
        self.language = max(self.languages, key=self.languages.count, default=ENGLISH)
        self.passages: list[Passage] = []
        for number, (document, language) in enumerate(zip(self.documents, self.languages, strict=True)):
            self.passages += _passages(f"{document.headline}\n\n{document.dateline}", number, language, is_heading=True)
            self.passages += _passages(document.text, number, language)
        self.passages += _passages(f"{docset.title}\n\n{docset.narrative}", -1, self.language, is_heading=True)
        places = defaultdict(list)
        for place, passage in enumerate(self.passages):
            for term in dict.fromkeys(passage.terms):
                places[term].append(place)
        self.places: Mapping[str, Sequence[int]] = dict(places)

    def __contains__(self, term: object) -> bool:
        return term in self.places

    def is_speaker(self, name: str) -> bool:
        """Tells whether someone who speaks in them has this name, or this first name."""
        return name.casefold() in self._speakers

    @cached_property
    def _speakers(self) -> set[str]:
        names = {passage.speaker.casefold() for passage in self.passages if passage.speaker}
        return names | {name.split()[0] for name in names}

    def kin_of(self, term: str) -> str:
        """Finds the sources' term that differs from this one only in its ending, as Canada does from Canadian."""
        if len(term) < _SHORTEST_ROOT or not term.isalpha():
            return term
        for other in self._by_root.get(term[:_SHORTEST_ROOT], ()):
            shorter, longer = sorted([term, other], key=len)
            if longer.startswith(shorter[: max(_SHORTEST_ROOT, len(shorter) - 1)]):
                return other
        return term

    @cached_property
    def _by_root(self) -> dict[str, list[str]]:
        terms: dict[str, list[str]] = {}
        for term in self.places:
            terms.setdefault(term[:_SHORTEST_ROOT], []).append(term)
        return terms

    @cached_property
    def implied_dates(self) -> Mapping[str | Value, str]:
        """The parts of dates that they mean but may not write, by their own dates and those that they write out."""
        places = {place for month in MONTH_TERMS for place in self.places.get(month, ())}
        written = (date for place in places for date in written_dates(self.passages[place].words))
        return implied_dates([*filter(None, (document.date for document in self.documents)), *written], self)

    def language_of(self, summary: Outline) -> Language:
        """Finds a summary's language. If that is not among `languages`, their words cannot be compared."""
        language = language_of(summary.text, self.language)
        if language in self.languages:
            return language
        content = list(filter(is_content, terms_of(summary.text, self.language)))
        return self.language if sum(map(self.__contains__, content)) > _MOSTLY_SHARED * len(content) else language


_recent: OrderedDict[int, tuple[Docset, Sources]] = OrderedDict()
_REMEMBERED = 128  # docsets, as many as a batch has


def sources_of(docset: Docset) -> Sources:
    """Reads a docset, once for all the metrics that score a batch."""
    if id(docset) not in _recent:
        _recent[id(docset)] = docset, Sources(docset)  # the docset is kept, so that no other gets its id
        if len(_recent) > _REMEMBERED:
            _recent.popitem(last=False)
    return _recent[id(docset)][1]


def _passages(text: str, document: int, language: Language, is_heading: bool = False) -> Iterator[Passage]:
    for speaker, sentence in _spoken_sentences(text) if text.strip() else ():
        quoted = f"{speaker}: {sentence}" if speaker else sentence
        yield Passage(sentence, speaker, document, language, terms_of(quoted, language), is_heading)


def _spoken_sentences(text: str) -> Iterator[tuple[str, str]]:
    """Pairs each sentence with its speaker, who speaks to the end of the line, or on the next if the name is alone."""
    text = _CUE_TIMING.sub("", text) if " --> " in text else text
    text = without_markers(ASIDE.sub("", text) if _may_have_asides(text) else text)
    waiting = ""
    for line in unwrapped(text, keep=_TURN).splitlines():
        speaker, waiting = waiting, "" if line.strip() else waiting
        is_dialogue = _TURN.match(line)
        for start, end in _turn_aware_spans(line):
            if turn := is_dialogue and _TURN.match(line, start, end):
                speaker, start = next(filter(None, turn.groups())), turn.end()
            if start < end:
                yield speaker, line[start:end]
            else:
                waiting = speaker


def _may_have_asides(text: str) -> bool:
    return any(mark in text for mark in ("[", "【", "://", "www."))


def _turn_aware_spans(line: str) -> Sequence[tuple[int, int]]:
    """Splits a line into sentences, but not within its speaker's name."""
    if not (turn := _TURN.match(line)):
        return short_sentence_spans(line)
    spans = [(turn.end() + start, turn.end() + end) for start, end in short_sentence_spans(line[turn.end() :])]
    return [(0, spans[0][1]), *spans[1:]] if spans else [(0, turn.end())]
