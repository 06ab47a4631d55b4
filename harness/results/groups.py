"""The groups of topics that are averaged together: each docset's, overall and by category."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from tacbench.model import CATEGORIES, OVERALL, Corpus
from tacbench.numeric import Floats

UNCATEGORIZED = "(no category)"


class Group(NamedTuple):
    """`members` are places among the corpus's keys."""

    docset: str
    category: str
    members: list[int]


def groups_of(corpus: Corpus) -> Iterator[Group]:
    """For each docset, all its topics and then each category's: TAC's in NIST's order, others by name."""
    entries = list(corpus.entries.values())
    docsets: dict[str, list[int]] = {entry.key.docset: [] for entry in entries}
    # In the order of their ids, so that a seeded draw picks the same topics however the corpus was written.
    for place in sorted(range(len(entries)), key=lambda place: entries[place].key):
        docsets[entries[place].key.docset].append(place)
    for docset in sorted(docsets):
        yield Group(docset, OVERALL, docsets[docset])
        categories: dict[str, list[int]] = {}
        for place in docsets[docset]:
            categories.setdefault(entries[place].category, []).append(place)
        if list(categories) != [""]:
            for category in sorted(categories, key=category_order):
                yield Group(docset, category or UNCATEGORIZED, categories[category])


def category_order(category: str) -> tuple[int, bool, list[str | int], str]:
    """Sorts TAC's categories as NIST does, and others by name, with 2 before 10."""
    pieces = re.split(r"(\d{1,18})", category.casefold())
    natural = [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]
    tac = list(CATEGORIES.values())
    return tac.index(category) if category in tac else len(tac), not category, natural, category


def complete_blocks(values: Floats) -> Iterator[tuple[list[int], Floats]]:
    """Groups the columns of (topics, columns) by which topics they have. Gives each group's places and values."""
    alike: dict[bytes, list[int]] = {}
    for column, present in enumerate(~np.isnan(values.T)):
        if present.any():
            alike.setdefault(present.tobytes(), []).append(column)
    for present, columns in alike.items():
        yield columns, values[np.frombuffer(present, bool)][:, columns]


def mean_of_present(values: Floats) -> Floats:
    """The mean over the first axis, leaving out NaN. It is NaN where there is nothing else."""
    counts = (~np.isnan(values)).sum(axis=0)
    return np.asarray(np.nansum(values, axis=0) / np.where(counts > 0, counts, np.nan))
