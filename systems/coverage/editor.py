"""Repairing a docset's sentences so that they can stand in a summary, and wording each for its place there."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tacbench.systems.coverage import names
from tacbench.systems.coverage.english import either
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.people import Cast, Person, find_people
from tacbench.systems.coverage.readability import stands_alone, without_connective
from tacbench.systems.coverage.reader.lexicon import is_english
from tacbench.systems.coverage.reader.words import Sentence, split

_MOST_WORDS = 100  # and marks; a longer sentence is most likely several that ran together
_FUSED_DATELINE = re.compile(r'(?:[^.()]{1,40} )?\([A-Z]+\)(?=[A-Z"“])')  # "Oslo (CNN)A ferry sank"
# A source of findings, of which "a study" is as true as "the study".
_FINDER = (
    f"(?:(?P<one>{either('study survey report review statement official spokesman spokeswoman source')})"
    f"|(?P<several>{either('studies officials sources researchers scientists doctors experts investigators')}))"
)
_FINDS = r" (?:sa(?:id|y)|f(?:ou|i)nd|show|suggest|conclude|warn|estimate|reported|note|reveal|indicate|add)"
_CITED = re.compile(rf"(?:(?:^The|(?<=[,\"”] )the)(?= \w+{_FINDS})|(?<=ccording to )the(?= \w+[.,])) {_FINDER}")


class Draft(NamedTuple):
    """The docset's sentence `source`, repaired. It names these `people` in full, and has "a" for "the" `finder`."""

    sentence: Sentence
    source: int
    people: Sequence[Person] = ()
    finder: str | None = None


class Editor:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        texts = [document.text for document in evidence.docset.documents]
        self._is_english = is_english(evidence.tokens.spellings)
        self._casts = find_people(texts, evidence.tokens.spellings)

    def draft(self, source: int) -> Draft | None:
        """None for a sentence that no repair lets stand alone."""
        text = self._repaired(source) if self._is_english else None
        if not text:
            return None
        cited = _CITED.search(text)
        sentence = split(_CITED.sub(_indefinite, text, count=1))
        # A namesake in one article does not make this another person.
        people = [each._replace(is_only_one=True) for each in self._cast(source).values() if each.full in text]
        return Draft(sentence, source, people, cited and cited["one"]) if len(sentence) <= _MOST_WORDS else None

    def finished(self, chosen: Sequence[tuple[str, Draft]]) -> list[str]:
        """A summary's sentences, each worded for a reader of those before it."""
        texts, introduced = [], set[Person]()
        said = defaultdict[int, str](str)  # by article, since each has its own "study"
        for text, draft in chosen:
            article = int(self._evidence.documents[draft.source])
            known = _definite(text, draft.finder) if draft.finder and draft.finder in said[article] else text
            texts.append(names.named_once(known, draft.people, introduced))
            introduced.update(person for person in draft.people if names.mentions(text, person))
            said[article] += text
        return texts

    def _repaired(self, source: int) -> str | None:
        sentences, cast = self._evidence.sentences, self._cast(source)
        text = without_connective(sentences[source])
        if self._evidence.positions[source]:
            text = names.without_pronoun(text, sentences[source - 1], cast)
        elif dateline := _FUSED_DATELINE.match(text):
            text = text[dateline.end() :]
        return names.with_full_names(text, cast) if stands_alone(text) else None

    def _cast(self, source: int) -> Cast:
        return self._casts[int(self._evidence.documents[source])]


def _indefinite(cited: re.Match[str]) -> str:
    noun = cited["one"]
    phrase = f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}" if noun else cited["several"]
    return phrase.capitalize() if cited[0].startswith("T") else phrase


def _definite(text: str, finder: str) -> str:
    pattern = rf"\b(?:(A)|a)n?(?= {finder}(?:{_FINDS}|[.,]))"
    return re.sub(pattern, lambda article: "The" if article[1] else "the", text, count=1)
