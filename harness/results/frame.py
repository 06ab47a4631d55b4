"""The score frame: a row for each run, docset and metric."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from tacbench.corpus.topics import CATEGORIES
from tacbench.model import OVERALL
from tacbench.numeric import Floats

MEASURES = ["recall", "precision", "f1"]
COLUMNS = ["run", "role", "topic", "docset", "category", "metric", *MEASURES, "score", "words"]
"""`score` is the headline measure or a human rating, which has no other. `words` is after the cut."""

SYSTEM, HUMAN, ORACLE = "system", "human", "oracle"
"""The roles. Only systems are ranked."""

HUMANS = "humans"
UNCATEGORIZED = "(no category)"


class Cell(NamedTuple):
    """The scores of one docset, overall or in one category."""

    docset: str
    category: str
    scores: pd.DataFrame

    def by_topic(self, column: str) -> pd.DataFrame:
        """One column as (topics, (metric, run)), with NaN where a run has no score."""
        return self.scores.pivot(index="topic", columns=["metric", "run"], values=column)


def is_automatic(rows: pd.DataFrame) -> "pd.Series[bool]":
    """Which rows are an automatic metric's, from 0 to 1, and not a rating's, on a scale of its own."""
    return rows["recall"].notna()


def lead_metric(metrics: Sequence[str]) -> str:
    """What orders a table of several metrics."""
    return "rouge-2" if "rouge-2" in metrics else metrics[0]


def cells(scores: pd.DataFrame) -> Iterator[Cell]:
    """For each docset, all its topics and then each category's: TAC's in NIST's order, others by name."""
    for docset, of_docset in scores.groupby("docset"):
        yield Cell(str(docset), OVERALL, of_docset)
        by_category = dict(iter(of_docset.groupby("category")))
        if list(by_category) != [""]:
            for category in sorted(map(str, by_category), key=category_order):
                yield Cell(str(docset), category or UNCATEGORIZED, by_category[category])


def category_order(category: str) -> tuple[int, bool, str]:
    tac = list(CATEGORIES.values())
    return tac.index(category) if category in tac else len(tac), not category, category


def complete_blocks(table: pd.DataFrame) -> Iterator[tuple[pd.Index, Floats]]:
    """Groups a table's columns by which topics they have, and gives each group's labels and values."""
    values = table.to_numpy(float)
    groups: dict[bytes, list[int]] = {}
    for column, present in enumerate(~np.isnan(values.T)):
        if present.any():
            groups.setdefault(present.tobytes(), []).append(column)
    for present, columns in groups.items():
        yield table.columns[columns], values[np.frombuffer(present, bool)][:, columns]
