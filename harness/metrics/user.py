"""A user's own function as a metric."""

import inspect
import logging
import sys
import traceback
from collections.abc import Callable, Mapping
from contextlib import nullcontext, redirect_stdout
from dataclasses import replace
from numbers import Real
from pathlib import Path
from typing import Any

import numpy as np

from tacbench.errors import InputError, UnscorableError, listing
from tacbench.masking import hidden, is_credential, keep_secret, secrets_in
from tacbench.metrics.declaration import Declared, MetricFunction
from tacbench.metrics.metric import Batch, Metric, Needs, Parallelism, Scores
from tacbench.model import digest
from tacbench.user_code.dependencies import file_digests, option_files
from tacbench.user_code.functions import find_function
from tacbench.user_code.identity import fingerprint
from tacbench.user_code.modules import UserCode
from tacbench.user_code.specs import convert_options, split_options

_INPUTS: Mapping[str, tuple[Needs, Callable[[Batch, int], object]]] = {
    "summary": (Needs.NOTHING, lambda batch, item: batch.summaries[item]),
    "references": (Needs.REFERENCES, lambda batch, item: list(batch.references[item])),
    "documents": (Needs.DOCUMENTS, lambda batch, item: [each.text for each in batch.docsets[item].documents]),
    "docset": (Needs.DOCUMENTS, lambda batch, item: batch.docsets[item]),
    "row": (Needs.NOTHING, lambda batch, item: dict(batch.rows[item])),
}
"""What a function may take by name: what that needs, and where it is."""

_NEEDS_VERSION = (
    "%s is not cached, since its source may not be all that decides its scores. Add version=1 beside cached=True, "
    "and raise it when anything else does change, such as a model or a data file."
)


def user_metric(asked: str | MetricFunction) -> "UserMetric":
    """The metric for a function, or for `file.py:function` or `module:function` with any options."""
    if not isinstance(asked, str):
        if not callable(asked):
            raise InputError(f"a metric is a name or a function, not {type(asked).__name__}")
        declared = _declared(asked)
        return UserMetric(declared, {}, fingerprint(declared.function))
    (target, typed), (declared, code) = split_options(asked), _load(asked, {})
    attribute = target.rpartition(":")[2]
    options = convert_options(declared.function, 0, typed, asked)
    identity = [attribute, code.files(), sorted(file_digests(option_files(typed), Path.cwd()).values())]
    if declared.cached:  # these can hold paths, which would make every machine's signature its own
        identity += [target, fingerprint(declared.function)]
    named = replace(declared, name=declared.name or attribute.rpartition(".")[2])
    return UserMetric(named, options, digest(identity), asked, code)


def _load(spec: str, loaded: dict[str, UserCode]) -> tuple[Declared, UserCode]:
    keep_secret(*secrets_in(spec))
    with redirect_stdout(sys.stderr):
        function, code = find_function(split_options(spec)[0], loaded)
    return _declared(function), code


def _declared(function: MetricFunction) -> Declared:
    return function if isinstance(function, Declared) else Declared(function)


class UserMetric(Metric):
    """`source` is a digest of its code. One that was named by a `spec` is called inside its `code`."""

    parallelism = Parallelism.ON_REQUEST

    def __init__(
        self, declared: Declared, options: Mapping[str, Any], source: str, spec: str = "", code: UserCode | None = None
    ) -> None:
        self.function, self.options, self.worst = declared.function, options, declared.worst
        self.spec, self.code = spec, code
        inner = getattr(self.function, "func", self.function)
        self.name = declared.name or str(getattr(inner, "__name__", type(inner).__name__))
        self.description = (inspect.getdoc(inner) or "").partition("\n")[0]
        self.inputs = _inputs(self.function, options, self.name)
        for name in self.inputs:
            self.needs |= _INPUTS[name][0]
        self.reads_topic = "row" in self.inputs or "docset" in self.inputs
        self.higher_is_better, self.is_slow = declared.higher_is_better, declared.cached
        self.rewards_length = Needs.REFERENCES in self.needs
        self.version = declared.version
        if declared.cached and not self.is_cached:
            logging.getLogger("tacbench").warning(_NEEDS_VERSION, self.name)
        settings = {name: value for name, value in options.items() if not is_credential(name)}
        self.signature = f"code:{digest([source, settings, self.worst])}"
        self.signature += "" if self.version is None else f"|version:{self.version}"

    def __getstate__(self) -> dict[str, Any]:
        """A worker loads a file for itself, since what the file holds, such as a client, may not be picklable."""
        return vars(self) | ({"function": None} if self.code else {})

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        if self.code:
            self.function = _load(self.spec, {self.code.location: self.code})[0].function

    @property
    def is_cached(self) -> bool:
        return self.is_slow and self.version is not None

    def score(self, batch: Batch) -> Scores:
        empty = {item for item, summary in enumerate(batch.summaries) if not summary.strip()}
        settled = empty if self.worst is not None else set()
        # Standard output is for results, which what the function prints would spoil.
        with redirect_stdout(sys.stderr), self.code.active() if self.code else nullcontext():
            values = [self.worst if item in settled else self._call(batch, item) for item in range(len(batch))]
        unscored = {item: "got None from its function" for item, value in enumerate(values) if value is None}
        remarks = dict.fromkeys(empty - unscored.keys(), "are empty, and stay in the mean")
        return Scores(np.array(values, float)[:, None], remarks=remarks, unscored=unscored)

    def _call(self, batch: Batch, item: int) -> float | None:
        inputs = {name: _INPUTS[name][1](batch, item) for name in self.inputs}
        try:
            value: object = self.function(**inputs, **self.options)
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise UnscorableError(item, f"raised {_described(error)}") from error
        if value is None:
            return None
        if getattr(value, "ndim", None) == 0:  # a NumPy or PyTorch scalar
            value = value.item()  # type: ignore[attr-defined]
        if not isinstance(value, Real):
            raise UnscorableError(item, f"must return a number or None, not {type(value).__name__}")
        return float(value)


def _inputs(function: MetricFunction, options: Mapping[str, Any], name: str) -> list[str]:
    """The inputs that the function takes. It must ask for nothing else."""
    try:
        signature = inspect.signature(function)
        inputs = [each for each in _INPUTS if each in signature.parameters]
        signature.bind(**dict.fromkeys(inputs), **options)
    except (TypeError, ValueError) as error:
        raise InputError(f"metric {name}: {error}; it can take {listing(_INPUTS)}, by name") from None
    if not inputs:
        raise InputError(f"metric {name}: takes none of {listing(_INPUTS)}")
    return inputs


def _described(error: BaseException) -> str:
    """The error, and the line of the user's function that it came through."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    place = f" ({frames[0].filename}, line {frames[0].lineno})" if frames else ""
    return hidden(f"{type(error).__name__}: {error}{place}")
