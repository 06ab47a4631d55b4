"""From what a user typed or passed to a system that can be built."""

import gc
import inspect
import os
from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, chdir
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from tacbench.errors import InputError, NeedsTrainingError, SystemFailedError, listing
from tacbench.masking import keep_secret, masked, masked_values, secrets_in
from tacbench.model import Corpus, digest
from tacbench.retrying import Patience
from tacbench.runner.command import parse_command
from tacbench.summarizer import AnySummarizer, Material, Trainable
from tacbench.user_code.dependencies import file_digests, named_files
from tacbench.user_code.functions import find_function, user_traceback
from tacbench.user_code.identity import arguments_of, fingerprint, source_of
from tacbench.user_code.modules import UserCode
from tacbench.user_code.specs import COMMAND_PREFIX, convert_options, split_options, unquoted, unused_name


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
CHAT = "chat"  # apart from the rest, since it never runs unless it is named


@dataclass(frozen=True)
class System:
    """`name` is as typed, and `target` is the same without its options. No secret is in them, or in `options`.

    `spec` is what was typed, or else `function` is what was passed from Python. `endpoint` is the server that it
    calls. A system that `is_costly` has its work saved as it goes.
    """

    name: str
    target: str
    build: Callable[[Material], AnySummarizer] = field(repr=False)
    options: Mapping[str, Any] = field(default_factory=dict)
    learns: bool = False
    is_built_in: bool = False
    is_costly: bool = True
    patience: Patience = field(default_factory=Patience)
    code: UserCode | None = None
    function: Callable[..., Any] | None = field(default=None, repr=False)
    spec: str = field(default="", repr=False)
    endpoint: str = field(default="", repr=False)

    @property
    def sees_references(self) -> bool:
        return self.is_built_in and self.target == "oracle"

    def active(self) -> AbstractContextManager[None]:
        """The block in which to train and call it. Its modules and working directory go no further."""
        return self.code.active() if self.code else chdir(".")

    def identity(self) -> dict[str, Any]:
        """What saved work must share with it to be its own: all but a credential, which may be renewed."""
        exact = masked(self.spec, doubtful=False)
        unshown = arguments_of(self.function) if self.function else exact * (exact != masked(self.spec))
        return {"system": self.target, "options": self.options} | ({"arguments": digest([unshown])} if unshown else {})

    def sources(self) -> dict[str, str]:
        """A digest of each thing that may be mended between a failure and the run that resumes from it."""
        digests = file_digests(named_files(self.spec), Path.cwd()) | (self.code.files() if self.code else {})
        if self.function and source_of(self.function):
            digests["its code"] = fingerprint(self.function)
        elif self.function:
            digests["its code, which has no source to compare"] = os.urandom(6).hex()
        if self.endpoint:
            digests["its server's address"] = digest([masked(self.endpoint, doubtful=False)])
        return digests


SystemLike = str | AnySummarizer | Trainable | System


def run_names(specs: Sequence[str]) -> dict[str, str]:
    """What tables call the run of each system as typed. Those that differ only in a secret are numbered."""
    names: dict[str, str] = {}
    for spec in dict.fromkeys(specs):
        typed = split_options(spec)[1] if spec.startswith(f"{CHAT},") else {}
        names[spec] = unquoted(typed.get("name", "")) or unused_name(masked(spec), names.values())
    return names


def resolve(system: SystemLike, loaded: dict[str, UserCode] | None = None) -> System:
    """Checks a system and its options. A user's code is loaded afresh, unless it is among those `loaded`."""
    if isinstance(system, System):
        return system
    if not isinstance(system, str):
        return _from_python(system)
    keep_secret(*secrets_in(system))
    return replace(_from_spec(system, run_names([system])[system], loaded), spec=system)


def check_all(specs: Sequence[str]) -> Callable[[str], System]:
    """Refuses any bad spec now. Returns a function that gives each system, with modules that no other has run in.

    Systems from one file are checked on one copy of it, since each copy may load a large model.
    """
    unused: dict[str, UserCode] = {}
    for spec in specs:
        resolve(spec, unused)
    has_user_code = bool(unused)

    def take(spec: str) -> System:
        if has_user_code:
            gc.collect()  # frees the last system's modules, which refer to themselves
        system = resolve(spec, unused)
        if system.code:
            del unused[system.code.location]
        return replace(system, name=run_names(specs)[spec])

    return take


def _from_python(given: Callable[..., Any]) -> System:
    if not callable(given):
        raise InputError(f"a system is a name or a function, not {type(given).__name__}")
    function = given.train if isinstance(given, Trainable) else given
    named = getattr(function, "func", function)
    name = getattr(named, "__name__", type(named).__name__)
    for option, value in function.keywords.items() if isinstance(function, partial) else ():
        keep_secret(*secrets_in(f"{option}={value}") if isinstance(value, str) else ())
    return replace(_user_system(name, name, given, {}), function=function)


def _from_spec(spec: str, name: str, loaded: dict[str, UserCode] | None) -> System:
    if spec.startswith(COMMAND_PREFIX):
        return _user_system(name, name, parse_command(spec), {})
    target, typed = split_options(spec)
    if target in BUILT_IN:
        build = partial(_module(target).build, **BUILT_IN[target].preset)
        options = convert_options(build, 1, typed, name)
        learns = BUILT_IN[target].learns
        return System(name, target, partial(build, **options), options, learns, is_built_in=True, is_costly=False)
    if target == CHAT:
        return _chat_system(name, {option: value for option, value in typed.items() if option != "name"})
    if ":" in target:
        function, code = find_function(target, loaded)
        return replace(_user_system(name, target, function, typed), code=code)
    raise InputError(
        f"unknown system {masked(target)!r}; use one of {', '.join(BUILT_IN)}, {CHAT}, "
        f"or your own as module:function, file.py:function or '{COMMAND_PREFIX}PROGRAM ARGUMENTS'"
    )


def _chat_system(name: str, typed: Mapping[str, str]) -> System:
    from tacbench.chat.client import DEFAULT_PATIENCE
    from tacbench.systems.chat import build

    options = convert_options(build, 0, typed, name)
    chat = build(**options)
    settings = masked_values(options) | {"prompt_text": chat.prompt.public_text}
    return System(
        name,
        CHAT,
        lambda _: chat,
        settings,
        is_built_in=True,
        patience=DEFAULT_PATIENCE,
        endpoint=chat.model.server.url,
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


def _user_system(name: str, target: str, given: Callable[..., Any], typed: Mapping[str, str]) -> System:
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
    build: Callable[[Material], AnySummarizer] = partial(_train, name, bound) if learns else lambda _: bound
    return System(name, target, build, masked_values(options), learns)


def _train(name: str, train: Callable[..., Any], material: Material) -> AnySummarizer:
    if not material.examples:
        raise NeedsTrainingError(f"{name} needs training data")
    try:
        summarizer: AnySummarizer = train(list(material.examples))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        raise SystemFailedError(f"{name} failed in training:\n{user_traceback(error)}") from None
    if not callable(summarizer):
        raise SystemFailedError(f"{name} must return a summarizer from training, not {type(summarizer).__name__}")
    return summarizer
