"""From what a user typed or passed to metrics.

To add a built-in metric, write a module here with `build(*, option=default) -> Metric`, and list it below.
"""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from importlib import import_module
from typing import Any

from tacbench.errors import InputError
from tacbench.masking import masked
from tacbench.metrics.metric import Metric
from tacbench.user_code.specs import convert_options, split_list, split_options, unused_name

_MODULES = {
    "(rouge.*)": "rouge",
    "be-spacy": "elements",
    "completeness": "completeness",
    "grounding": "grounding",
    "faithfulness": "faithfulness",
    "content": "content",
    "bertscore": "bertscore",
    "judge": "judge",
}
"""The module for each name. A pattern's group goes to its `build`, for a family of metrics."""

DEFAULT_WITH_REFERENCES = ("rouge-1", "rouge-2", "rouge-su4")
DEFAULT_WITH_DOCUMENTS = ("completeness", "grounding")

MetricLike = str | Callable[..., float | None] | Metric
Metrics = MetricLike | Iterable[MetricLike]


def find_metrics(asked: Metrics, shared: Mapping[str, Any]) -> dict[str, Metric]:
    """The metrics by name, in the order asked. Each built-in one takes those `shared` options that it has.

    One whose name is taken is named as it was typed, or else numbered.
    """
    found: dict[str, Metric] = {}
    for each in {each if isinstance(each, str) else id(each): each for each in _one_by_one(asked)}.values():
        metric = _find(each, shared)
        if metric.name not in found:
            found[metric.name] = metric
        elif not (_is_built_in(each) and found[metric.name].signature == metric.signature):
            found[unused_name(masked(each) if isinstance(each, str) else metric.name, found)] = metric
    if not found:
        raise InputError("name at least one metric")
    return found


def other_names(asked: Metrics | None) -> list[str]:
    """Lists the names that are no built-in metric's and no function's, and so may be those of a table's columns."""
    names = [
        each for each in _one_by_one(() if asked is None else asked) if isinstance(each, str) and _is_built_in(each)
    ]
    return [name for name in names if not any(re.fullmatch(p, split_options(name)[0].lower()) for p in _MODULES)]


def replacing(asked: Metrics, found: Mapping[str, Metric]) -> Metrics:
    """Puts these metrics in place of their names."""
    return [found.get(each, each) if isinstance(each, str) else each for each in _one_by_one(asked)]


def _is_built_in(asked: MetricLike) -> bool:
    return isinstance(asked, str) and ":" not in split_options(asked)[0]


def _one_by_one(asked: Metrics) -> list[MetricLike]:
    listed = list(asked) if isinstance(asked, Iterable) and not (isinstance(asked, str) or callable(asked)) else [asked]
    return [piece for each in listed for piece in (split_list(each) if isinstance(each, str) else [each])]


def _find(asked: MetricLike, shared: Mapping[str, Any]) -> Metric:
    if isinstance(asked, Metric):
        return asked
    if _is_built_in(asked):
        return _built_in(str(asked), shared)
    from tacbench.metrics.user import user_metric

    return user_metric(asked)


def _built_in(spec: str, shared: Mapping[str, Any]) -> Metric:
    name, typed = split_options(spec)
    for pattern, module in _MODULES.items():
        if match := re.fullmatch(pattern, name.lower()):
            build, parameters = _builder(module)
            options = {option: shared[option] for option in parameters & shared.keys()}
            options |= convert_options(build, len(match.groups()), typed, spec) if typed else {}
            return build(*match.groups(), **options)
    named = [*DEFAULT_WITH_REFERENCES, *(pattern for pattern in _MODULES if not re.compile(pattern).groups)]
    raise InputError(
        f"unknown metric {name!r}; use {', '.join(named)}, a column of numbers, or your own as file.py:function"
    )


@cache
def _builder(module: str) -> tuple[Callable[..., Metric], frozenset[str]]:
    """A module's `build`, and the names of its parameters."""
    build = import_module(f"tacbench.metrics.{module}").build
    return build, frozenset(inspect.signature(build).parameters)
