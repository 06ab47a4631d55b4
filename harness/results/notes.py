"""What a reader should know about the runs in a table."""

from collections.abc import Iterator, Mapping, Sequence

from tacbench.errors import listing
from tacbench.metrics.items import Items
from tacbench.metrics.metric import Needs
from tacbench.metrics.scorer import Scorer
from tacbench.model import Corpus, Run
from tacbench.results.evaluation import SYSTEM
from tacbench.results.summaries import copies_of_references


def run_notes(
    corpus: Corpus, whole: Sequence[Run], shortened: Sequence[Run], scorer: Scorer, roles: Mapping[str, str]
) -> Iterator[str]:
    yield from _training_notes(whole)
    for run in whole:
        yield from (f"{run.name}: {note}." for note in run.notes)
        if seen := corpus.topics.keys() & set(run.training_topics):
            yield f"{run.name}: {len(seen)} of the scored topics have the id of one that it was trained on."
    if copies := copies_of_references(corpus, whole):
        yield f"Not ranked, as their summaries are the references: {listing(copies)}."
    if any(metric.rewards_length for metric in scorer.metrics.values()):
        yield from _cut_notes(whole, shortened)
    # A mistyped run name in a ratings file would otherwise be only one more row.
    given = {run.name for run in whole}
    if given and (unscored := [name for name, role in roles.items() if role == SYSTEM and name not in given]):
        yield f"Rated, but not among the runs: {listing(unscored)}."


def coverage_notes(items: Items, scorer: Scorer) -> Iterator[str]:
    """Says which metrics left docsets out, for want of references or documents."""
    total, partial = len(set(items.keys)), dict[tuple[int, Needs], list[str]]()
    for name, metric in scorer.metrics.items():
        if len(covered := items.covered_by(metric)) < len(items):
            partial.setdefault((len({items.keys[item] for item in covered}), metric.needs), []).append(name)
    for (count, needs), names in partial.items():
        needed = " and ".join(str(need.name).lower() for need in needs)
        yield f"{listing(names, 20)}: over the {count:,} of {total:,} docsets that have {needed}."


def _training_notes(runs: Sequence[Run]) -> Iterator[str]:
    """A built-in system that was fitted again keeps its name, so its table must say that it was."""
    learners: dict[str, list[str]] = {}
    for run in runs:
        sources = [listing(run.trained_on)] if run.trained_on else []
        sources += [f"the scored topics, by {run.folds}-fold cross-validation"] if run.folds else []
        if sources:
            learners.setdefault(" and ".join(sources), []).append(run.name)
    return (f"Trained on {source}: {listing(names, 20)}." for source, names in learners.items())


def _cut_notes(whole: Sequence[Run], shortened: Sequence[Run]) -> Iterator[str]:
    counts = []
    for run, short in zip(whole, shortened, strict=True):
        if long := sum(text != short.summaries[key] for key, text in run.summaries.items()):
            counts.append(f"{run.name} ({long} of {len(run.summaries)})")
    if counts:
        yield f"Summaries cut to the word limit: {listing(counts, 20)}."
