"""Joining ratings to a corpus by topic, and to runs by name or NIST's id."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

from tacbench.corpus.cells import loosely
from tacbench.corpus.join import join, resolve_keys
from tacbench.corpus.run_joining import corpus_rows, join_run
from tacbench.errors import Problems, listing
from tacbench.files import stem_of
from tacbench.judgements.rating import Rating, metric_key, run_id, text_mark
from tacbench.model import Corpus, Key, Run, SourceRows


def join_ratings(
    ratings: Sequence[Rating], corpus: Corpus, runs: Sequence[Run], problems: Problems | None = None
) -> list[Rating]:
    """Gives one rating for each summary and metric: the mean over its annotators."""
    problems = problems or Problems()
    spellings = {metric_key(name): name for name in reversed(dict.fromkeys(rating.metric for rating in ratings))}
    opinions: dict[tuple[Key, str, str], dict[str | int, Rating]] = {}
    for number, rating in enumerate(_placed(ratings, corpus, runs, problems)):
        given = opinions.setdefault((rating.key, rating.run, spellings[metric_key(rating.metric)]), {})
        # Each row that names no annotator is another person's.
        if (earlier := given.setdefault(rating.annotator or number, rating)).value != rating.value:
            problems.add(_conflict(earlier, rating))
    return [
        next(iter(given.values()))._replace(metric=metric, value=fmean(each.value for each in given.values()))
        for (_, _, metric), given in opinions.items()
    ]


def without_replaced(
    ratings: Sequence[Rating], later: Sequence[Rating], corpus: Corpus, runs: Sequence[Run]
) -> Sequence[Rating]:
    """Drops a table's own ratings of the summaries that later ones rate on the same metric."""
    metrics = {metric_key(name) for name in {rating.metric for rating in ratings}}
    rivals = _placed(
        [each for each in later if metric_key(each.metric) in metrics], corpus, runs, Problems(collect=True)
    )
    replaced = {(each.key, each.run, metric_key(each.metric)) for each in rivals}
    return [each for each in ratings if (each.key, each.run, metric_key(each.metric)) not in replaced]


def _placed(ratings: Sequence[Rating], corpus: Corpus, runs: Sequence[Run], problems: Problems) -> list[Rating]:
    """Puts each rating under the corpus's key and the run's name."""
    keys = resolve_keys({rating.key for rating in ratings if not rating.origin}, corpus.entries)
    owners = {rated: _owners(*rated, runs) for rated in {(rating.run, rating.is_human) for rating in ratings}}
    topics, by_name = corpus_rows(corpus), {run.name: run for run in runs}
    joined: dict[int, tuple[str, Sequence[Key | None]]] = {}
    found = []
    for rating in ratings:
        (name, *rivals), key = owners[rating.run, rating.is_human], keys.get(rating.key)
        if origin := rating.origin:
            if id(origin.rows) not in joined:
                joined[id(origin.rows)] = name, ()
                with problems.noted():
                    joined[id(origin.rows)] = _join_rows(origin.rows, name, topics, corpus, by_name)
            name, of_rows = joined[id(origin.rows)]
            if not of_rows:
                continue
            key = of_rows[origin.row]
        if key is None:
            problems.add(f"{rating.place}: a rating for {rating.key}, which {corpus.name} lacks")
        elif rivals:
            problems.add(f"{rating.place}: the run id {rating.run} could be any of {listing([name, *rivals])}")
        else:
            found.append(rating._replace(key=key, run=name, origin=None))
    return found


def _join_rows(
    rows: SourceRows, name: str, topics: SourceRows, corpus: Corpus, runs: Mapping[str, Run]
) -> tuple[str, list[Key | None]]:
    """Finds the run and the topics of a set of rated rows. The summaries that they quote can tell both."""
    if quoted := set(rows.texts.get("summary", ())):
        if name not in runs and name in (stem_of(Path(rows.place)), "table"):
            authors = [run.name for run in runs.values() if quoted <= set(map(text_mark, run.summaries.values()))]
            name = authors[0] if len(authors) == 1 else name
        if name in runs:
            summaries = join_run(runs[name], corpus, Problems(collect=True)).summaries
            marks = [text_mark(summaries.get(key, "")) for key in topics.keys]
            topics = replace(topics, texts={**topics.texts, "summary": marks})
    return name, [None if owner is None else topics.keys[owner] for owner in join(topics, rows).owners]


def _owners(written: str, is_human: bool, runs: Sequence[Run]) -> list[str]:
    """The runs that a rating can mean, or else what it says. A run's name wins over the id in another's file names."""
    by_closeness = [
        [run.name for run in runs if run.name == written],
        [run.name for run in runs if run_id(run.name) == run_id(written)],
        [run.name for run in runs if run_id(run.system) == run_id(written)],
        [run.name for run in runs if loosely(run.name) == loosely(written) and not is_human],
    ]
    return next(filter(None, by_closeness), [run_id(written)])


def _conflict(earlier: Rating, later: Rating) -> str:
    return (
        f"{later.place}: annotator {later.annotator} gives run {later.run} on {later.key} two {later.metric} ratings: "
        f"{later.value:g} here, and {earlier.value:g} at {earlier.place}"
    )
