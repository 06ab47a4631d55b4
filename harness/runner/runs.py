"""Running one system over one corpus."""

import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from tacbench.corpus.runs import save_run
from tacbench.errors import InputError, SystemFailedError, listing
from tacbench.files import PathLike
from tacbench.model import Corpus, Docset, Key, Run, digest
from tacbench.runner.attempt import Outcome, Task
from tacbench.runner.execution import Execution, execute
from tacbench.runner.journal import Journal, unsaved
from tacbench.runner.system import System, SystemLike, resolve
from tacbench.runner.training import plan_training

Progress = Callable[[int, int], None]
"""Is told how many docsets are finished, and how many there are."""

_TRACEBACKS_SHOWN = 3


def run(
    system: SystemLike,
    corpus: Corpus,
    *,
    train: Corpus | Iterable[Corpus] = (),
    name: str | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    progress: Progress | None = None,
    **execution: Any,
) -> Run:
    """Summarizes every docset, and cuts each summary to the corpus's word limit.

    With `output`, each summary is saved as it is made, `resume` goes on from those, and the complete run
    replaces that file. `execution` takes `jobs`, `scheduler`, `timeout` and `retries`.
    """
    path = Path(output) if output else None
    if path and path.is_dir():
        raise InputError(f"{path}: is a folder; name the run file to write")
    if resume and not path:
        raise InputError("resuming needs the output file of the run to resume")
    journal = Journal.beside(path, resume) if path and (path.is_file() or not path.exists()) else None
    training = [train] if isinstance(train, Corpus) else list(train)
    finished = produce(resolve(system), corpus, training, Execution(**execution), journal, progress, name)
    if path:
        save_run(finished, path)
    if journal:
        journal.discard()
    return finished


def produce(
    system: System,
    corpus: Corpus,
    train: Sequence[Corpus],
    how: Execution,
    journal: Journal | None = None,
    progress: Progress | None = None,
    name: str | None = None,
) -> Run:
    """A complete run, or SystemFailedError once every docset has had its turn. The journal stays."""
    start = time.perf_counter()
    if bare := [key for key, entry in corpus.entries.items() if not entry.read_documents]:
        raise InputError(f"{corpus.name}: no documents to summarize for {listing(bare)}")
    plan = plan_training(system, corpus, train)
    failures: list[Outcome] = []
    code = digest([system.source and system.source.text])
    with journal.open(_identity(system, corpus, train), code) if journal else unsaved() as (summaries, save):
        is_resumed = bool(summaries)
        for fold in plan.folds:
            topics = [t for t in fold.topics if any(entry.key not in summaries for entry in corpus.topics[t])]
            if not topics:
                continue
            with closing(execute(system, fold.build(), _tasks(corpus, topics, summaries), how)) as outcomes:
                for outcome in outcomes:
                    if outcome.refused and system.is_built_in:
                        raise InputError(f"{system.name}: {outcome.failure}")
                    if outcome.failure:
                        failures.append(outcome)
                    else:
                        summaries[outcome.key] = outcome.summary
                        save(outcome.key, outcome.summary)
                    if progress:
                        progress(len(summaries) + len(failures), len(corpus))
    if failures:
        raise SystemFailedError(_describe(failures, system, len(summaries), journal))
    return Run(
        name or system.name,
        {key: summaries[key] for key in corpus.entries},
        system.target,
        system.options,
        plan.training_topics,
        plan.cross_validated,
        system.sees_references,
        seconds=None if is_resumed else time.perf_counter() - start,
    )


def summarize_latest(system: SystemLike, corpus: Corpus, train: Sequence[Corpus]) -> tuple[Docset, str]:
    """The last docset of a one-topic corpus and its summary. Earlier docsets are only its background."""
    resolved = resolve(system)
    if resolved.sees_references:
        raise InputError(f"{resolved.name} needs references, so it cannot summarize new articles")
    (fold,) = plan_training(resolved, corpus, train).folds
    *_, docset = corpus.docsets()
    (outcome,) = execute(resolved, fold.build(), [Task(docset, corpus.entries[docset.key].word_limit)], Execution())
    if outcome.failure:
        raise (InputError if outcome.refused else SystemFailedError)(f"{resolved.name}: {outcome.failure}")
    return docset, outcome.summary


def _tasks(corpus: Corpus, topics: Sequence[str], done: Mapping[Key, str]) -> Iterator[Task]:
    for docset in corpus.docsets(topics):
        if docset.key not in done:
            yield Task(docset, corpus.entries[docset.key].word_limit)


def _identity(system: System, corpus: Corpus, train: Sequence[Corpus]) -> dict[str, Any]:
    return {
        "system": system.target,
        "options": dict(system.options),
        "corpus": corpus.content_digest,
        "training_data": [each.content_digest for each in train] if system.learns else [],
    }


def _describe(failures: Sequence[Outcome], system: System, finished: int, journal: Journal | None) -> str:
    keys_by_cause: dict[str, list[Key]] = {}
    for outcome in sorted(failures):
        keys_by_cause.setdefault(outcome.failure, []).append(outcome.key)
    shown = list(keys_by_cause.items())[:_TRACEBACKS_SHOWN]
    parts = [f"{system.name} failed on {listing(sorted(outcome.key for outcome in failures), 20)}"]
    parts += [f"{listing(keys)}: {cause}" for cause, keys in shown]
    if journal and finished:
        parts.append(f"The other {finished} summaries are saved in {journal.path}; --resume does only the rest.")
    return "\n\n".join(parts)
