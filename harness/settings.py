"""The project's settings: the table [tool.tacbench] in the nearest pyproject.toml."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any, TypeVar

from tacbench.errors import InputError, listing
from tacbench.files import read_toml

_Built = TypeVar("_Built")


def read_settings(start: Path, build: Callable[[Mapping[str, Any], Path], _Built]) -> _Built:
    """Builds something from the settings at or above a folder, and from the folder that their paths start in."""
    candidates = (folder / "pyproject.toml" for folder in (start.resolve(), *start.resolve().parents))
    if (path := next(filter(Path.is_file, candidates), None)) is None:
        return build({}, start)
    tools = read_toml(path).get("tool", {})
    try:
        return build(checked_table("", tools.get("tacbench", {}) if isinstance(tools, dict) else {}), path.parent)
    except InputError as error:
        raise InputError(f"{path}, [tool.tacbench]: {error}") from None


def checked_table(name: str, table: object, known: Collection[str] = ()) -> dict[str, Any]:
    """Checks that a setting is a table. If its keys are `known`, it may have no other, and they get underscores."""
    if not isinstance(table, Mapping):
        raise InputError(f"{name} must be a table".strip())
    if not known:
        return dict(table)
    allowed = list(map(hyphenated, known))
    if unknown := [f"{name}.{key}".lstrip(".") for key in table if hyphenated(key) not in allowed]:
        raise InputError(f"no setting {listing(unknown)}; it has {listing(allowed, len(allowed))}")
    return {key.replace("-", "_"): value for key, value in table.items()}


def hyphenated(name: str) -> str:
    """Spells a setting's name as pyproject.toml does."""
    return name.replace("_", "-")
