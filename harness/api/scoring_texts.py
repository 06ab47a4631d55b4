"""Scoring texts that belong to no corpus."""

import logging
from collections.abc import Collection, Mapping, Sequence
from typing import Any, Unpack

import numpy as np
import pandas as pd

from tacbench.api.evidence import EVIDENCE_COLUMNS, evidence_rows
from tacbench.corpus.opening import Source
from tacbench.corpus.pairs import Pairs, pair_texts
from tacbench.corpus.roles import ColumnNames
from tacbench.errors import InputError, UnscorableError, listing
from tacbench.metrics.catalog import Metrics
from tacbench.metrics.items import Items
from tacbench.metrics.metric import RECALL_PRECISION_F1, Metric, Needs, Scores
from tacbench.metrics.options import ScoringOptions
from tacbench.metrics.remarks import remark_notes
from tacbench.metrics.scorer import Scorer
from tacbench.model import DEFAULT_DOCSET, Docset
from tacbench.numeric import Floats

Texts = str | Source
"""One text, texts in order or by id, or a table."""


def score(
    summaries: Texts,
    references: Texts | None = None,
    documents: Texts | None = None,
    metrics: Metrics | None = None,
    *,
    columns: ColumnNames | None = None,
    **scoring: Unpack[ScoringOptions],
) -> pd.DataFrame:
    """Scores summaries against their references or documents, with no corpus.

    Args:
        summaries: One text, a list of them, a dict or Series by id, or a table with its own references.
        references: For each summary, a text or a list of texts. Lists pair in order, and dicts and Series by id.
        documents: The sources of each summary, in the same forms.
        metrics: Names, such as "rouge-2" or "bertscore,model=NAME", or functions. By default ROUGE-1, 2 and SU4
            or, with documents alone, completeness and grounding.
        columns: The column of a table that plays a role, as in {"summary": "response.output"}.
        **scoring: Those of `tacbench.ScoringOptions`, such as `profile` and `measure`.

    Returns:
        A row of `item`, `metric`, `recall`, `precision`, `f1` and `score` (the headline) for each summary and
        metric, in the order given. A figure that a metric lacks, or cannot give for that summary, is NaN.
        `attrs` has the `signature` and any `notes`, which are also logged.
    """
    paired = pair_texts(summaries, references, documents, columns)
    scorer, scores = _score(paired, Scorer.of(metrics, **scoring))
    if documents is not None and not any(Needs.DOCUMENTS in metric.needs for metric in scorer.metrics.values()):
        unread = "The documents are not read by %s; name a metric that does, such as grounding, with metrics=."
        logging.getLogger("tacbench").warning(unread, listing(scorer.metrics))
    figures = [_figures(metric, scores[name], scorer) for name, metric in scorer.metrics.items()]
    values = np.stack(figures, axis=2).reshape(len(RECALL_PRECISION_F1) + 1, -1)
    items: Sequence[Any] = paired.items
    table = {
        "item": pd.Index(items, tupleize_cols=False).repeat(len(scores)),
        "metric": pd.Index(list(scores)).take(np.tile(np.arange(len(scores)), len(paired.items))),
        **dict(zip([*RECALL_PRECISION_F1, "score"], values, strict=True)),
    }
    return _annotated(pd.DataFrame(table, copy=False), paired, scorer, scores)


def explain(
    summaries: Texts,
    references: Texts | None = None,
    documents: Texts | None = None,
    metrics: Metrics | None = ("grounding", "completeness"),
    *,
    columns: ColumnNames | None = None,
    **scoring: Unpack[ScoringOptions],
) -> pd.DataFrame:
    """Says why summaries score as they do, by their sentences and omissions. It takes `score`'s arguments.

    Returns:
        For each sentence, a row of `item`, `metric`, `sentence`, `score`, `source` (the text that best supports
        it), `unsupported` (a list of its parts that nothing supports), `reason`, and its `start` and `end` in the
        summary. What a summary leaves out has a row with an empty `sentence`, whose `source` is the passage that it
        lacks, weightiest first. A metric that gives no evidence has no rows.
    """
    paired = pair_texts(summaries, references, documents, columns)
    scorer, scores = _score(paired, Scorer.of(metrics, **scoring))
    rows = [
        (item, name, *row)
        for place, item in enumerate(paired.items)
        for name, of_metric in scores.items()
        for row in evidence_rows(paired.summaries[place], of_metric.evidence.get(place, ()))
    ]
    return _annotated(pd.DataFrame(rows, columns=["item", "metric", *EVIDENCE_COLUMNS]), paired, scorer, scores)


def _score(paired: Pairs, scorer: Scorer) -> tuple[Scorer, dict[str, Scores]]:
    is_empty = not paired.summaries
    available = Needs.of(is_empty or any(paired.references), is_empty or any(paired.documents))
    if not (scorer := scorer.fitted(available, "score")).metrics:
        raise InputError("give references or documents to score against, or a metric that needs neither")
    nothing: Sequence[tuple[str, ...]] = [()] * len(paired.summaries)
    references, sources = paired.references or nothing, paired.document_texts or nothing
    items = Items(paired.summaries, paired.summaries, references, sources, _as_docsets, rows=paired.rows)
    try:
        return scorer, scorer.score(items)
    except UnscorableError as error:
        raise InputError(f"item {paired.items[error.item]}: {error.cause}") from error.__cause__


def _as_docsets(groups: Collection[tuple[str, ...]]) -> dict[tuple[str, ...], Docset]:
    from tacbench.corpus.documents import checked_docset, plain_document

    def docset(texts: tuple[str, ...]) -> Docset:
        documents = [plain_document(f"document {number}", text) for number, text in enumerate(texts, 1)]
        return Docset("", DEFAULT_DOCSET, checked_docset(documents, f"the documents that open {texts[0][:40]!r}"))

    return {texts: docset(texts) for texts in groups}


def _figures(metric: Metric, scores: Scores, scorer: Scorer) -> Floats:
    """Recall, precision, F1 and the headline, (4, items)."""
    own = dict(zip(metric.measures, scores.values.T, strict=True))
    lacking = np.full(len(scores.values), np.nan)
    return np.array([own.get(name, lacking) for name in (*RECALL_PRECISION_F1, scorer.measure_of(metric, False))])


def _annotated(frame: pd.DataFrame, paired: Pairs, scorer: Scorer, scores: Mapping[str, Scores]) -> pd.DataFrame:
    notes = list(remark_notes(scores, [""] * len(paired.summaries)))
    for note in notes:
        logging.getLogger("tacbench").warning(note)
    frame.attrs = {"signature": scorer.signature, "notes": notes}
    return frame
