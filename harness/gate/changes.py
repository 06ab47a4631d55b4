"""Holding each changed summary against the accepted one: the faults that it gained, and those that it lost."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tacbench.gate.checks.background import Background, Vocabulary
from tacbench.gate.checks.comparing import gained_faults
from tacbench.gate.checks.fault import Fault
from tacbench.gate.checks.finding import distinct, every_fault
from tacbench.gate.checks.length import length_change
from tacbench.gate.checks.reading import Reading
from tacbench.gate.grounds import Grounds, grounds_of, overruled
from tacbench.metrics.metric import Evidence
from tacbench.model import Corpus, Docset, Document, Key

_SAMPLE = 200  # unchanged summaries, which are enough to show a habit

Opinions = tuple[Sequence[Evidence], Sequence[Evidence]]
"""What a stronger metric than `grounding` made of the sentences of the old summary, and of the new."""


@dataclass(frozen=True)
class Change:
    """A summary that is not the accepted one. `old` is None for a new topic.

    `had` are all the old summary's faults. Those `lost` point into the old text, and those `gained` into the new.
    `grounding` has both scores, where there are documents.
    """

    key: Key
    old: str | None
    new: str
    gained: Sequence[Fault]
    lost: Sequence[Fault] = ()
    had: Sequence[Fault] = ()
    length_change: float = 0.0
    grounding: tuple[float, float] | None = None


class Habits(NamedTuple):
    """How many of `total` accepted summaries show each kind of fault, by its reason."""

    counts: Mapping[str, int]
    total: int

    def share(self, fault: Fault) -> float:
        return self.counts.get(fault.reason, 0) / max(1, self.total)


@dataclass(frozen=True)
class Inspector:
    """Checks summaries against a corpus and its accepted run. It reads the documents only of those it is given."""

    corpus: Corpus
    accepted: Mapping[Key, str]
    kept: Mapping[Key, Grounds | None] = field(default_factory=dict)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.accepted.values())

    def changes(self, summaries: Mapping[Key, str], opinions: Mapping[Key, Opinions]) -> list[Change]:
        return [
            self.change(key, summaries[key], background, opinions.get(key))
            for key, background in self.backgrounds(summaries)
        ]

    def grounds(self, summaries: Mapping[Key, str]) -> dict[Key, Grounds]:
        """Those of the summaries that have documents."""
        found = ((key, grounds_of(Reading.of(summaries[key], each))) for key, each in self.backgrounds(summaries))
        return {key: grounds for key, grounds in found if grounds}

    def backgrounds(self, keys: Iterable[Key]) -> Iterator[tuple[Key, Background]]:
        """Topic by topic, so that few documents are in memory at once."""
        wanted = dict.fromkeys(keys)
        for topic in dict.fromkeys(key.topic for key in wanted):
            entries = self.corpus.topics[topic]
            has_documents = all(entry.read_documents for entry in entries)
            docsets = self.corpus.docsets([topic]) if has_documents else (None for _ in entries)
            for entry, docset in zip(entries, docsets, strict=True):
                if entry.key in wanted:
                    sources = docset or _as_docset(entry.key, entry.references)
                    vocabulary = self._vocabulary.without(self.accepted.get(entry.key, ""))
                    yield entry.key, Background(sources, has_documents, entry.word_limit, vocabulary)

    def change(self, key: Key, summary: str, background: Background, opinions: Opinions | None = None) -> Change:
        if key not in self.accepted:
            return Change(key, None, summary, distinct(every_fault(Reading.of(summary, background), facts=())))
        old, new = Reading.of(self.accepted[key], background), Reading.of(summary, background)
        was, now = grounds_of(old, self.kept.get(key)), grounds_of(new)
        old_facts, new_facts = _facts(was), _facts(now)
        if opinions:
            old_facts, new_facts = map(overruled, (old_facts, new_facts), opinions)
        had, has = every_fault(old, old_facts), every_fault(new, new_facts)
        return Change(
            key,
            old.text,
            new.text,
            gained=gained_faults(old, had, new, has),
            lost=gained_faults(new, has, old, had),
            had=had,
            length_change=length_change(old.text, new.text, self.corpus.entries[key].references),
            grounding=(was.score, now.score) if was and now else None,
        )

    def habits(self, changes: Sequence[Change]) -> Habits:
        """Those of the accepted run. Unchanged summaries are read only if there is a fault that they might excuse."""
        faults = [change.had for change in changes if change.old is not None]
        if len(faults) < _SAMPLE and any(change.gained for change in changes):
            changed = {change.key for change in changes}
            unchanged = [key for key in self.accepted if key not in changed]
            sample = unchanged[:: len(unchanged) // _SAMPLE + 1]
            faults += [self.accepted_faults(key, background) for key, background in self.backgrounds(sample)]
        return habits_of(faults)

    def accepted_faults(self, key: Key, background: Background) -> list[Fault]:
        reading = Reading.of(self.accepted[key], background)
        return every_fault(reading, _facts(grounds_of(reading, self.kept.get(key))))


def habits_of(faults: Sequence[Sequence[Fault]]) -> Habits:
    """The habits of summaries that have these faults."""
    return Habits(Counter(reason for each in faults for reason in {fault.reason for fault in each}), len(faults))


def _as_docset(key: Key, references: Sequence[str]) -> Docset:
    return Docset(*key, tuple(Document("", ((text,),)) for text in references))


def _facts(grounds: Grounds | None) -> Sequence[Fault]:
    return grounds.faults if grounds else ()
