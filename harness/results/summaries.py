"""A corpus's runs and references as items for the metrics."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from tacbench.corpus.run_joining import join_run
from tacbench.errors import InputError
from tacbench.metrics.items import Items
from tacbench.model import Corpus, Docset, Key, Run
from tacbench.results.evaluation import HUMANS
from tacbench.text.length import cut


class _Summary(NamedTuple):
    run: str
    key: Key
    whole: str
    cut: str
    references: tuple[str, ...]


@dataclass(frozen=True)
class CorpusItems:
    """`digests` gains a fingerprint of each docset that a metric reads."""

    corpus: Corpus
    digests: dict[Key, str] = field(default_factory=dict)

    def of_runs(self, whole: Sequence[Run], shortened: Sequence[Run]) -> Items:
        """Topic by topic, so that a metric meets each set of references and documents once."""
        return self._items(
            [
                _Summary(run.name, key, run.summaries[key], short.summaries[key], entry.references)
                for key, entry in self.corpus.entries.items()
                for run, short in zip(whole, shortened, strict=True)
                if key in run.summaries
            ]
        )

    def of_humans(self) -> Items:
        """Each reference as a summary, against the others."""
        require_humans(self.corpus)
        return self._items(
            [
                _Summary(HUMANS, key, text, cut(text, entry.word_limit), _without(entry.references, place))
                for key, entry in self.corpus.entries.items()
                for place, text in enumerate(entry.references)
            ]
        )

    def _items(self, summaries: Sequence[_Summary]) -> Items:
        runs, keys, whole, shortened, references = zip(*summaries, strict=True) if summaries else [()] * 5
        topics = self.corpus.topics.items()
        sourced = {topic for topic, entries in topics if all(entry.read_documents for entry in entries)}
        sources = [key if key.topic in sourced else None for key in keys]
        rows = [self.corpus.entries[key].row for key in keys]
        return Items(whole, shortened, references, sources, self._read, runs, keys, rows)

    def _read(self, keys: Collection[Key]) -> dict[Key, Docset]:
        docsets = {docset.key: docset for docset in self.corpus.docsets(dict.fromkeys(key.topic for key in keys))}
        for key in docsets.keys() - self.digests.keys():
            self.digests[key] = docsets[key].text_digest
        return docsets


def whole_run(run: Run, corpus: Corpus) -> Run:
    """The run under the corpus's keys, with each summary as the system wrote it, before the runner cut it.

    A summary that was edited since, or cut to another limit, stays as it is.
    """
    joined = join_run(run, corpus)
    restored = {
        key: whole
        for key, whole in joined.uncut.items()
        if cut(whole, corpus.entries[key].word_limit) == joined.summaries.get(key)
    }
    return replace(joined, summaries={**joined.summaries, **restored})


def cut_run(run: Run, corpus: Corpus) -> Run:
    """The run with each summary cut to its docset's word limit."""
    summaries = {key: cut(text, corpus.entries[key].word_limit) for key, text in run.summaries.items()}
    return replace(run, summaries=summaries)


def copies_of_references(corpus: Corpus, runs: Sequence[Run]) -> list[str]:
    """Names the runs that name no system and are just the references, as when their file lies among the runs'."""

    def is_copy(run: Run) -> bool:
        return all(corpus.entries[key].references == (text,) for key, text in run.summaries.items())

    copies = [run.name for run in runs if not run.system and is_copy(run)]
    return copies if len(copies) < len(runs) else []


def require_humans(corpus: Corpus) -> None:
    if all(len(entry.references) < 2 for entry in corpus.entries.values()):
        raise InputError(f"{corpus.name}: scoring the humans needs two references for a docset")


def _without(texts: tuple[str, ...], place: int) -> tuple[str, ...]:
    return texts[:place] + texts[place + 1 :]
