"""One table as a corpus, its runs and their ratings at once."""

from collections.abc import Sequence
from typing import NamedTuple

from tacbench.corpus.entries import EntryReader
from tacbench.corpus.loading import read_corpus, table_corpus
from tacbench.corpus.sources.opening import Opener, Source, as_path
from tacbench.corpus.summaries import RunReader
from tacbench.files import is_folder
from tacbench.judgements.rating import Rating
from tacbench.judgements.sheets import RatingReader
from tacbench.model import Corpus, Run


class Study(NamedTuple):
    """Topics, systems' summaries of them, and people's ratings of those."""

    corpus: Corpus
    runs: Sequence[Run] = ()
    ratings: Sequence[Rating] = ()


def read_study(source: Source | None, opener: Opener, needs_ratings: bool = False) -> Study:
    """Reads all that a source holds, in one pass. Most corpora hold no runs and no ratings."""
    if source is None or ((path := as_path(source)) and is_folder(path)):
        return Study(read_corpus(source, opener))
    with opener.open(source) as table:
        entries = EntryReader(table)
        # A table that is given for its ratings may name runs whose summaries are elsewhere.
        runs = RunReader(table) if table.has_runs or (table.has("run") and not needs_ratings) else None
        is_rated = needs_ratings or table.has("run")
        ratings = RatingReader(table) if is_rated else None
        table.feed([reader.add for reader in (entries, runs, ratings) if reader])
        corpus = table_corpus(table, entries)
        return Study(corpus, runs.runs if runs else (), ratings.ratings(needs_ratings) if ratings else ())
