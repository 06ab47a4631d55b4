"""Running one system over one corpus."""

import logging
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from tacbench.corpus.run_files import save_run
from tacbench.errors import InputError, SystemFailedError, listing
from tacbench.files import PathLike
from tacbench.masking import hidden
from tacbench.model import Corpus, Docset, Key, Run, Usage
from tacbench.outputs import is_stream, require_writable
from tacbench.retrying import Failure, FailureKind, describe_failures
from tacbench.runner.attempt import Outcome, Task
from tacbench.runner.execution import Execution, execute
from tacbench.runner.journal import Journal
from tacbench.runner.system import System, SystemLike, resolve
from tacbench.runner.training import Plan, plan_training
from tacbench.summarizer import Summary

Progress = Callable[[int, int], None]
"""Is told how many docsets are finished, and how many there are."""

RUN_SUFFIXES = (".jsonl", ".json")

_log = logging.getLogger("tacbench")


def run(
    system: SystemLike,
    corpus: Corpus,
    *,
    train: Corpus | Iterable[Corpus] = (),
    name: str | None = None,
    output: PathLike | None = None,
    resume: bool = False,
    progress: Progress | None = None,
    jobs: int | None = None,
    timeout: float | None = None,
    retries: int | None = None,
    scheduler: str | None = None,
) -> Run:
    """Summarizes every docset, and cuts a function's summaries to the corpus's word limit.

    Args:
        system: A function of a docset and the word limit, or a name with options, as `-s` takes.
        corpus: What to summarize.
        train: Corpora for a system that learns. Default: cross-validation, if it has no weights of its own.
        name: What tables call the run. Default: the system's name.
        output: A run file. Each summary is saved beside it as it is made, and the complete run replaces it.
        resume: Whether to go on from the summaries saved beside `output`.
        progress: Is called with the number of docsets finished, and the number in all.
        jobs: How many docsets to summarize at once. Default: one.
        timeout: Seconds for each attempt at a docset.
        retries: More attempts at a docset that fails. Default: a few if a server is busy, and else none.
        scheduler: The address of a Dask scheduler to run on.

    Raises:
        SystemFailedError: If any docset has no summary, once the others have had their turn.
    """
    how, path = Execution(jobs, timeout, retries, scheduler), Path(output) if output else None
    if path:
        require_writable(path, *RUN_SUFFIXES)
    is_saved = path is not None and not is_stream(path)
    if resume and not is_saved:
        raise InputError("resuming needs the output file of the run to resume")
    training = [train] if isinstance(train, Corpus) else list(train)
    with Journal.beside(path, resume) if path and is_saved else Journal() as journal:
        finished = produce(resolve(system), corpus, training, how, journal, progress)
        finished = replace(finished, name=name or finished.name)
        if path:
            save_run(finished, path)
    return finished


def produce(
    system: System, corpus: Corpus, train: Sequence[Corpus], how: Execution, journal: Journal, progress: Progress | None
) -> Run:
    """A complete run, or SystemFailedError once every docset has had its turn."""
    start = time.perf_counter()
    if bare := [key for key, entry in corpus.entries.items() if not entry.read_documents]:
        raise InputError(f"{corpus.name}: no documents to summarize for {listing(bare)}")
    done: dict[Key, Summary] = {}
    if journal.is_wanted:
        done = journal.begin(_identity(system, corpus, train), system.sources() | _versions())
    is_resumed, failures = bool(done), {}
    with _running(system):
        plan = plan_training(system, corpus, train)
        with closing(_outcomes(system, plan, corpus, set(done), how)) as outcomes:
            for key, outcome in outcomes:
                if isinstance(outcome, Summary):
                    done[key] = replace(outcome, uncut="") if system.is_built_in else outcome
                    journal.save(key, done[key])
                elif outcome.kind is FailureKind.BAD_INPUT and system.is_built_in:
                    raise InputError(f"{system.name}: {outcome.cause}")
                else:
                    failures[key] = outcome
                if progress:
                    progress(len(done) + len(failures), len(corpus))
        if failures:
            message = describe_failures(system.name, sorted(failures.items()), len(corpus) - len(done) - len(failures))
            if journal.is_open and done:
                message += (
                    f"\n\nThe other {len(done)} summaries are saved in {journal.name}; --resume does only the rest."
                )
            raise SystemFailedError(message)
    finished = _as_run(system, plan, {key: done[key] for key in corpus.entries})
    trained_on = tuple(each.name for each in train) if system.learns else ()
    seconds = None if is_resumed else time.perf_counter() - start
    return replace(finished, trained_on=trained_on, seconds=seconds, notes=(*journal.notes, *finished.notes))


def summarize_latest(system: SystemLike, corpus: Corpus, train: Sequence[Corpus]) -> tuple[Docset, str]:
    """The last docset of a one-topic corpus and its summary. Earlier docsets are only its background."""
    resolved = resolve(system)
    if resolved.sees_references:
        raise InputError(f"{resolved.name} needs references, so it cannot summarize new articles")
    *_, docset = corpus.docsets()
    task = Task(docset, corpus.entries[docset.key].word_limit)
    with _running(resolved):
        (fold,) = plan_training(resolved, corpus, train).folds
        ((_, outcome),) = execute(resolved, fold.build(), [task], Execution())
        if isinstance(outcome, Failure):
            error = InputError if outcome.kind is FailureKind.BAD_INPUT else SystemFailedError
            raise error(f"{resolved.name}: {outcome.cause}")
    for remark in outcome.remarks:
        _log.warning("%s: the articles %s.", resolved.name, remark)
    return docset, outcome.text


@contextmanager
def _running(system: System) -> Iterator[None]:
    """The block in which a system's code runs. No error leaves it with one of the system's secrets."""
    try:
        with system.active():
            yield
    except (InputError, SystemFailedError) as error:
        error.args = (hidden(str(error)),)
        raise


def _outcomes(
    system: System, plan: Plan, corpus: Corpus, done: set[Key], how: Execution
) -> Generator[Outcome, None, None]:
    for fold in plan.folds:
        topics = [topic for topic in fold.topics if any(entry.key not in done for entry in corpus.topics[topic])]
        docsets = (docset for docset in corpus.docsets(topics) if docset.key not in done)
        tasks = (Task(docset, corpus.entries[docset.key].word_limit) for docset in docsets)
        if topics:
            yield from execute(system, fold.build(), tasks, how)


def _identity(system: System, corpus: Corpus, train: Sequence[Corpus]) -> dict[str, Any]:
    training_data = [each.content_digest for each in train] if system.learns else []
    return system.identity() | {"corpus": corpus.content_digest, "training_data": training_data}


def _as_run(system: System, plan: Plan, summaries: Mapping[Key, Summary]) -> Run:
    remarks = Counter(remark for summary in summaries.values() for remark in summary.remarks)
    return Run(
        system.name,
        {key: summary.text for key, summary in summaries.items()},
        system.target,
        system.options,
        plan.training_topics,
        plan.cross_validated,
        system.sees_references,
        usage=_total([summary.usage for summary in summaries.values() if summary.usage]),
        notes=tuple(f"{count} of {len(summaries)} docsets {remark}" for remark, count in sorted(remarks.items())),
        versions=_versions(),
        uncut={key: summary.uncut for key, summary in summaries.items() if summary.uncut},
    )


def _versions() -> dict[str, str]:
    """Of the library that decides the sentences which every system is given."""
    from importlib.metadata import version

    return {"sentencex": version("sentencex")}


def _total(usages: Sequence[Usage]) -> Usage | None:
    """A figure that any reply lacks is unknown for the run, and not too low."""
    totals: list[Any] = [None if None in column else round(sum(column), 9) for column in zip(*usages, strict=True)]
    return Usage(*totals) if totals else None
