"""Joining ratings to a corpus by topic, and to runs by name or NIST's id."""

from collections.abc import Sequence
from statistics import fmean

from tacbench.corpus.ids import resolve_keys
from tacbench.errors import Problems, listing
from tacbench.judgements.rating import Rating, run_id
from tacbench.model import Corpus, Key, Run


def join_ratings(
    ratings: Sequence[Rating], corpus: Corpus, runs: Sequence[Run], problems: Problems | None = None
) -> list[Rating]:
    """One rating for each summary and metric: the mean over its annotators."""
    problems = problems or Problems()
    keys, owners = resolve_keys({rating.key for rating in ratings}, corpus.entries), _owners(runs)
    opinions: dict[tuple[Key, str, str], dict[str, Rating]] = {}
    for rating in ratings:
        key, (name, *rivals) = keys[rating.key], owners.get(rating.run) or owners.get(run_id(rating.run), [rating.run])
        if key is None:
            problems.add(f"{rating.place}: a rating for {rating.key}, which {corpus.name} lacks")
        elif rivals:
            problems.add(f"{rating.place}: the run id {rating.run} could be any of {listing([name, *rivals])}")
        else:
            earlier = opinions.setdefault((key, name, rating.metric), {}).setdefault(rating.annotator, rating)
            if earlier.value != rating.value:
                problems.add(_conflict(earlier, rating))
    return [
        next(iter(given.values()))._replace(key=key, run=name, value=fmean(each.value for each in given.values()))
        for (key, name, _), given in opinions.items()
    ]


def _owners(runs: Sequence[Run]) -> dict[str, list[str]]:
    """The runs that an id can mean. A run's name wins over the id in another's file names."""
    by_id: dict[str, list[str]] = {}
    for run in runs:
        by_id.setdefault(run_id(run.system), []).append(run.name)
    return by_id | {run_id(run.name): [run.name] for run in runs} | {run.name: [run.name] for run in runs}


def _conflict(earlier: Rating, later: Rating) -> str:
    who = f"annotator {later.annotator}" if later.annotator else "one annotator (none is named)"
    return (
        f"{later.place}: {who} gives run {later.run} on {later.key} two {later.metric} ratings: "
        f"{later.value:g} here, and {earlier.value:g} at {earlier.place}"
    )
