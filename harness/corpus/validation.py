"""The checks that loading leaves for later, done at once."""

from collections.abc import Iterator, Sequence

from tacbench.corpus.run_joining import join_run
from tacbench.errors import Problems, listing, refuse_shared_names
from tacbench.model import Corpus, Run

_MOST_NAMED = 200  # docsets; more than any year of TAC has


def check_corpus(corpus: Corpus, problems: Problems) -> None:
    """Reads every document. A corpus may lack documents, but not for only some docsets."""
    entries = corpus.entries.values()
    for entry in entries:
        if entry.read_documents:
            with problems.noted():
                entry.read_documents()
        elif corpus.has_documents:
            problems.add(f"{corpus.name}: {entry.key} has no documents")
        if not all(any(map(str.isalnum, reference)) for reference in filter(None, entry.references)):
            problems.add(f"{corpus.name}: a reference for {entry.key} has no words")


def gaps(corpus: Corpus) -> Iterator[str]:
    """What the corpus lacks, and may."""
    if bare := [key for key, entry in corpus.entries.items() if not entry.read_documents]:
        yield f"No documents, so no system can run: {listing(bare, _MOST_NAMED)}."
    if unreferenced := [key for key, entry in corpus.entries.items() if not entry.references]:
        which = "any docset" if len(unreferenced) == len(corpus) else listing(unreferenced, _MOST_NAMED)
        yield f"No references, which ROUGE needs, for {which}."


def check_runs(runs: Sequence[Run], corpus: Corpus, problems: Problems) -> None:
    with problems.noted():
        refuse_shared_names(run.name for run in runs)
    for run in runs:
        join_run(run, corpus, problems)
