"""From what a user typed or passed to a system that can be built."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tacbench.errors import InputError, NeedsTrainingError, SystemFailedError, listing
from tacbench.model import Corpus
from tacbench.runner.command import PREFIX, parse_command
from tacbench.summarizer import Material, Summarizer, Trainable
from tacbench.user_code.functions import SourceFile, find_function, user_traceback
from tacbench.user_code.specs import convert_options, split_options


class _BuiltIn(NamedTuple):
    module: str
    learns: bool = False
    preset: Mapping[str, Any] = {}


BUILT_IN = {
    "lead": _BuiltIn("baselines.lead"),
    "mead": _BuiltIn("baselines.mead"),
    "lexrank": _BuiltIn("baselines.lexrank"),
    "random": _BuiltIn("baselines.random"),
    "hmm": _BuiltIn("systems.hmm", learns=True),
    "graph": _BuiltIn("systems.graph"),
    "graph-title": _BuiltIn("systems.graph", preset={"aspects": False}),
    "coverage": _BuiltIn("systems.coverage", learns=True),
    "oracle": _BuiltIn("baselines.oracle"),
}


@dataclass(frozen=True)
class System:
    """`name` is as typed, and `target` is the same without its options."""

    name: str
    target: str
    build: Callable[[Material], Summarizer]
    options: Mapping[str, Any] = field(default_factory=dict)
    learns: bool = False
    source: SourceFile | None = None
    is_built_in: bool = False

    @property
    def sees_references(self) -> bool:
        return self.is_built_in and self.target == "oracle"


SystemLike = str | Summarizer | Trainable | System


def resolve(system: SystemLike) -> System:
    if isinstance(system, System):
        return system
    if not isinstance(system, str):
        if not callable(system):
            raise InputError(f"a system is a name or a function, not {type(system).__name__}")
        function = system.train if isinstance(system, Trainable) else getattr(system, "func", system)
        name = getattr(function, "__name__", type(function).__name__)
        return _user_system(name, name, system, {})
    if system.startswith(PREFIX):
        return _user_system(system, system, parse_command(system), {})
    target, typed = split_options(system)
    if target in BUILT_IN:
        build = partial(_module(target).build, **BUILT_IN[target].preset)
        options = convert_options(build, 1, typed, system)
        return System(system, target, partial(build, **options), options, BUILT_IN[target].learns, is_built_in=True)
    if ":" in target:
        function, source = find_function(target)
        return _user_system(system, target, function, typed, source)
    raise InputError(
        f"unknown system {target!r}; use one of {', '.join(BUILT_IN)}, "
        f"or your own as module:function, file.py:function or '{PREFIX}PROGRAM ARGUMENTS'"
    )


def train_and_save(spec: str, corpora: Sequence[Corpus], path: Path) -> None:
    """Stores what a built-in system learns from the corpora, for its `model` option."""
    target, _ = split_options(spec)
    learners = [name for name, built_in in BUILT_IN.items() if built_in.learns]
    if target not in learners:
        raise InputError(f"{target!r} has no model to save; those that do are {' and '.join(learners)}")
    system = resolve(spec)
    examples = [list(corpus.examples()) for corpus in corpora]
    if bare := [corpus.name for corpus, found in zip(corpora, examples, strict=True) if not found]:
        raise InputError(f"{listing(bare)}: no references to train {spec} on")
    _module(target).save(system.build, examples, path)


def _module(target: str) -> ModuleType:
    return import_module(f"tacbench.{BUILT_IN[target].module}")


def _user_system(
    name: str,
    target: str,
    given: Callable[..., Any],
    typed: Mapping[str, str],
    source: SourceFile | None = None,
) -> System:
    learns = isinstance(given, Trainable)
    function: Callable[..., Any] = given.train if isinstance(given, Trainable) else given
    arguments = ["examples"] if learns else ["docset", "word_limit"]
    try:
        options = convert_options(function, len(arguments), typed, name)
        inspect.signature(function).bind(*arguments, **options)
    except InputError:
        raise
    except (TypeError, ValueError) as error:
        raise InputError(f"{name}: cannot be called with ({', '.join(arguments)}): {error}") from None
    bound: Callable[..., Any] = partial(function, **options) if options else function
    build: Callable[[Material], Summarizer] = partial(_train, name, bound) if learns else lambda _: bound
    return System(name, target, build, options, learns, source)


def _train(name: str, train: Callable[..., Any], material: Material) -> Summarizer:
    if not material.examples:
        raise NeedsTrainingError(f"{name} needs training data")
    try:
        summarizer: Summarizer = train(list(material.examples))
    except (Exception, SystemExit) as error:
        raise SystemFailedError(f"{name} failed in training:\n{user_traceback(error)}") from None
    if not callable(summarizer):
        raise SystemFailedError(f"{name} must return a summarizer from training, not {type(summarizer).__name__}")
    return summarizer
