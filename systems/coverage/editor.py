"""Making a docset's sentences fit to stand in a summary: repaired, with the cuts that each allows."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from tacbench.systems.coverage import names
from tacbench.systems.coverage.antecedents import has_loose_word, introducing
from tacbench.systems.coverage.evidence import Evidence
from tacbench.systems.coverage.grammar import Tagged, is_complete, tag, verb_stems
from tacbench.systems.coverage.people import Cast, find_people, is_main
from tacbench.systems.coverage.readability import stands_alone, without_connective
from tacbench.systems.coverage.terms import main_term
from tacbench.systems.coverage.trimming import Cut, cuts, is_whole

_DESCRIBED_NAME = re.compile("U,[TDN9R][^,]")
_SHORTEST_VERSION, _LEAST_KEPT = 11, 0.75  # a version with fewer words than either leaves a reader asking
_UNREAD = Tagged((".",), ".")
_CLAUSE_END = re.compile(r"[,.] |\.?$")


class Draft(NamedTuple):
    """The docset's sentence `source`, repaired. It leaves the people in `bare` with no title, as do its `titles`."""

    sentence: Tagged
    source: int
    cuts: Sequence[Cut] = ()
    titles: Mapping[Cut, str] = {}
    bare: frozenset[str] = frozenset()


class Candidate(NamedTuple):
    """A version of a draft. `strangers` are minor figures whom it names but does not introduce."""

    sentence: Tagged
    text: str
    draft: Draft
    strangers: frozenset[str] = frozenset()


class Editor:
    """`people` are by full name."""

    def __init__(self, evidence: Evidence, trims: bool, readable: bool = True) -> None:
        self._evidence, self._trims, self._readable = evidence, trims, readable
        self._texts = [document.text for document in evidence.docset.documents]
        self._verbs = verb_stems(evidence.tokens.spellings)
        self._casts = find_people(self._texts, evidence.tokens.spellings)
        self._closers = {part.rpartition(" ")[2].lower() for part in _CLAUSE_END.split(" ".join(evidence.sentences))}
        self.people = {person.full: person for cast in self._casts for person in cast.values()}

    def draft(self, source: int) -> Draft | None:
        """None for a sentence that no repair lets stand alone."""
        text = self._repaired(source)
        if not stands_alone(text):
            return None
        sentence, bare = self._read(text, source)
        if not is_complete(sentence.tags) or names.has_unclear_name(sentence, self._cast(source)):
            return None
        if not self._trims:
            return Draft(sentence, source, bare=bare)
        titles = {Cut(places): full for full, places in names.titles(sentence, self.people)}
        offered = [cut for cut in cuts(sentence, self._closers) if not self._leaves_stranger(sentence, cut)]
        return Draft(sentence, source, [*offered, *titles], titles, bare)

    def version(self, draft: Draft, cut: Cut) -> Candidate | None:
        """None if what the cut leaves cannot stand alone."""
        sentence = draft.sentence.without(cut)
        is_stub = len(sentence.tags) < min(_SHORTEST_VERSION, _LEAST_KEPT * len(draft.sentence.tags))
        if (cut and not is_whole(sentence)) or (self._readable and (is_stub or has_loose_word(sentence))):
            return None
        untitled = draft.bare | {full for title, full in draft.titles.items() if title <= cut}
        strangers = [full for _, full in names.mentions(sentence, untitled) if not self.people[full].is_main]
        return Candidate(sentence, names.named_once(sentence, self.people), draft, frozenset(strangers))

    def as_written(self, source: int) -> Candidate:
        """The sentence with no grammar read into it, so that it needs nothing and nothing rewrites it."""
        return Candidate(_UNREAD, self._evidence.sentences[source], Draft(_UNREAD, source))

    def finished(self, chosen: Sequence[Candidate]) -> list[str]:
        """A summary's sentences, each worded for a reader of those before it."""
        texts, introduced = [], set[str]()
        said = defaultdict[int, set[str]](set)  # by article, since each has its own "study"
        for candidate in chosen:
            known = said[self._evidence.documents[candidate.draft.source]]
            sentence = introducing(candidate.sentence, known)
            is_read = sentence != _UNREAD
            texts.append(names.named_once(sentence, self.people, introduced) if is_read else candidate.text)
            introduced.update(full for _, full in names.mentions(sentence, self.people))
            known.update(map(main_term, sentence.lowered))
        return texts

    def _leaves_stranger(self, sentence: Tagged, cut: Cut) -> bool:
        """Whether the cut takes what says who a minor figure is."""
        start = min(cut)
        if not start or not _DESCRIBED_NAME.match(sentence.tags, start - 1):
            return False
        name = sentence.words[start - 1].lstrip()
        return not (self.people[name].is_main if name in self.people else is_main(name, self._texts))

    def _repaired(self, source: int) -> str:
        text = without_connective(self._evidence.sentences[source])
        if self._evidence.positions[source] and names.has_pronoun_subject(text):
            previous, _ = self._read(self._evidence.sentences[source - 1], source)
            return names.without_pronoun(text, previous, self.people)
        return text

    def _read(self, text: str, source: int) -> tuple[Tagged, frozenset[str]]:
        return names.with_full_names(tag(text, self._verbs), self._cast(source))

    def _cast(self, source: int) -> Cast:
        return self._casts[int(self._evidence.documents[source])]
