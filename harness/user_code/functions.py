"""Finding a user's function, here and in any worker."""

import importlib
import linecache
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from tacbench.errors import InputError, SystemFailedError
from tacbench.files import read_text
from tacbench.model import digest


@dataclass(frozen=True)
class SourceFile:
    """A user's file as it was when the run began. Workers get this text, so they need no shared disk."""

    path: Path
    text: str

    def load(self) -> ModuleType:
        # Named by its text, so that an edited file is never served by its former self.
        name = f"tacbench_user_{digest([str(self.path), self.text])}"
        if name not in sys.modules:
            _allow_imports_from(self.path.parent)
            module = sys.modules[name] = ModuleType(name)
            module.__file__ = str(self.path)
            linecache.cache[module.__file__] = (0, None, self.text.splitlines(True), module.__file__)
            try:
                exec(compile(self.text, self.path, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
        return sys.modules[name]


def find_function(target: str) -> tuple[Callable[..., Any], SourceFile | None]:
    """The function that `module:function` or `file.py:function` names, and its file."""
    location, _, attribute = target.rpartition(":")
    path = Path(location).expanduser()
    source = SourceFile(path.resolve(), read_text(path)) if path.suffix == ".py" else None
    try:
        if source is None:
            _allow_imports_from(Path.cwd())
        module = source.load() if source else importlib.import_module(location)
    except (Exception, SystemExit) as error:
        missing = error.name if isinstance(error, ModuleNotFoundError) else None
        if not source and (not location[:1].isidentifier() or f"{location}.".startswith(f"{missing}.")):
            raise InputError(f"{target}: no module named {location!r}") from None
        raise SystemFailedError(f"{target} failed to import:\n{user_traceback(error)}") from None
    function: object = module
    for name in attribute.split("."):
        function = getattr(function, name, None)
    if not callable(function):
        raise InputError(f"{target}: {location} has no function named {attribute!r}")
    return function, source


def _allow_imports_from(folder: Path) -> None:
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))


def user_traceback(error: BaseException) -> str:
    """The traceback from the first frame that is not the runner's."""
    frames = error.__traceback__
    while frames and frames.tb_frame.f_globals.get("__name__", "").startswith(("tacbench.", "importlib")):
        frames = frames.tb_next
    return "".join(traceback.format_exception(type(error), error, frames)).rstrip()
