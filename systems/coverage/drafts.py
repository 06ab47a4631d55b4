"""Finds the sentences that can stand in a summary, away from their articles, and repairs them for it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from tacbench.systems.coverage.people import Person, find_people, with_full_names
from tacbench.systems.coverage.reader.word_vectors import is_english
from tacbench.systems.coverage.spans import Sentence, split
from tacbench.systems.coverage.story import Story
from tacbench.systems.coverage.word_classes import SAYING, capitalized, either, word_set
from tacbench.text.length import count_words

_MOST_WORDS = 100  # and marks; a longer sentence is most likely several that ran together
_FUSED_DATELINE = re.compile(r'(?:[^.()]{1,40} )?\([A-Z]+\)(?=[A-Z"“])')  # "Oslo (CNN)A ferry sank"
_FEWEST_WORDS = 6

_CONNECTIVE = re.compile(
    r"(?:(?:But|And|Yet|Now(?! that)|So(?! far| many| much)),?|(?:However|Meanwhile|Also|Still|Moreover|Furthermore"
    r"|Nevertheless|Nonetheless|Indeed|Instead|In addition|In fact|In the meantime|For example|For instance"
    r"|At the same time|Separately|Additionally|Of course|Thus|Therefore|Besides|Elsewhere|Then|Finally"
    r"|As a result|In all|Overall|Rather|Even so|In turn|By contrast|Later|Earlier|Similarly|Likewise),) "
)
_POINTS_BACK = word_set(
    "He She It They His Her Its Their Them This That These Those Such Both Neither Other Others Another Or Nor "
    "Here Below Maybe Perhaps Also Yes"
)
_UNKNOWN_SPEAKER = re.compile(rf"{either('he she they it')} (?:also )?{either(SAYING)}\W*$")
_PERSONAL = word_set("me my My We we us Our our You you Your your I'm I've we're We're we've you're")
_QUOTATION = re.compile('"[^"]*"|“[^“”]*”')
_MARKUP = re.compile(r'["“”_*|@<>{}\[\]]')
_NOT_PROSE = re.compile(
    r"""\.(?:\.\.| \.|(?<=www\.)|(?<=[a-z]\.)\d|(?<=[a-z]\.)["”] [A-Z])|:(?://| [A-Z\d])|["”] -- [A-Z]"""
    r"""|,(?<=\d,) \d{3}\b|-(?<=\w-) (?!and|or|to)|\.(?:(?<=Corp\.)|(?<=Inc\.)|(?<=Co\.)) (?:The|It|\w+ said)\b"""
)
_HEADING = re.compile(
    r"[^,]{0,30}:|(?:[A-Z',-]+ ){3}|(?:Text|Excerpts?|Highlights|Facts|Chronology|A list|A look) (?:of|from|at|about) "
    r"|\d+ ?[-.)] |The following |Following (?:is|are) "
)
_ENDS_IN_ABBREVIATION = re.compile(
    r"\b(?:No|Nos|St|Mt|Ft|Mr|Mrs|Ms|Dr|Lt|vs?|Jan|Feb|Aug|Sept|Oct|Nov|Dec|[A-Z](?<![A-Z]\.[A-Z]))\.$"
)


class DraftSentence(NamedTuple):
    """A repaired `sentence`, the number of its `source` in the story, and the `people` whom it names in full."""

    sentence: Sentence
    source: int
    people: Sequence[Person] = ()


def drafts(story: Story, sources: Iterable[int]) -> Iterator[DraftSentence]:
    """Repairs these sentences of the story, and skips any that cannot stand alone. Only English can."""
    if not is_english(story.tokens.spellings):
        return
    casts = find_people([document.text for document in story.docset.documents], story.tokens.spellings)
    for source in sources:
        text, cast = _without_connective(story.sentences[source]), casts[story.documents[source]]
        if story.positions[source] == 0 and (dateline := _FUSED_DATELINE.match(text)):
            text = text[dateline.end() :]
        if stands_alone(text):
            text = with_full_names(text, cast)
            if len(sentence := split(text)) <= _MOST_WORDS:
                yield DraftSentence(sentence, source, [person for person in cast.values() if person.full in text])


def _without_connective(sentence: str) -> str:
    """Drops an opening word such as "However", which answers a sentence that the summary may not have."""
    while found := _CONNECTIVE.match(sentence):
        sentence = capitalized(sentence[found.end() :])
    return sentence


def stands_alone(sentence: str) -> bool:
    """Tells whether a sentence is a whole statement in the writer's own voice that does not open by pointing back.

    This is also one of the bigrams' features, so a change here shifts what saved models predict.
    """
    if not (sentence[:1].isupper() or sentence[:1].isdigit()) or not sentence.rstrip('"”').endswith("."):
        return False
    narration = _QUOTATION.sub("", sentence)
    words = narration.split()
    if len(words) < max(_FEWEST_WORDS, count_words(sentence) / 2):
        return False
    is_impersonal = _PERSONAL.isdisjoint(words) and not _speaks_of_self(words)
    points_back = words[0].rstrip(",") in _POINTS_BACK or _UNKNOWN_SPEAKER.search(sentence[-24:])
    is_debris = _MARKUP.search(narration) or _NOT_PROSE.search(sentence) or _HEADING.match(sentence)
    is_cut_short = sentence.count("(") != sentence.count(")") or _ENDS_IN_ABBREVIATION.search(sentence[-6:])
    return is_impersonal and not (points_back or is_debris or is_cut_short)


def _speaks_of_self(words: Sequence[str]) -> bool:
    """Tells whether there is an "I" that does not end a name, as that of "World War I" does."""
    return "I" in words and not words[words.index("I") - 1].istitle()
