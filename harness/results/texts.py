"""Scoring texts that belong to no corpus."""

from collections.abc import Hashable, Iterable, Mapping, Sequence, Set
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from tacbench.corpus.ids import refuse_unmatched
from tacbench.errors import InputError, UnscorableError
from tacbench.limits import MAX_TEXT_CHARACTERS, refuse_over
from tacbench.results.scorer import Scorer

References = str | Iterable[str]


def score(
    summaries: str | Iterable[str] | Mapping[Any, str],
    references: str | Iterable[References] | Mapping[Any, References],
    metrics: str | Iterable[str] | None = None,
    profile: str = "default",
    **scoring: Any,
) -> pd.DataFrame:
    """A row of `item`, `metric`, `recall`, `precision` and `f1` for each summary and metric.

    Each summary has a reference, or a list of them. Lists are paired in order, and items count from 0;
    two dicts are joined by key. `scoring` takes the other fields of `tacbench.rouge.Settings`.
    The frame's `attrs["signature"]` names the settings.
    """
    scorer = Scorer.of(metrics, profile=profile, **scoring)
    items, texts, given = _pair(summaries, references)
    groups = list(map(_reference_group, given))
    _check_texts(items, texts, groups)
    try:
        values = scorer(texts, groups).reshape(-1, 3)
    except UnscorableError as error:
        raise InputError(f"item {items[error.item]}: {error.cause}") from None
    columns = {
        "item": pd.Index(items, tupleize_cols=False).repeat(len(scorer.metrics)),
        "metric": np.tile(np.array(scorer.metrics, object), len(items)),
        **dict(zip(("recall", "precision", "f1"), values.T, strict=True)),
    }
    frame = pd.DataFrame(columns, copy=False)
    frame.attrs["signature"] = scorer.signature
    return frame


def _pair(summaries: Any, references: Any) -> tuple[Sequence[Any], list[Any], list[Any]]:
    if isinstance(summaries, str):
        is_nested = isinstance(references, list) and len(references) == 1
        return range(1), [summaries], references if is_nested else [references]
    if isinstance(summaries, Mapping) and isinstance(references, Mapping):
        refuse_unmatched(summaries.keys(), references.keys())
        return list(summaries), list(summaries.values()), [references[item] for item in summaries]
    texts = _in_order(summaries, "summaries")
    groups = [references] if isinstance(references, str) else _in_order(references, "references")
    if len(texts) != len(groups):
        raise InputError(f"{len(texts):,} summaries, but references for {len(groups):,}")
    return range(len(texts)), texts, groups


def _in_order(values: object, what: str) -> list[Any]:
    if isinstance(values, Mapping | Set | bytes | pd.DataFrame) or not isinstance(values, Iterable):
        raise InputError(f"the {what} are a {type(values).__name__}; give two lists, or two dicts")
    return list(values)


def _reference_group(given: Any) -> tuple[Any, ...]:
    is_many = isinstance(given, list | tuple) or (
        not isinstance(given, str | bytes | Mapping) and isinstance(given, Iterable)
    )
    return tuple(given) if is_many else (given,)


def _check_texts(items: Sequence[Hashable], summaries: list[Any], groups: list[tuple[Any, ...]]) -> None:
    texts = [*summaries, *chain.from_iterable(groups)]
    if all(groups) and set(map(type, texts)) == {str} and max(map(len, texts)) <= MAX_TEXT_CHARACTERS:
        return
    for item, summary, group in zip(items, summaries, groups, strict=True):
        if not group:
            raise InputError(f"item {item}: no references")
        for what, text in [("summary", summary), *(("reference", text) for text in group)]:
            if not isinstance(text, str):
                raise InputError(f"item {item}: a {what} must be a string, not {type(text).__name__}")
            refuse_over(MAX_TEXT_CHARACTERS, len(text), f"characters in a {what}", f"item {item}")
