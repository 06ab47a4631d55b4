"""Giving each of a user's systems and metrics modules of its own, so that two versions of one can be compared."""

import importlib
import linecache
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import chdir, contextmanager, suppress
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from tacbench.model import digest
from tacbench.user_code.dependencies import file_digests, source_files


class UserCode:
    """A user's file or module, and what it imports from its own folders.

    Its modules, search path and working directory are in force only inside `active()`. A file's `text` is kept as
    it was when the run began. Workers get that text, so they need no shared disk.
    """

    def __init__(self, location: str, text: str | None, home: Path) -> None:
        self.location, self.text, self.home = location, text, home
        self._path = (home / location).resolve()
        self._folder = home if text is None else self._path.parent
        self._modules: dict[str, ModuleType] = {}
        self._search_path = [str(self._folder)]
        self._directory = home
        self._is_active = False

    def __reduce__(self) -> tuple[Any, ...]:
        return UserCode, (self.location, self.text, self.home)

    def load(self) -> ModuleType:
        """The module, which is run the first time."""
        importlib.invalidate_caches()
        with self.active():
            return importlib.import_module(self.location) if self.text is None else self._load_text(self.text)

    def files(self) -> dict[str, str]:
        """A digest of each of its source files, by name."""
        loaded = [Path(file) for module in self._modules.values() if (file := vars(module).get("__file__"))]
        digests = file_digests({*source_files(self.location, self.home), *loaded}, self._folder)
        return digests if self.text is None else digests | {self._path.name: digest([self.text])}

    @contextmanager
    def active(self) -> Iterator[None]:
        if self._is_active:
            yield
            return
        self._is_active = True
        try:
            with self._own_directory(), self._own_imports():
                yield
        finally:
            self._is_active = False

    def _load_text(self, text: str) -> ModuleType:
        name = f"tacbench_user_{digest([str(self._path), text])}"
        if name not in self._modules:
            module = sys.modules[name] = self._modules[name] = ModuleType(name)
            module.__file__ = str(self._path)
            linecache.cache[module.__file__] = (0, None, text.splitlines(True), module.__file__)
            exec(compile(text, self._path, "exec", dont_inherit=True), vars(module))
        return self._modules[name]

    @contextmanager
    def _own_directory(self) -> Iterator[None]:
        with chdir(self._directory if self._directory.is_dir() else "."):
            try:
                yield
            finally:
                with suppress(FileNotFoundError):
                    self._directory = Path.cwd()

    @contextmanager
    def _own_imports(self) -> Iterator[None]:
        outer_path, hidden = list(sys.path), _take_modules(self._names_taken())
        outer_names = set(sys.modules)
        sys.modules.update(self._modules)
        sys.path[:] = dict.fromkeys([*self._search_path, *outer_path])
        try:
            yield
        finally:
            added = [entry for entry in sys.path if entry not in outer_path]
            folders = {Path(entry).resolve() for entry in [str(self._folder), *added] if not is_installed(entry)}
            new = {name for name in list(sys.modules) if "." not in name} - outer_names
            self._modules = _take_modules({name for name in new if name in self._modules or _homes(name) & folders})
            self._search_path = list(sys.path)
            sys.path[:] = [*outer_path, *filter(is_installed, added)]
            sys.modules.update(hidden)

    def _names_taken(self) -> set[str]:
        """The names of this code's modules under which the caller has imported others."""
        beside = {path.stem for path in self._folder.glob("*")} - {"__main__", "tacbench"}
        taken = set(self._modules)
        for name in beside & sys.modules.keys():
            spec, homes = PathFinder.find_spec(name, [str(self._folder)]), _homes(name)
            if spec and spec.origin and homes and self._folder not in homes and not any(map(is_installed, homes)):
                taken.add(name)
        return taken


def _take_modules(packages: Iterable[str]) -> dict[str, ModuleType]:
    """Removes top-level modules, and all below them, from those imported."""
    wanted = set(packages)
    return {name: sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in wanted}


def _homes(name: str) -> set[Path]:
    """The folders in which an imported top-level module was found."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    if spec is None:
        return set()
    places = spec.submodule_search_locations or ([spec.origin] if spec.has_location else [])
    return {Path(place).parent.resolve() for place in places}


def is_installed(folder: str | Path) -> bool:
    """Libraries are shared, since many cannot be imported twice."""
    path = Path(os.path.realpath(folder))
    is_standard = path.is_relative_to(os.path.realpath(sysconfig.get_path("stdlib")))
    return is_standard or not {"site-packages", "dist-packages"}.isdisjoint(path.parts)
