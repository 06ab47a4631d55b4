"""Putting a run under a corpus's keys."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from tacbench.corpus.cells import trimmed
from tacbench.corpus.join import join
from tacbench.errors import InputError, Problems, listing
from tacbench.model import Corpus, Key, Run, SourceRows


def join_run(run: Run, corpus: Corpus, problems: Problems | None = None) -> Run:
    """Puts a run under the corpus's keys. It may leave out a whole docset (all of B), and nothing else."""
    problems = problems or Problems()
    topics, rows = corpus_rows(corpus), _run_rows(run, len(corpus))
    if not (run.rows or run.is_numbered) and run.summaries.keys() <= corpus.entries.keys():  # it has the corpus's keys
        topics = _by_keys(topics.place, topics.keys)
    summaries, uncut, unknown, repeated = dict[Key, str](), dict[Key, str](), [], []
    try:
        match = join(topics, rows)
    except InputError as error:
        problems.add(str(error))
        return replace(run, summaries=dict.fromkeys(corpus.entries, ""), is_numbered=False, rows=SourceRows())
    for written, owner in zip(rows.keys, match.owners, strict=True):
        if owner is None:
            unknown.append(written)
        elif summaries.setdefault(key := topics.keys[owner], run.summaries[written]) != run.summaries[written]:
            repeated.append(key)
        elif written in run.uncut:
            uncut[key] = run.uncut[written]
    docsets = {key.docset for key in summaries}
    missing = [key for key in corpus.entries if key not in summaries and (key.docset in docsets or not docsets)]

    def named(keys: Iterable[Key]) -> str:
        return listing(corpus.name_of(key) if key.docset == topics.keys[0].docset else key for key in keys)

    faults = [
        *([f"has no summary for {named(missing)}"] if missing else []),
        *([f"has summaries for {named(unknown)}, which {corpus.name} lacks"] if unknown else []),
        *([f"has two summaries for {named(repeated)}"] if repeated else []),
    ]
    if faults:
        problems.add(f"run {run.name} {'; and '.join(faults)}{match.remedy}")
    in_order = {key: summaries[key] for key in corpus.entries if key in summaries}
    return replace(run, summaries=in_order, uncut=uncut, is_numbered=False, rows=SourceRows())


def corpus_rows(corpus: Corpus) -> SourceRows:
    """Describes a corpus's topics for `join`."""
    return _still_there(corpus.rows, corpus.entries) or _by_keys(corpus.name, list(corpus.entries))


def _run_rows(run: Run, topic_count: int) -> SourceRows:
    keys, place = list(run.summaries), f"run {run.name}"
    if not run.is_numbered:
        rows = _still_there(run.rows, keys) or replace(_by_keys(place, keys), is_chosen=True, is_ordered=False)
        return replace(rows, place=place)
    rows = _still_there(run.rows, keys) or SourceRows(keys=sorted(keys, key=lambda key: (len(key.topic), key.topic)))
    count = len(rows)
    while count > topic_count and not run.summaries[rows.keys[count - 1]]:  # blank lines end a text file
        count -= 1
    return replace(rows.taking(range(count)), place=place)


def _still_there(rows: SourceRows, keys: Collection[Key]) -> SourceRows | None:
    """Keeps the rows of these keys, as a program may have dropped some. None if the keys are not the table's."""
    wanted = set(keys)
    kept = [row for row, key in enumerate(rows.keys) if key in wanted]
    return None if len(kept) != len(wanted) else rows if len(kept) == len(rows) else rows.taking(kept)


def _by_keys(place: str, keys: Sequence[Key]) -> SourceRows:
    return SourceRows(place, keys, {"topic": keys}, has_plain_id=True)


def without_own_summaries(corpus: Corpus, runs: Iterable[Run]) -> Corpus:
    """Drops the corpus's references, if they are a lone `summary` column that is also given as a run.

    Such a table has one system's summaries, which would otherwise be scored against themselves.
    """
    if not corpus.rows.has_lone_summary:
        return corpus
    references = sorted("".join(entry.references) for entry in corpus.entries.values())
    if not any(
        run.rows.has_lone_summary and sorted(map(trimmed, run.summaries.values())) == references for run in runs
    ):
        return corpus
    return replace(corpus, entries={key: replace(entry, references=()) for key, entry in corpus.entries.items()})
