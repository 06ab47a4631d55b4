"""The checks that loading leaves for later, done at once."""

from collections.abc import Sequence

from tacbench.corpus.ids import join_run
from tacbench.errors import Problems, refuse_shared_names
from tacbench.model import Corpus, Run


def check_corpus(corpus: Corpus, problems: Problems) -> None:
    """Reads every document. A corpus may lack documents, or references, but not for only some docsets."""
    entries = corpus.entries.values()
    has_documents = any(entry.read_documents for entry in entries)
    has_references = any(entry.references for entry in entries)
    for entry in entries:
        if entry.read_documents:
            with problems.noted():
                entry.read_documents()
        elif has_documents:
            problems.add(f"{corpus.name}: {entry.key} has no documents")
        if has_references and not entry.references:
            problems.add(f"{corpus.name}: {entry.key} has no references")
        if not all(any(map(str.isalnum, reference)) for reference in filter(None, entry.references)):
            problems.add(f"{corpus.name}: a reference for {entry.key} has no words")


def check_runs(runs: Sequence[Run], corpus: Corpus, problems: Problems) -> None:
    with problems.noted():
        refuse_shared_names(run.name for run in runs)
    for run in runs:
        join_run(run, corpus, problems)
