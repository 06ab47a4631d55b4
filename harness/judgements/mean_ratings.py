"""Joining ratings to a corpus by topic, and to runs by name or NIST's id."""

from collections.abc import Sequence
from statistics import fmean

from tacbench.corpus.ids import loosely, resolve_keys
from tacbench.errors import Problems, listing
from tacbench.judgements.rating import Rating, run_id
from tacbench.model import Corpus, Key, Run


def join_ratings(
    ratings: Sequence[Rating], corpus: Corpus, runs: Sequence[Run], problems: Problems | None = None
) -> list[Rating]:
    """One rating for each summary and metric: the mean over its annotators."""
    problems = problems or Problems()
    keys = resolve_keys({rating.key for rating in ratings}, corpus.entries)
    owners = {rated: _owners(*rated, runs) for rated in {(rating.run, rating.is_human) for rating in ratings}}
    opinions: dict[tuple[Key, str, str], dict[str, Rating]] = {}
    for rating in ratings:
        key, (name, *rivals) = keys[rating.key], owners[rating.run, rating.is_human]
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
    who = f"annotator {later.annotator}" if later.annotator else "one annotator (none is named)"
    return (
        f"{later.place}: {who} gives run {later.run} on {later.key} two {later.metric} ratings: "
        f"{later.value:g} here, and {earlier.value:g} at {earlier.place}"
    )
